package main

import (
	"iter"
	"slices"

	"errant/ai/convert"
	"errant/rules"
	"errant/rules/board"
)

// A turn is a move, and the knight step before it or NoMove.
type turn struct{ step, move board.Move }

// playedIn returns the position after the turn.
func (t turn) playedIn(position board.Position) board.Position {
	if t.step != board.NoMove {
		position.Play(t.step)
	}
	position.Play(t.move)
	return position
}

// legalIn reports whether the turn can be played in a position other than its own.
func (t turn) legalIn(position board.Position) bool {
	if t.step != board.NoMove {
		if !slices.Contains(legalPlies(&position), t.step) {
			return false
		}
		position.Play(t.step)
	}
	return slices.Contains(legalPlies(&position), t.move)
}

// action returns the turn as the referee of an open game takes it.
func (t turn) action(position board.Position) rules.Action {
	plies := []board.Move{t.step, t.move}
	if t.step == board.NoMove {
		plies = plies[1:]
	}
	return convert.Actions(position, plies)[0]
}

// legalPlies lists a position's plies.
func legalPlies(position *board.Position) []board.Move {
	var list board.MoveList
	position.Generate(&list, board.AllMoves)
	return slices.Clone(list.Moves())
}

// turnsOf yields every turn that does not end with its step.
func turnsOf(position board.Position) iter.Seq[turn] {
	return func(yield func(turn) bool) {
		for _, first := range legalPlies(&position) {
			if !first.IsStep() {
				if !yield(turn{move: first}) {
					return
				}
				continue
			}
			for _, second := range legalPlies(new(position.After(first))) {
				if !yield(turn{step: first, move: second}) {
					return
				}
			}
		}
	}
}
