package main

import (
	"errant/ai/explain"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// addMotif names the way in which one move, the threat, made the next one's
// capture of a piece possible.
func (p *proof) addMotif(threat, capture stroke) {
	position, move, prize := &threat.after, threat.action.Move, capture.action.Move
	enemy := position.Turn()
	if solver.Worth(capture.victim()) < solver.MaterialGain {
		return
	}
	// The victim is the man that stayed where it is taken, or the one that went there.
	victim := prize.To
	stayed := position.At(victim) == capture.before.At(victim)
	if !stayed {
		victim = (position.Pieces(enemy, capture.victim()) &^ capture.before.Side(enemy)).First()
	}
	if victim == board.NoSquare {
		return
	}
	royal, moverTakes := position.Royal(enemy), prize.From == move.To
	attacked, others := explain.Attacks(position, move.To).Has(victim), explain.Targets(position, move.To).Without(victim)
	pinner, behind := pinOf(position, victim)
	front := screen(position, move.To, victim)
	discovered := !moverTakes && board.Between(prize.From, victim).Has(move.From) && explain.Attacks(position, prize.From).Has(victim) ||
		moverTakes && position.Checkers(enemy).Without(move.To) != 0
	// A forked piece may sell itself for what it can get.
	desperate := !stayed && pinner == board.NoSquare
	// A hidden ghost was in nobody's way.
	solid := p.view.Tracker() == nil || threat.mover() != board.Knight
	knightmate := position.Rules() == board.Knightmate
	switch {
	case p.tag(stayed && discovered && solid, "discovered-attack"):
	case p.tag((stayed && moverTakes || desperate) && attacked && others != 0, "fork"):
		p.tag(knightmate && threat.mover() == board.King, "royal-fork")
		p.tag(knightmate && others.Has(royal), "royal-target")
	case p.tag(pinner != board.NoSquare && attacked && (stayed || prize.To == pinner), "pin"):
		p.tag(knightmate && behind == royal, "royal-target")
	case p.tag(stayed && moverTakes && front != board.NoSquare && !greater(position, victim, front), "skewer"):
	default:
		p.tag(attacked && !position.InCheck() && threat.action.Move.Promotion == rules.NoRole && trapped(position, victim), "trapped-piece")
	}
}

// screen returns the one man of the side to move between a slider and a square, or NoSquare.
func screen(position *board.Position, slider, target board.Square) board.Square {
	men := board.Between(slider, target) & position.Occupied()
	if !position.Snipers(target).Has(slider) || board.Several(men) || men&position.Side(position.Turn()) == 0 {
		return board.NoSquare
	}
	return men.First()
}

// greater reports whether one man is royal or worth more than another that is not.
func greater(position *board.Position, a, b board.Square) bool {
	first, second := position.At(a).Role(), position.At(b).Role()
	peaceful := first == board.Knight && position.Rules() == board.Peaceful
	return second != board.King && !peaceful && (first == board.King || solver.Worth(first) > solver.Worth(second))
}

// pinOf returns what pins a man of the side to move, and the greater one behind it.
func pinOf(position *board.Position, man board.Square) (pinner, behind board.Square) {
	own := position.Side(position.Turn())
	for behind := range own.All() {
		for pinner := range (position.Snipers(behind) &^ own).All() {
			if screen(position, pinner, behind) == man && greater(position, behind, man) {
				return pinner, behind
			}
		}
	}
	return board.NoSquare, board.NoSquare
}

// trapped reports whether every square that a piece can go to is attacked.
func trapped(position *board.Position, piece board.Square) bool {
	own, occupied := position.Side(position.Turn()), position.Occupied().Without(piece)
	flights := explain.Attacks(position, piece) &^ own
	if position.Rules() == board.Peaceful {
		flights &^= position.ByRole(board.Knight)
	}
	for flight := range flights.All() {
		if position.Attackers(flight, occupied)&^own == 0 {
			return false
		}
	}
	return true
}
