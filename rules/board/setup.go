package board

import "fmt"

// maxCounter limits the move counters, to keep them far from overflow.
const maxCounter = 1_000_000

// Setup is an arrangement of pieces that need not be valid.
type Setup struct {
	Board      [64]Piece
	Turn       Color
	Castling   Bitboard // the rooks that may castle
	EnPassant  Square   // or NoSquare
	HalfMoves  int
	MoveNumber int
}

// Position validates the set-up under the given rules, and returns it as a position.
func (s *Setup) Position(rules Rules) (Position, error) {
	p := Position{
		rules: rules, turn: s.Turn, castling: s.Castling, enPassant: NoSquare,
		halfMoves: int32(s.HalfMoves), moveNumber: int32(s.MoveNumber),
	}
	for square, piece := range s.Board {
		if piece != NoPiece {
			p.toggle(piece, Square(square), piece)
		}
	}
	if s.Turn == Black {
		p.hash ^= turnKey
	}
	for _, check := range [...]func(*Position) error{s.checkPieces, s.checkCastling, s.checkEnPassant, s.checkCounters} {
		if err := check(&p); err != nil {
			return Position{}, err
		}
	}
	if s.EnPassant != NoSquare && PawnAttacks(s.Turn.Other(), s.EnPassant)&p.Pieces(s.Turn, Pawn) != 0 {
		p.enPassant = s.EnPassant
	}
	return p, nil
}

// Setup returns the position as an arrangement that can be edited.
func (p *Position) Setup() Setup {
	return Setup{
		Board: p.squares, Turn: p.turn, Castling: p.castling, EnPassant: p.enPassant,
		HalfMoves: p.HalfMoves(), MoveNumber: p.MoveNumber(),
	}
}

// CastlingAtHome returns the rooks that are on their starting squares, with their royal
// piece on its own. Only those can have the right to castle.
func (s *Setup) CastlingAtHome() Bitboard {
	var rooks Bitboard
	for _, c := range [...]Color{White, Black} {
		if s.Board[Relative(c, E1)] != MakePiece(c, King) {
			continue
		}
		for corner := range (Corners & RelativeRank(c, 0)).All() {
			if s.Board[corner] == MakePiece(c, Rook) {
				rooks |= corner.Set()
			}
		}
	}
	return rooks
}

// checkPieces requires one royal piece a side, no pawn on a back rank, and no check
// against the side that is not to move.
func (s *Setup) checkPieces(p *Position) error {
	for _, c := range [...]Color{White, Black} {
		n := p.Pieces(c, King).Count()
		switch {
		case n == 0:
			return fmt.Errorf("%s has no %s", c.Title(), p.rules.royalName())
		case n > 1:
			return fmt.Errorf("%s has %d %ss, and must have one", c.Title(), n, p.rules.royalName())
		}
	}
	if pawns := p.roles[Pawn] & BackRanks; pawns != 0 {
		return fmt.Errorf("the pawn on %s stands on the first or last rank", pawns.First())
	}
	if waiting := s.Turn.Other(); p.Checkers(waiting) != 0 {
		return fmt.Errorf("%s is in check, but it is %s's turn", waiting.Title(), s.Turn.Title())
	}
	return nil
}

func (s *Setup) checkCastling(p *Position) error {
	if away := s.Castling &^ s.CastlingAtHome(); away != 0 {
		return fmt.Errorf("castling is allowed with a rook on %s, but that rook or its %s is not at home",
			away.First(), p.rules.royalName())
	}
	return nil
}

// EnPassantFits reports whether the en passant square agrees with the board: either
// there is none, or an enemy pawn can just have passed over it with a double step.
func (s *Setup) EnPassantFits() bool {
	passed := s.EnPassant
	if passed == NoSquare {
		return true
	}
	them := s.Turn.Other()
	if !RelativeRank(them, 2).Has(passed) {
		return false
	}
	origin, destination := Ahead(s.Turn, passed), Ahead(them, passed)
	return s.Board[origin] == NoPiece && s.Board[passed] == NoPiece && s.Board[destination] == MakePiece(them, Pawn)
}

func (s *Setup) checkEnPassant(*Position) error {
	if !s.EnPassantFits() {
		return fmt.Errorf("en passant is allowed on %s, but no %s pawn can just have passed it", s.EnPassant, s.Turn.Other())
	}
	return nil
}

func (s *Setup) checkCounters(*Position) error {
	if s.HalfMoves < 0 || s.HalfMoves > maxCounter {
		return fmt.Errorf("the half-move count %d is not between 0 and %d", s.HalfMoves, maxCounter)
	}
	if s.MoveNumber < 1 || s.MoveNumber > maxCounter {
		return fmt.Errorf("the move number %d is not between 1 and %d", s.MoveNumber, maxCounter)
	}
	return nil
}
