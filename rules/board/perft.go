package board

import "iter"

// Perft counts the legal sequences of depth whole turns. A knight step that ends the game
// counts as a turn.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return p.perft(depth, make([]MoveList, 2*depth))
}

// perft implements Perft. It takes one of the lists for each ply, and a turn may have
// two.
func (p *Position) perft(depth int, lists []MoveList) uint64 {
	list := &lists[0]
	list.countOnly = depth == 1 && p.rules != Peaceful
	p.Generate(list, AllMoves)
	moves := list.Moves()
	switch {
	case len(moves) == 0 && p.stepped && depth == 1:
		return 1 // The step ended the game.
	case p.StepDue():
		if p.InCheck() && p.everyStepIsMated(moves) {
			return 0 // It is checkmate before any step.
		}
	case depth == 1:
		return uint64(len(moves))
	default:
		depth-- // These moves complete a turn.
	}
	var count uint64
	var next Position // If it were declared in the loop, it would escape to the heap.
	for _, m := range moves {
		next = *p
		next.Play(m)
		count += next.perft(depth, lists[1:])
	}
	return count
}

// Divide yields each legal turn in coordinates, with the part of Perft(depth) that begins
// with it. The depth must be at least 1. A finished game yields nothing.
func (p *Position) Divide(depth int) iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		if p.Status() == Playing {
			p.divide(depth, "", yield)
		}
	}
}

// divide implements Divide. step is the text of a knight step already made in this turn,
// if any. It reports false once yield asks it to stop.
func (p *Position) divide(depth int, step string, yield func(string, uint64) bool) bool {
	var list MoveList
	p.Generate(&list, AllMoves)
	for _, m := range list.Moves() {
		next := p.After(m)
		turn := step + m.Coordinates(p.rules)
		var more bool
		switch {
		case m.IsStep() && next.Status() == Playing:
			more = next.divide(depth, turn+",", yield)
		case m.IsStep() && depth > 1: // The step ends the game.
			more = yield(turn, 0)
		default:
			more = yield(turn, next.Perft(depth-1))
		}
		if !more {
			return false
		}
	}
	return true
}
