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

// Letter returns a piece's letter, in lower case for Black.
func (a Alphabet) Letter(p Piece) rune {
	letter := rune(a[p.Role()-Pawn])
	if p.Color() == Black {
		return unicode.ToLower(letter)
	}
	return letter
}

// piece is the inverse of Letter. It returns NoPiece for an unknown letter.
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
}{
	{letter: 'K', rook: H1},
	{letter: 'Q', rook: A1},
	{letter: 'k', rook: H8},
	{letter: 'q', rook: A8},
}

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

// ParseFEN reads and validates a position, in the letters of [Rules.Alphabet].
func ParseFEN(rules Rules, fen string) (Position, error) {
	s, err := ParseSetup(fen, rules.Alphabet())
	if err != nil {
		return Position{}, err
	}
	return s.Position(rules)
}

// FEN writes the position, in the letters of [Rules.Alphabet].
func (p *Position) FEN() string {
	s := p.Setup()
	return s.FEN(p.rules.Alphabet())
}

// SplitFEN splits a FEN into its fields. It also accepts underscores for spaces, as in a
// link, and an EPD line. For an EPD line it returns the operations too, and turns any
// move counters among them into fields.
func SplitFEN(fen string) (fields []string, operations string) {
	const epdFields = 4
	fields = strings.Fields(fen)
	if len(fields) == 1 {
		fields = strings.FieldsFunc(fields[0], func(r rune) bool { return r == '_' })
	}
	for i := epdFields; i < len(fields); i++ {
		if startsEPDOperation(fields[i:]) {
			operations = strings.Join(fields[i:], " ")
			fields = fields[:i]
			break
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

// startsEPDOperation reports whether words begin with an EPD operation, and not with a
// FEN's move counter. An operation ends in a semicolon, which a last one with an operand
// may lack.
func startsEPDOperation(words []string) bool {
	first := rune(words[0][0])
	return first == ';' || unicode.IsLetter(first) && (len(words) > 1 || strings.Contains(words[0], ";"))
}

// epdCounters converts the EPD operations hmvc (half-move clock) and fmvn (move number)
// into a FEN's last fields. It returns fields only up to the last one that is given.
func epdCounters(operations string) []string {
	counters := []string{"0", "1"}
	given := 0
	for operation := range strings.SplitSeq(operations, ";") {
		opcode, operand, _ := strings.Cut(strings.TrimSpace(operation), " ")
		if i := slices.Index([]string{"hmvc", "fmvn"}, opcode); i >= 0 {
			counters[i] = operand
			given = max(given, i+1)
		}
	}
	return counters[:given]
}

// ParseSetup reads a FEN, which may stop after any field. It does not validate the
// position.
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

// readBoard reads the first field. It also grants every castling right that the board
// allows, which stands if the FEN has no castling field.
func (s *Setup) readBoard(field string, alphabet Alphabet) error {
	if n := strings.Count(field, "/") + 1; n != 8 {
		return fmt.Errorf("the FEN's board needs 8 ranks separated by \"/\", and has %d", n)
	}
	for i, row := range strings.Split(field, "/") {
		rank := 7 - i
		file := 0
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

// readCastling reads rights given as KQkq or as the rooks' files (Shredder-FEN).
func (s *Setup) readCastling(field string) error {
	s.Castling = 0
	for _, right := range castlingLetters {
		if strings.ContainsRune(field, right.letter) {
			s.Castling |= right.rook.Set()
		}
	}
	for _, letter := range field {
		switch {
		case 'A' <= letter && letter <= 'H':
			s.Castling |= SquareAt(int(letter-'A'), 0).Set()
		case 'a' <= letter && letter <= 'h':
			s.Castling |= SquareAt(int(letter-'a'), 7).Set()
		}
	}
	// An unknown or repeated letter makes the counts differ.
	if s.Castling.Count() != len(field)-strings.Count(field, "-") {
		return fmt.Errorf("the FEN's castling rights are %.20q, and must be -, some of KQkq, or the rooks' files", field)
	}
	return nil
}

func (s *Setup) readEnPassant(field string) error {
	square, ok := ParseSquare(field)
	if !ok && field != "-" {
		return fmt.Errorf("the FEN's en passant field is %.20q, and must be - or a square", field)
	}
	s.EnPassant = square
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

// FEN writes the set-up, with all six fields.
func (s *Setup) FEN(alphabet Alphabet) string {
	var ranks []string
	for rank := 7; rank >= 0; rank-- {
		ranks = append(ranks, rankFEN(s.Board[rank*8:][:8], alphabet))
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
		strings.Join(ranks, "/"), s.Turn.String()[0], string(rights), s.EnPassant, s.HalfMoves, s.MoveNumber)
}

// rankFEN writes one rank, with a digit for each run of empty squares.
func rankFEN(pieces []Piece, alphabet Alphabet) string {
	var text []rune
	for i, piece := range pieces {
		switch {
		case piece != NoPiece:
			text = append(text, alphabet.Letter(piece))
		case i > 0 && pieces[i-1] == NoPiece:
			text[len(text)-1]++
		default:
			text = append(text, '1')
		}
	}
	return string(text)
}
