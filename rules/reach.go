package rules

import "errant/rules/board"

// Reach returns the squares to which a piece could move from a square if the other pieces
// stood as it needs them to. That includes a pawn's captures, and castling from home.
func (p Piece) Reach(from Square) Squares {
	var castling Squares
	if home := board.Relative(p.Color, SquareAt(4, 0)); from == home {
		castling = SquareAt(2, home.Rank()).Set().With(SquareAt(6, home.Rank()))
	}
	switch p.Role {
	case NoRole:
		return 0
	case Pawn:
		pushes := board.Forward(p.Color, from.Set())
		pushes |= board.Forward(p.Color, pushes&board.RelativeRank(p.Color, 2))
		return pushes | board.PawnAttacks(p.Color, from)
	case King:
		return board.KingAttacks(from) | castling
	case RoyalKnight:
		return board.KnightAttacks(from) | castling
	case Commoner:
		return board.KingAttacks(from)
	default:
		return board.Attacks(p.Role.Orthodox(), from, 0)
	}
}
