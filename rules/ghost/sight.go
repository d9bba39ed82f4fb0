package ghost

import (
	"iter"

	"errant/rules/board"
)

// Sight is a position as one player knows it for sure. The methods about
// attempts are for the player whose turn it is.
type Sight struct {
	Visible
	Player board.Color
	Hidden board.Bitboard // the player's own hidden ghosts
}

// Ghosts returns the ghosts of c that the player can see.
func (s *Sight) Ghosts(c board.Color) board.Bitboard {
	if c == s.Player {
		return s.Revealed[c] | s.Hidden
	}
	return s.Revealed[c]
}

// Own returns the squares of all the player's pieces.
func (s *Sight) Own() board.Bitboard { return s.Side(s.Player) | s.Hidden }

// With returns the position in which the enemy's ghosts stand on placement.
func (s *Sight) With(placement board.Bitboard) Position {
	enemy := s.Player.Other()
	p := Position{Visible: s.Visible}
	p.Hidden[s.Player], p.Hidden[enemy] = s.Hidden, placement&^s.Revealed[enemy]
	return p
}

// After returns the sight once an attempt is played, as if it met no hidden ghost.
func (s *Sight) After(a Attempt) Sight {
	p := s.With(0)
	p.Play(a)
	return p.Sight(s.Player)
}

// Reach returns where the piece on from may try to go, its king's safety aside.
// A ghost's reach includes its own square, for the standing claim.
func (s *Sight) Reach(from board.Square) board.Bitboard {
	free := ^s.Own() &^ s.roles[board.King]
	switch role := s.NonGhostAt(from); {
	case !s.Own().Has(from):
		return 0
	case role == board.NoRole:
		return board.KnightAttacks(from)&free | from.Set()
	case role == board.Pawn:
		empty := ^s.Solid()
		pushed := board.Forward(s.Turn, from.Set()) & empty
		pushed |= board.Forward(s.Turn, pushed&board.RelativeRank(s.Turn, 2)) & empty
		return (pushed | board.PawnAttacks(s.Turn, from)) & free
	case role == board.King:
		return board.KingAttacks(from)&free | s.castlingReach(from)
	default:
		return board.Attacks(role, from, s.Solid()) & free
	}
}

func (s *Sight) castlingReach(king board.Square) board.Bitboard {
	var reach board.Bitboard
	for rook := range (s.Castling & s.sides[s.Turn]).All() {
		to := board.CastlingTarget(rook)
		_, crossed := board.CastlingRook(to)
		open := board.Between(king, rook)&s.Solid() == 0 && !s.Hidden.Has(to) && !s.Hidden.Has(crossed)
		if open && !s.GhostCheck && s.Checkers(s.Turn)|s.Attackers(crossed, s.Turn.Other()) == 0 {
			reach |= to.Set()
		}
	}
	return reach
}

// Safe reports whether an attempt within reach leaves the king out of check
// from visible pieces.
func (s *Sight) Safe(a Attempt) bool {
	after := s.After(a)
	return after.Checkers(s.Player) == 0
}

// Available reports whether the player may make the attempt.
func (s *Sight) Available(a Attempt) bool { return s.Reach(a.From).Has(a.To) && s.Safe(a) }

// Revealable returns the ghosts that could be revealed with an attempt.
func (s *Sight) Revealable(a Attempt) board.Bitboard {
	a.Reveals = 0
	return s.After(a).Hidden
}

// WithNeededReveals adds to an attempt within reach the fewest reveals that make it safe.
// It reports false if none do.
func (s *Sight) WithNeededReveals(a Attempt) (Attempt, bool) {
	if s.Safe(a) {
		return a, true
	}
	optional := s.Revealable(a) &^ a.Reveals
	if a.Reveals |= optional; !s.Safe(a) {
		return a, false
	}
	for square := range optional.All() {
		fewer := a
		if fewer.Reveals &^= square.Set(); s.Safe(fewer) {
			a = fewer
		}
	}
	return a, true
}

// Candidates yields an attempt for each square in reach of each of the movers,
// in the form most likely to succeed: with a claim, a queen and every reveal.
func (s *Sight) Candidates(movers board.Bitboard) iter.Seq[Attempt] {
	return func(yield func(Attempt) bool) {
		// Plain loops, because iterators nested in this one would allocate.
		for rest := movers & s.Own(); rest != 0; rest &= rest - 1 {
			for reach := s.Reach(rest.First()); reach != 0; reach &= reach - 1 {
				from, to := rest.First(), reach.First()
				a := Attempt{From: from, To: to, Claim: !s.NonGhosts().Has(from), Reveals: board.AllSquares}
				if s.roles[board.Pawn].Has(from) && board.BackRanks.Has(to) {
					a.Promotion = board.Queen
				}
				if !yield(a) {
					return
				}
			}
		}
	}
}
