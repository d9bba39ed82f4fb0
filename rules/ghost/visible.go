package ghost

import "errant/rules/board"

// Visible is the part of a position that both players can see.
type Visible struct {
	roles    [board.RoleCount]board.Bitboard // without ghosts
	sides    [2]board.Bitboard               // without ghosts
	Revealed [2]board.Bitboard               // the revealed ghosts; two can share a square

	Castling   board.Bitboard // the rooks that may castle
	EnPassant  board.Square
	Turn       board.Color
	GhostCheck bool // a hidden ghost gives check to the side to move
	HalfMoves  int
	MoveNumber int
}

// Pieces returns c's visible pieces of a role.
func (v *Visible) Pieces(c board.Color, role board.Role) board.Bitboard {
	if role == board.Knight {
		return v.Revealed[c]
	}
	return v.roles[role] & v.sides[c]
}

// Side returns c's visible pieces.
func (v *Visible) Side(c board.Color) board.Bitboard { return v.sides[c] | v.Revealed[c] }

// Solid returns the squares of all visible pieces. They block lines, and hidden ghosts
// do not.
func (v *Visible) Solid() board.Bitboard { return v.Side(board.White) | v.Side(board.Black) }

// NonGhosts returns the squares of the pieces that are not ghosts.
func (v *Visible) NonGhosts() board.Bitboard { return v.sides[board.White] | v.sides[board.Black] }

// King returns the square of c's king.
func (v *Visible) King(c board.Color) board.Square { return v.Pieces(c, board.King).First() }

// NonGhostAt returns the role of the piece on s, or NoRole if s is empty or has only
// ghosts.
func (v *Visible) NonGhostAt(s board.Square) board.Role {
	for role := board.Pawn; role <= board.King; role++ {
		if v.roles[role].Has(s) {
			return role
		}
	}
	return board.NoRole
}

// Attackers returns the visible pieces of a side that attack s.
func (v *Visible) Attackers(s board.Square, by board.Color) board.Bitboard {
	solid, queens := v.Solid(), v.roles[board.Queen]
	nonGhosts := board.BishopAttacks(s, solid)&(v.roles[board.Bishop]|queens) |
		board.RookAttacks(s, solid)&(v.roles[board.Rook]|queens) |
		board.PawnAttacks(by.Other(), s)&v.roles[board.Pawn] |
		board.KingAttacks(s)&v.roles[board.King]
	return nonGhosts&v.sides[by] | board.KnightAttacks(s)&v.Revealed[by]
}

// Checkers returns the visible pieces that attack c's king.
func (v *Visible) Checkers(c board.Color) board.Bitboard { return v.Attackers(v.King(c), c.Other()) }

// Setup returns the board with the given ghosts added as knights. Where two of them
// share a square, it shows the one of the side onTop.
func (v *Visible) Setup(ghosts [2]board.Bitboard, onTop board.Color) board.Setup {
	setup := board.Setup{
		Turn: v.Turn, Castling: v.Castling, EnPassant: v.EnPassant,
		HalfMoves: v.HalfMoves, MoveNumber: v.MoveNumber,
	}
	for _, c := range [...]board.Color{onTop.Other(), onTop} {
		for s := range v.sides[c].All() {
			setup.Board[s] = board.MakePiece(c, v.NonGhostAt(s))
		}
		for s := range ghosts[c].All() {
			setup.Board[s] = board.MakePiece(c, board.Knight)
		}
	}
	return setup
}

// toggle adds or removes a piece that is not a ghost.
func (v *Visible) toggle(c board.Color, role board.Role, s board.Square) {
	v.roles[role] ^= s.Set()
	v.sides[c] ^= s.Set()
}
