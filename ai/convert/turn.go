package convert

import (
	"iter"
	"slices"

	"errant/rules"
	"errant/rules/board"
)

// A Turn is a move, and the knight step before it or NoMove.
type Turn struct{ Step, Move board.Move }

// PlayedIn returns the position after the turn.
func (t Turn) PlayedIn(position board.Position) board.Position {
	if t.Step != board.NoMove {
		position.Play(t.Step)
	}
	position.Play(t.Move)
	return position
}

// LegalIn reports whether the turn can be played in a position other than its own.
func (t Turn) LegalIn(position board.Position) bool {
	if t.Step != board.NoMove {
		if !slices.Contains(LegalPlies(&position), t.Step) {
			return false
		}
		position.Play(t.Step)
	}
	return slices.Contains(LegalPlies(&position), t.Move)
}

// Action returns the turn as the referee of an open game takes it.
func (t Turn) Action(position board.Position) rules.Action {
	plies := []board.Move{t.Step, t.Move}
	if t.Step == board.NoMove {
		plies = plies[1:]
	}
	return Actions(position, plies)[0]
}

// LegalPlies lists a position's plies.
func LegalPlies(position *board.Position) []board.Move {
	var list board.MoveList
	position.Generate(&list, board.AllMoves)
	return slices.Clone(list.Moves())
}

// Turns yields every turn that does not end with its step.
func Turns(position board.Position) iter.Seq[Turn] {
	return func(yield func(Turn) bool) {
		for _, first := range LegalPlies(&position) {
			if !first.IsStep() {
				if !yield(Turn{Move: first}) {
					return
				}
				continue
			}
			for _, second := range LegalPlies(new(position.After(first))) {
				if !yield(Turn{Step: first, Move: second}) {
					return
				}
			}
		}
	}
}
