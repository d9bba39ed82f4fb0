package board

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Alphabet gives the capital letters of the roles, from Pawn to King.
type Alphabet string

// Letter returns a piece's letter, which is small for Black.
func (a Alphabet) Letter(p Piece) rune {
	letter := rune(a[p.Role()-Pawn])
	if p.Color() == Black {
		return unicode.ToLower(letter)
	}
	return letter
}

func (a Alphabet) piece(letter rune) Piece {
	for role := Pawn; role <= King; role++ {
		for _, c := range [...]Color{White, Black} {
			if piece := MakePiece(c, role); a.Letter(piece) == letter {
				return piece
			}
		}
	}
	return NoPiece
}

var castlingLetters = [...]struct {
	letter rune
	rook   Square
}{{'K', H1}, {'Q', A1}, {'k', H8}, {'q', A8}}

// Start returns the starting position.
func Start(rules Rules) Position {
	s := Setup{Castling: Corners, EnPassant: NoSquare, MoveNumber: 1}
	for file, role := range [...]Role{Rook, Knight, Bishop, Queen, King, Bishop, Knight, Rook} {
		for _, c := range [...]Color{White, Black} {
			s.Board[Relative(c, SquareAt(file, 0))] = MakePiece(c, role)
			s.Board[Relative(c, SquareAt(file, 1))] = MakePiece(c, Pawn)
		}
	}
	p, _ := s.Position(rules) // It is valid under all the rules.
	return p
}

// ParseFEN reads and checks a position in engine letters.
func ParseFEN(rules Rules, fen string) (Position, error) {
	s, err := ParseSetup(fen, rules.Alphabet())
	if err != nil {
		return Position{}, err
	}
	return s.Position(rules)
}

// FEN writes the position in engine letters.
func (p *Position) FEN() string {
	s := p.Setup()
	return s.FEN(p.rules.Alphabet())
}

// SplitFEN parts a FEN into its fields. It also takes one from a link, with
// underscores for spaces, and an EPD line, whose operations it returns as written.
func SplitFEN(fen string) (fields []string, operations string) {
	const epdFields = 4
	if fields = strings.Fields(fen); len(fields) == 1 {
		fields = strings.FieldsFunc(fields[0], func(r rune) bool { return r == '_' })
	}
	for i := epdFields; i < len(fields); i++ {
		// An operation ends in a semicolon, which a last one with an operand may lack.
		if c := rune(fields[i][0]); c == ';' || unicode.IsLetter(c) && (i+1 < len(fields) || strings.Contains(fields[i], ";")) {
			fields, operations = fields[:i], strings.Join(fields[i:], " ")
		}
	}
	if last := len(fields) - 1; last >= 0 {
		fields[last] = strings.TrimSuffix(fields[last], ";")
	}
	if len(fields) == epdFields {
		fields = append(fields, epdCounters(operations)...)
	}
	return fields, operations
}

// epdCounters returns the counters that EPD operations give, as a FEN's last fields.
func epdCounters(operations string) []string {
	counters, given := []string{"0", "1"}, 0
	for operation := range strings.SplitSeq(operations, ";") {
		opcode, operand, _ := strings.Cut(strings.TrimSpace(operation), " ")
		if i := slices.Index([]string{"hmvc", "fmvn"}, opcode); i >= 0 {
			counters[i], given = operand, max(given, i+1)
		}
	}
	return counters[:given]
}

// ParseSetup reads a FEN, which may stop after any field.
func ParseSetup(fen string, alphabet Alphabet) (Setup, error) {
	s := Setup{EnPassant: NoSquare, MoveNumber: 1}
	readers := [...]func(string) error{
		func(field string) error { return s.readBoard(field, alphabet) },
		s.readTurn, s.readCastling, s.readEnPassant, s.readHalfMoves, s.readMoveNumber,
	}
	fields, _ := SplitFEN(fen)
	switch {
	case len(fields) == 0:
		return Setup{}, errors.New("the FEN is empty")
	case len(fields) > len(readers):
		return Setup{}, fmt.Errorf("the FEN has %d fields, and may have six", len(fields))
	}
	for i, field := range fields {
		if err := readers[i](field); err != nil {
			return Setup{}, err
		}
	}
	return s, nil
}

