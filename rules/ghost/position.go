package ghost

import "errant/rules/board"

// Position is a position with both sides' hidden ghosts. It may be the true one or a
// guess.
type Position struct {
	Visible
	Hidden [2]board.Bitboard // indexed by Color
}

// Sight returns what c can see.
func (p *Position) Sight(c board.Color) Sight {
	return Sight{Visible: p.Visible, Player: c, Hidden: p.Hidden[c]}
}

// Ghosts returns all c's ghosts, hidden and revealed.
func (p *Position) Ghosts(c board.Color) board.Bitboard { return p.Hidden[c] | p.Revealed[c] }

// HiddenCheckers returns the hidden ghosts that attack c's king.
func (p *Position) HiddenCheckers(c board.Color) board.Bitboard {
	return board.KnightAttacks(p.King(c)) & p.Hidden[c.Other()]
}

// Reveal makes visible those of c's hidden ghosts that are on the squares.
func (p *Position) Reveal(c board.Color, squares board.Bitboard) {
	p.Revealed[c] |= p.Hidden[c] & squares
	p.Hidden[c] &^= squares
}

// Captures is what one move captured.
type Captures struct {
	NonGhost board.Role     // the role of a captured piece other than a ghost
	Ghosts   board.Bitboard // where ghosts were captured; castling can capture two
}

// Play makes an attempt that looks legal to its player, and returns what it captured.
// It does not check whether the referee would refuse it: see [Position.Judge].
func (p *Position) Play(a Attempt) Captures {
	us, them := p.Turn, p.Turn.Other()
	role := p.Mover(a)
	castles := p.Castles(a)
	enPassant := p.EnPassant
	taken := Captures{NonGhost: p.NonGhostAt(a.To), Ghosts: p.Ghosts(them) & a.To.Set()}
	if taken.NonGhost != board.NoRole {
		p.toggle(them, taken.NonGhost, a.To)
	}
	p.EnPassant = board.NoSquare
	p.Castling &^= a.From.Set() | a.To.Set()

	switch role {
	case board.Knight:
		if !a.Claim { // Without a claim, a ghost shares the square with a hidden one.
			taken.Ghosts &= p.Revealed[them]
		}
		p.moveGhost(a)
	case board.Pawn:
		if a.To == enPassant {
			taken.NonGhost = board.Pawn
			p.toggle(them, board.Pawn, board.Ahead(them, a.To))
		}
		p.movePawn(a)
	case board.King:
		p.Castling &^= board.RelativeRank(us, 0)
		if castles {
			rookFrom, rookTo := board.CastlingRook(a.To)
			taken.Ghosts |= p.Ghosts(them) & rookTo.Set()
			p.moveNonGhost(board.Rook, rookFrom, rookTo)
		}
		p.moveNonGhost(role, a.From, a.To)
	default:
		p.moveNonGhost(role, a.From, a.To)
	}

	p.Hidden[them] &^= taken.Ghosts
	p.Revealed[them] &^= taken.Ghosts
	p.Reveal(us, a.Reveals)
	p.HalfMoves++
	if role == board.Pawn || taken != (Captures{}) {
		p.HalfMoves = 0
	}
	p.MoveNumber += int(us) // It goes up after Black's move.
	p.Turn = them
	p.GhostCheck = p.HiddenCheckers(them) != 0
	return taken
}

func (p *Position) moveNonGhost(role board.Role, from, to board.Square) {
	p.toggle(p.Turn, role, from)
	p.toggle(p.Turn, role, to)
}

// moveGhost moves a ghost, which hides it if it was revealed. A standing claim changes
// nothing.
func (p *Position) moveGhost(a Attempt) {
	if a.Standing() {
		return
	}
	p.Revealed[p.Turn] &^= a.From.Set()
	p.Hidden[p.Turn] = p.Hidden[p.Turn].Without(a.From).With(a.To)
}

// movePawn moves or promotes a pawn, and sets the en passant square. A new ghost starts
// hidden.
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
