package board

import "fmt"

// maxCounter keeps the move counters far from overflow.
const maxCounter = 1_000_000

// Setup is an arrangement that has not been checked.
type Setup struct {
	Board      [64]Piece
	Turn       Color
	Castling   Bitboard // the rooks that may castle
	EnPassant  Square   // or NoSquare
	HalfMoves  int
	MoveNumber int
}

// Position checks the set-up under some rules and returns it as a position.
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

// CastlingAtHome returns the rooks that stand at home with their royal piece.
func (s *Setup) CastlingAtHome() Bitboard {
	var rooks Bitboard
	for corner := range Corners.All() {
		c := Color(corner.Rank() / 7)
		if s.Board[corner] == MakePiece(c, Rook) && s.Board[Relative(c, E1)] == MakePiece(c, King) {
			rooks |= corner.Set()
		}
	}
	return rooks
}

func (s *Setup) checkPieces(p *Position) error {
	for _, c := range [...]Color{White, Black} {
		switch n := p.Pieces(c, King).Count(); {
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

// EnPassantFits reports whether there is no en passant square, or else a pawn
// can just have passed it.
func (s *Setup) EnPassantFits() bool {
	passed, them := s.EnPassant, s.Turn.Other()
	return passed == NoSquare || RelativeRank(them, 2).Has(passed) && s.Board[Ahead(them, passed)] == MakePiece(them, Pawn) &&
		s.Board[passed] == NoPiece && s.Board[Ahead(s.Turn, passed)] == NoPiece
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
