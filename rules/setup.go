package rules

import (
	"fmt"
	"strings"

	"errant/rules/board"
)

// Setup is an arrangement of pieces that need not be valid. [NewGame] checks it.
type Setup struct {
	Variant    Variant
	Board      [64]Piece // by Square; ghosts are hidden
	Turn       Color
	Castling   Squares // the rooks that may castle
	EnPassant  Square  // the square that a pawn has just passed, or NoSquare
	HalfMoves  int     // turns since a capture or pawn move
	MoveNumber int     // from 1
}

// ReadFEN reads a FEN, which may stop after any field, or an EPD line. It takes
// either set of Knightmate letters, and N for a ghost. It drops a castling right
// or en passant square that the board contradicts, and validates nothing else.
// It returns a warning for each thing that it drops.
func ReadFEN(variant Variant, fen string) (setup Setup, warnings []string, err error) {
	fields, _ := board.SplitFEN(fen)
	if len(fields) > 0 && variant.has(Ghost) {
		fields[0] = strings.NewReplacer("N", "G", "n", "g").Replace(fields[0])
	}
	plain, err := board.ParseSetup(strings.Join(fields, " "), variant.alphabet(FENLetters(fen)))
	if err != nil {
		return Setup{}, nil, err
	}
	setup = variant.FromBoard(plain)
	if stale := plain.Castling &^ plain.CastlingAtHome(); stale != 0 {
		setup.Castling &^= stale
		warnings = append(warnings, fmt.Sprintf("the FEN's right to castle with %s is dropped: the rook or its %s is not at home",
			listSquares(stale), variant.Role(board.King)))
	}
	for square, piece := range setup.Board {
		if piece.Role == Ghost {
			plain.Board[square] = board.NoPiece // A pawn passes over it.
		}
	}
	if !plain.EnPassantFits() {
		setup.EnPassant = NoSquare
		warnings = append(warnings, fmt.Sprintf("the FEN's en passant square is dropped: no %s pawn can just have passed %s",
			plain.Turn.Other(), plain.EnPassant))
	}
	return setup, warnings, nil
}

// FENLetters tells which letters a Knightmate FEN is in.
func FENLetters(fen string) Letters {
	if fields, _ := board.SplitFEN(fen); len(fields) > 0 && strings.ContainsAny(fields[0], "Nn") {
		return InventorLetters
	}
	return EngineLetters
}

// FEN writes the set-up in engine letters.
func (s Setup) FEN() string { return s.FENIn(EngineLetters) }

// FENIn writes the set-up in either set of letters.
func (s Setup) FENIn(letters Letters) string {
	plain := s.ToBoard()
	return plain.FEN(s.Variant.alphabet(letters))
}

// CastlingAtHome returns the rooks that stand at home with their royal piece,
// which are all that could have the right to castle.
func (s Setup) CastlingAtHome() Squares { return new(s.ToBoard()).CastlingAtHome() }

// Validate says why no game can start from the set-up, or returns nil.
func (s Setup) Validate() error {
	_, err := s.begin()
	return err
}

func (s Setup) begin() (referee, error) {
	if s.Variant >= variantCount {
		return nil, fmt.Errorf("there is no variant number %d", uint8(s.Variant))
	}
	if s.Turn > Black {
		return nil, fmt.Errorf("the side to move is %d, and must be White or Black", s.Turn)
	}
	for square, piece := range s.Board {
		if piece.Role != NoRole && !s.Variant.has(piece.Role) {
			return nil, fmt.Errorf("the %s on %s is not a piece of %s", piece.Role, Square(square), s.Variant.Title())
		}
	}
	if s.Variant.Hidden() {
		return beginGhostrider(s.ToBoard())
	}
	return beginOpen(s.Variant, s.ToBoard())
}

// ToBoard converts the set-up to package board's form, which has only the
// orthodox roles. Ghosts become knights.
func (s Setup) ToBoard() board.Setup {
	plain := board.Setup{
		Turn: s.Turn, Castling: s.Castling, EnPassant: s.EnPassant,
		HalfMoves: s.HalfMoves, MoveNumber: s.MoveNumber,
	}
	for square, piece := range s.Board {
		if place := piece.Role.Orthodox(); place != board.NoRole {
			plain.Board[square] = board.MakePiece(piece.Color&1, place)
		}
	}
	return plain
}

// FromBoard converts a set-up from package board's form, with the variant's pieces.
func (v Variant) FromBoard(plain board.Setup) Setup {
	s := Setup{
		Variant: v, Turn: plain.Turn, Castling: plain.Castling, EnPassant: plain.EnPassant,
		HalfMoves: plain.HalfMoves, MoveNumber: plain.MoveNumber,
	}
	for square, piece := range plain.Board {
		s.Board[square] = v.piece(piece)
	}
	return s
}
