package explain

import (
	"errant/ai/solver"
	"errant/rules/board"
)

// This file defines each tactic, for the review, the points of puzzles and the
// puzzle miner. Every function takes the position after the attacking move, so
// the side under attack is to move. Ghostrider's ghosts are knights in it.

// Attacks returns the squares on which the piece on a square could capture.
func Attacks(p *board.Position, from board.Square) board.Bitboard {
	return attacksThrough(p, from, 0)
}

// attacksThrough is [Attacks] with some squares no longer blocking a line.
func attacksThrough(p *board.Position, from board.Square, transparent board.Bitboard) board.Bitboard {
	piece := p.At(from)
	switch {
	case piece.Role() == board.Pawn:
		return board.PawnAttacks(piece.Color(), from)
	case isPeacefulKnight(p, from):
		return 0
	default:
		return p.Attacks(piece.Role(), from, p.Occupied()&^transparent)
	}
}

// isPeacefulKnight reports whether a square has a knight that can neither capture nor be captured.
func isPeacefulKnight(p *board.Position, square board.Square) bool {
	return p.Rules() == board.Peaceful && p.At(square).Role() == board.Knight
}

// Forked returns the pieces that an attacker forks, the victim included, or none.
// It forks the victim if it also threatens another piece.
func Forked(p *board.Position, attacker, victim board.Square) board.Bitboard {
	others := threatenedBy(p, attacker).Without(victim)
	if others == 0 || !Attacks(p, attacker).Has(victim) {
		return 0
	}
	return others.With(victim)
}

// threatenedBy returns the attacked pieces that cannot ignore an attacker: the royal
// piece, and any piece but a pawn that is unguarded or worth more than the attacker.
func threatenedBy(p *board.Position, attacker board.Square) (threatened board.Bitboard) {
	defenders := p.Side(p.At(attacker).Color().Other())
	attackerWorth := solver.PieceValue(p.At(attacker).Role())
	for square := range (Attacks(p, attacker) & defenders).All() {
		role := p.At(square).Role()
		if role == board.Pawn || isPeacefulKnight(p, square) {
			continue
		}
		guarded := p.Attackers(square, p.Occupied())&defenders != 0
		if role == board.King || !guarded || solver.PieceValue(role) > attackerWorth {
			threatened = threatened.With(square)
		}
	}
	return threatened
}

// Pins reports whether a slider attacks one piece, with one behind it that is at
// least as valuable. Two equal pieces are thus both pinned and skewered.
func Pins(p *board.Position, slider, front, back board.Square) bool {
	return linedUp(p, slider, front, back) && !moreValuable(p, front, back)
}

// Skewers reports whether a slider attacks one piece, with one behind it that is not more valuable.
func Skewers(p *board.Position, slider, front, back board.Square) bool {
	return linedUp(p, slider, front, back) && !moreValuable(p, back, front)
}

// linedUp reports whether front is the only piece between a slider and back, and
// both belong to the side to move.
func linedUp(p *board.Position, slider, front, back board.Square) bool {
	defenders := p.Side(p.Turn())
	return defenders.Has(front) && defenders.Has(back) && (p.Snipers(back) &^ defenders).Has(slider) &&
		board.Between(slider, back)&p.Occupied() == front.Set()
}

// moreValuable reports whether losing piece a would be worse than losing piece b.
func moreValuable(p *board.Position, a, b board.Square) bool {
	roleA, roleB := p.At(a).Role(), p.At(b).Role()
	if roleB == board.King || isPeacefulKnight(p, a) {
		return false
	}
	return roleA == board.King || solver.PieceValue(roleA) > solver.PieceValue(roleB)
}

// Discovers reports whether the move that left a square has opened an attacker's line to a victim.
func Discovers(p *board.Position, vacated, attacker, victim board.Square) bool {
	return board.Between(attacker, victim).Has(vacated) && Attacks(p, attacker).Has(victim)
}

// IsTrapped reports whether a piece other than a pawn is attacked without a check,
// and so is every square that it can reach. Hidden ghosts block no line.
func IsTrapped(p *board.Position, victim board.Square, hiddenGhosts board.Bitboard) bool {
	enemies := p.Side(p.Turn().Other())
	blockers := p.Occupied().Without(victim) &^ hiddenGhosts
	attacked := func(square board.Square) bool { return p.Attackers(square, blockers)&enemies != 0 }
	if p.At(victim).Role() == board.Pawn || p.InCheck() || !attacked(victim) {
		return false
	}
	for square := range (attacksThrough(p, victim, hiddenGhosts) &^ p.Side(p.Turn())).All() {
		if !isPeacefulKnight(p, square) && !attacked(square) {
			return false
		}
	}
	return true
}