func (s *Setup) readBoard(field string, alphabet Alphabet) error {
	if n := strings.Count(field, "/") + 1; n != 8 {
		return fmt.Errorf("the FEN's board needs 8 ranks parted by \"/\", and has %d", n)
	}
	for i, row := range strings.Split(field, "/") {
		rank, file := 7-i, 0
		for _, letter := range row {
			if '1' <= letter && letter <= '8' {
				file += int(letter - '0')
				continue
			}
			piece := alphabet.piece(letter)
			if piece == NoPiece {
				return fmt.Errorf("rank %d of the FEN has %+q, which is not one of the pieces %s", rank+1, letter, alphabet)
			}
			if file < 8 {
				s.Board[SquareAt(file, rank)] = piece
			}
			file++
		}
		if file != 8 {
			return fmt.Errorf("rank %d of the FEN has %d squares, and needs 8", rank+1, file)
		}
	}
	s.Castling = s.CastlingAtHome()
	return nil
}

func (s *Setup) readTurn(field string) error {
	switch field {
	case "w", "W":
		s.Turn = White
	case "b", "B":
		s.Turn = Black
	default:
		return fmt.Errorf("the FEN's side to move is %.20q, and must be w or b", field)
	}
	return nil
}

func (s *Setup) readCastling(field string) error {
	s.Castling = 0
	for _, right := range castlingLetters {
		if strings.ContainsRune(field, right.letter) {
			s.Castling |= right.rook.Set()
		}
	}
	for _, letter := range field {
		switch { // the rook's file
		case 'A' <= letter && letter <= 'H':
			s.Castling |= SquareAt(int(letter-'A'), 0).Set()
		case 'a' <= letter && letter <= 'h':
			s.Castling |= SquareAt(int(letter-'a'), 7).Set()
		}
	}
	if s.Castling.Count() != len(field)-strings.Count(field, "-") {
		return fmt.Errorf("the FEN's castling rights are %.20q, and must be -, some of KQkq, or the rooks' files", field)
	}
	return nil
}

func (s *Setup) readEnPassant(field string) error {
	var ok bool
	if s.EnPassant, ok = ParseSquare(field); !ok && field != "-" {
		return fmt.Errorf("the FEN's en passant field is %.20q, and must be - or a square", field)
	}
	return nil
}

func (s *Setup) readHalfMoves(field string) (err error) {
	s.HalfMoves, err = readCounter("half-move count", field)
	return err
}

func (s *Setup) readMoveNumber(field string) error {
	n, err := readCounter("move number", field)
	s.MoveNumber = max(n, 1) // Some programs count from 0.
	return err
}

func readCounter(name, field string) (int, error) {
	n, err := strconv.Atoi(field)
	if err != nil || n < 0 || n > maxCounter {
		return 0, fmt.Errorf("the FEN's %s is %.20q, and must be a number from 0 to %d", name, field, maxCounter)
	}
	return n, nil
}

// FEN writes all six fields.
func (s *Setup) FEN(alphabet Alphabet) string {
	rows := make([]string, 8)
	for rank := range 8 {
		var row []rune
		for _, piece := range s.Board[rank*8:][:8] {
			switch last := len(row) - 1; {
			case piece != NoPiece:
				row = append(row, alphabet.Letter(piece))
			case last >= 0 && unicode.IsDigit(row[last]):
				row[last]++
			default:
				row = append(row, '1')
			}
		}
		rows[7-rank] = string(row)
	}
	var rights []rune
	for _, right := range castlingLetters {
		if s.Castling.Has(right.rook) {
			rights = append(rights, right.letter)
		}
	}
	if rights == nil {
		rights = []rune{'-'}
	}
	return fmt.Sprintf("%s %c %s %s %d %d",
		strings.Join(rows, "/"), s.Turn.String()[0], string(rights), s.EnPassant, s.HalfMoves, s.MoveNumber)
}
