package rules

import (
	"fmt"
	"strings"

	"errant/rules/board"
)

// Setup is an arrangement of pieces that need not be valid. [NewGame] validates it.
type Setup struct {
	Variant    Variant
	Board      [64]Piece // indexed by Square; a game starts with all its ghosts hidden
	Turn       Color
	Castling   Squares // the rooks that may castle
	EnPassant  Square  // the square that a pawn has just passed, or NoSquare
	HalfMoves  int     // turns since a capture or pawn move
	MoveNumber int     // from 1
}

// ReadFEN reads a FEN, which may stop after any field, or an EPD line. It accepts
// either set of Knightmate letters, and N for a ghost. If the board contradicts a
// castling right or the en passant square, it drops that and returns a warning. It
// validates nothing else: see [Setup.Validate].
func ReadFEN(variant Variant, fen string) (setup Setup, warnings []string, err error) {
	fields, _ := board.SplitFEN(fen)
	if len(fields) > 0 && variant.has(Ghost) {
		fields[0] = strings.NewReplacer("N", "G", "n", "g").Replace(fields[0])
	}
	boardSetup, err := board.ParseSetup(strings.Join(fields, " "), variant.alphabet(FENLetters(fen)))
	if err != nil {
		return Setup{}, nil, err
	}
	setup = variant.FromBoard(boardSetup)
	if impossible := boardSetup.Castling &^ boardSetup.CastlingAtHome(); impossible != 0 {
		setup.Castling &^= impossible
		warnings = append(warnings, fmt.Sprintf("the FEN's right to castle with %s is dropped: the rook or its %s is not at home",
			listSquares(impossible), variant.Role(board.King)))
	}
	for square, piece := range setup.Board {
		if piece.Role == Ghost {
			boardSetup.Board[square] = board.NoPiece // A pawn can pass through a ghost.
		}
	}
	if !boardSetup.EnPassantFits() {
		setup.EnPassant = NoSquare
		warnings = append(warnings, fmt.Sprintf("the FEN's en passant square is dropped: no %s pawn can just have passed %s",
			boardSetup.Turn.Other(), boardSetup.EnPassant))
	}
	return setup, warnings, nil
}

// FENLetters detects which letters a Knightmate FEN uses. Only the inventor's have N.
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
	boardSetup := s.ToBoard()
	return boardSetup.FEN(s.Variant.alphabet(letters))
}

// CastlingAtHome returns the rooks that are on their starting squares, with their
// royal piece on its own. Only those can have the right to castle.
func (s Setup) CastlingAtHome() Squares {
	converted := s.ToBoard()
	return converted.CastlingAtHome()
}

// Validate returns nil if a game can start from the set-up, and otherwise an error
// that exboardSetups why not.
func (s Setup) Validate() error {
	_, err := s.initialState()
	return err
}

// initialState validates the set-up, and returns the state that a game starts in.
func (s Setup) initialState() (trueState, error) {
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
		return newGhostTrueState(s.ToBoard())
	}
	return newOpenState(s.Variant, s.ToBoard())
}

// ToBoard converts the set-up to package board's form, which has only the
// orthodox roles. Ghosts become knights.
func (s Setup) ToBoard() board.Setup {
	boardSetup := board.Setup{
		Turn: s.Turn, Castling: s.Castling, EnPassant: s.EnPassant,
		HalfMoves: s.HalfMoves, MoveNumber: s.MoveNumber,
	}
	for square, piece := range s.Board {
		if role := piece.Role.Orthodox(); role != board.NoRole {
			boardSetup.Board[square] = board.MakePiece(piece.Color&1, role)
		}
	}
	return boardSetup
}

// FromBoard converts a set-up from package board's form, with the variant's pieces.
func (v Variant) FromBoard(boardSetup board.Setup) Setup {
	s := Setup{
		Variant: v, Turn: boardSetup.Turn, Castling: boardSetup.Castling, EnPassant: boardSetup.EnPassant,
		HalfMoves: boardSetup.HalfMoves, MoveNumber: boardSetup.MoveNumber,
	}
	for square, piece := range boardSetup.Board {
		s.Board[square] = v.piece(piece)
	}
	return s
}
