package board

import "iter"

// Perft counts the sequences of depth whole turns. A knight step that ends the
// game is a turn.
func (p *Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	return p.perft(depth, make([]MoveList, 2*depth))
}

func (p *Position) perft(depth int, lists []MoveList) uint64 {
	list := &lists[0]
	list.countOnly = depth == 1 && p.rules != Peaceful
	p.Generate(list, AllMoves)
	moves := list.Moves()
	switch {
	case len(moves) == 0 && p.stepped && depth == 1:
		return 1
	case p.StepDue():
		if p.InCheck() && p.everyStepLoses(moves) {
			return 0
		}
	case depth == 1:
		return uint64(len(moves))
	default:
		depth--
	}
	var count uint64
	var next Position // Declared in the loop, recursion would move it to the heap.
	for _, m := range moves {
		next = *p
		next.Play(m)
		count += next.perft(depth, lists[1:])
	}
	return count
}

// Divide yields each first turn in coordinates, with its share of a perft of
// depth 1 or more. A game that is over has none.
func (p *Position) Divide(depth int) iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		if p.Status() == Playing {
			p.divide(depth, "", yield)
		}
	}
}

func (p *Position) divide(depth int, step string, yield func(string, uint64) bool) bool {
	var list MoveList
	p.Generate(&list, AllMoves)
	for _, m := range list.Moves() {
		var more bool
		switch next, turn := p.After(m), step+m.Coordinates(p.rules); {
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
