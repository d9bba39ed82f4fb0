package ghost

import (
	"iter"

	"errant/rules/board"
)

// Sight is what one player can see of a position: the visible pieces and their own
// hidden ghosts. The methods that deal with attempts assume that it is this player's
// turn.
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

// With returns the position in which the enemy ghosts are on placement. The revealed
// ones are kept whether or not placement includes them, so With(0) has no hidden enemy
// ghost.
func (s *Sight) With(placement board.Bitboard) Position {
	enemy := s.Player.Other()
	p := Position{Visible: s.Visible}
	p.Hidden[s.Player], p.Hidden[enemy] = s.Hidden, placement&^s.Revealed[enemy]
	return p
}

// After returns what the player would see after an attempt, if the enemy had no hidden
// ghost.
func (s *Sight) After(a Attempt) Sight {
	p := s.With(0)
	p.Play(a)
	return p.Sight(s.Player)
}

// Reach returns the squares to which the player's piece on from may try to move, even
// if that leaves the king in check. A ghost's reach includes its own square, for a
// standing claim. A pawn's includes both diagonals, since a hidden ghost may be there.
func (s *Sight) Reach(from board.Square) board.Bitboard {
	if !s.Own().Has(from) {
		return 0
	}
	allowed := ^s.Own() &^ s.roles[board.King]
	role := s.NonGhostAt(from)
	switch role {
	case board.NoRole: // a ghost
		return board.KnightAttacks(from)&allowed | from.Set()
	case board.Pawn:
		empty := ^s.Solid()
		single := board.Forward(s.Turn, from.Set()) & empty
		double := board.Forward(s.Turn, single&board.RelativeRank(s.Turn, 2)) & empty
		return (single | double | board.PawnAttacks(s.Turn, from)) & allowed
	case board.King:
		return board.KingAttacks(from)&allowed | s.castlingReach(from)
	default:
		return board.Attacks(role, from, s.Solid()) & allowed
	}
}

// castlingReach returns the squares to which the king may try to castle. It rules out
// castling out of or through a known check. Safe tests the destination, as it does for
// any move.
func (s *Sight) castlingReach(king board.Square) board.Bitboard {
	var reach board.Bitboard
	for rook := range (s.Castling & s.sides[s.Turn]).All() {
		kingTo := board.CastlingTarget(rook)
		_, rookTo := board.CastlingRook(kingTo) // The king crosses this square.
		if board.Between(king, rook)&s.Solid() != 0 || s.Hidden.Has(kingTo) || s.Hidden.Has(rookTo) {
			continue
		}
		if !s.GhostCheck && s.Checkers(s.Turn) == 0 && s.Attackers(rookTo, s.Turn.Other()) == 0 {
			reach |= kingTo.Set()
		}
	}
	return reach
}

// Safe reports whether an attempt, which must be within reach, leaves the player's king
// out of check from the visible pieces.
func (s *Sight) Safe(a Attempt) bool {
	after := s.After(a)
	return after.Checkers(s.Player) == 0
}

// Available reports whether an attempt looks legal to the player: it is within reach
// and safe.
func (s *Sight) Available(a Attempt) bool { return s.Reach(a.From).Has(a.To) && s.Safe(a) }

// Revealable returns the player's ghosts that are hidden after an attempt, and so could
// be revealed along with it.
func (s *Sight) Revealable(a Attempt) board.Bitboard {
	a.Reveals = 0
	return s.After(a).Hidden
}

// WithNeededReveals adds to an attempt the reveals that it needs to leave the king
// safe, and no others. It reports false if no reveals are enough. The attempt must be
// within reach.
func (s *Sight) WithNeededReveals(a Attempt) (Attempt, bool) {
	if s.Safe(a) {
		return a, true
	}
	// Reveal every ghost, and then hide again each one that is not needed.
	added := s.Revealable(a) &^ a.Reveals
	a.Reveals |= added
	if !s.Safe(a) {
		return a, false
	}
	for square := range added.All() {
		fewer := a
		fewer.Reveals = a.Reveals.Without(square)
		if s.Safe(fewer) {
			a = fewer
		}
	}
	return a, true
}

// Candidates yields one attempt for each square that each of the player's pieces on
// movers can reach. Each has the form most likely to be legal: a ghost claims, a pawn
// promotes to a queen, and every ghost is revealed. It may still leave the king in
// check.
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
