package ghost

import "errant/rules/board"

// Position is the whole truth, or a guess at it.
type Position struct {
	Visible
	Hidden [2]board.Bitboard
}

// Sight returns what c can see.
func (p *Position) Sight(c board.Color) Sight { return Sight{p.Visible, c, p.Hidden[c]} }

// Ghosts returns all c's ghosts.
func (p *Position) Ghosts(c board.Color) board.Bitboard { return p.Hidden[c] | p.Revealed[c] }

// HiddenCheckers returns the hidden ghosts that attack c's king.
func (p *Position) HiddenCheckers(c board.Color) board.Bitboard {
	return board.KnightAttacks(p.King(c)) & p.Hidden[c.Other()]
}

// Reveal shows c's hidden ghosts on the squares.
func (p *Position) Reveal(c board.Color, squares board.Bitboard) {
	p.Revealed[c] |= p.Hidden[c] & squares
	p.Hidden[c] &^= squares
}

// Captures is what a move took.
type Captures struct {
	Body   board.Role     // a piece that is not a ghost
	Ghosts board.Bitboard // castling can take two
}

// Play makes an available attempt, without asking whether it would be refused.
func (p *Position) Play(a Attempt) Captures {
	us, them := p.Turn, p.Turn.Other()
	role, castles, enPassant := p.Mover(a), p.Castles(a), p.EnPassant
	taken := Captures{Body: p.NonGhostAt(a.To), Ghosts: p.Ghosts(them) & a.To.Set()}
	if taken.Body != board.NoRole {
		p.toggle(them, taken.Body, a.To)
	}
	p.EnPassant = board.NoSquare
	p.Castling &^= a.From.Set() | a.To.Set()

	switch role {
	case board.Knight:
		if !a.Claim {
			taken.Ghosts &= p.Revealed[them]
		}
		p.moveGhost(a)
	case board.Pawn:
		if a.To == enPassant {
			taken.Body = board.Pawn
			p.toggle(them, board.Pawn, board.Ahead(them, a.To))
		}
		p.movePawn(a)
	case board.King:
		p.Castling &^= board.RelativeRank(us, 0)
		if castles {
			from, to := board.CastlingRook(a.To)
			taken.Ghosts |= p.Ghosts(them) & to.Set()
			p.moveBody(board.Rook, from, to)
		}
		fallthrough
	default:
		p.moveBody(role, a.From, a.To)
	}

	p.Hidden[them] &^= taken.Ghosts
	p.Revealed[them] &^= taken.Ghosts
	p.Reveal(us, a.Reveals)
	p.HalfMoves++
	if role == board.Pawn || taken != (Captures{}) {
		p.HalfMoves = 0
	}
	p.MoveNumber += int(us)
	p.Turn = them
	p.GhostCheck = p.HiddenCheckers(them) != 0
	return taken
}

func (p *Position) moveBody(role board.Role, from, to board.Square) {
	p.toggle(p.Turn, role, from)
	p.toggle(p.Turn, role, to)
}

func (p *Position) moveGhost(a Attempt) {
	if a.Standing() {
		return
	}
	p.Revealed[p.Turn] &^= a.From.Set()
	p.Hidden[p.Turn] = p.Hidden[p.Turn].Without(a.From).With(a.To)
}

func (p *Position) movePawn(a Attempt) {
	us := p.Turn
	p.toggle(us, board.Pawn, a.From)
	switch a.Promotion {
	case board.Knight:
		p.Hidden[us] |= a.To.Set()
	case board.NoRole:
		p.toggle(us, board.Pawn, a.To)
	default:
		p.toggle(us, a.Promotion, a.To)
	}
	passed := board.Between(a.From, a.To).First()
	if passed != board.NoSquare && board.PawnAttacks(us, passed)&p.Pieces(us.Other(), board.Pawn) != 0 {
		p.EnPassant = passed
	}
}
