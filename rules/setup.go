package rules

import (
	"fmt"
	"strings"

	"errant/internal/game/board"
	"errant/internal/game/catalog"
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

// ParseFEN reads a FEN, which may stop after any field. It takes either set of
// Knightmate letters, and N for a ghost. It does not validate the position.
func ParseFEN(variant Variant, fen string) (Setup, error) {
	fields := strings.Fields(fen)
	if len(fields) > 0 && variant.has(Ghost) {
		fields[0] = strings.NewReplacer("N", "G", "n", "g").Replace(fields[0])
	}
	setup, err := board.ParseSetup(strings.Join(fields, " "), variant.alphabet(FENLetters(fen)))
	if err != nil {
		return Setup{}, err
	}
	return variant.setup(setup), nil
}

// FENLetters tells which letters a Knightmate FEN is in.
func FENLetters(fen string) Letters {
	if fields := strings.Fields(fen); len(fields) > 0 && strings.ContainsAny(fields[0], "Nn") {
		return InventorLetters
	}
	return EngineLetters
}

// FEN writes the set-up in engine letters.
func (s Setup) FEN() string {
	plain := s.plain()
	return plain.FEN(s.Variant.alphabet(EngineLetters))
}

// CastlingAtHome returns the rooks that stand at home with their royal piece,
// which are all that could have the right to castle.
func (s Setup) CastlingAtHome() Squares { return new(s.plain()).CastlingAtHome() }

// Validate says why no game can start from the set-up, or returns nil.
func (s Setup) Validate() error {
	_, err := s.begin()
	return err
}

func (s Setup) begin() (referee, error) {
	if int(s.Variant) >= catalog.Len() {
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
	return s.Variant.definition().begin(s.Variant, s.plain())
}

func (s Setup) plain() board.Setup {
	plain := board.Setup{
		Turn: s.Turn, Castling: s.Castling, EnPassant: s.EnPassant,
		HalfMoves: s.HalfMoves, MoveNumber: s.MoveNumber,
	}
	for square, piece := range s.Board {
		if place := piece.Role.place(); place != board.NoRole {
			plain.Board[square] = board.MakePiece(piece.Color&1, place)
		}
	}
	return plain
}

func (v Variant) setup(plain board.Setup) Setup {
	s := Setup{
		Variant: v, Turn: plain.Turn, Castling: plain.Castling, EnPassant: plain.EnPassant,
		HalfMoves: plain.HalfMoves, MoveNumber: plain.MoveNumber,
	}
	for square, piece := range plain.Board {
		s.Board[square] = v.piece(piece)
	}
	return s
}
