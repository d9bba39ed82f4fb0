package puzzles

import (
	"context"
	"fmt"

	"errant/rules"
)

// A Hint gives away part of the next answer.
type Hint struct {
	Text    string
	Squares rules.Squares // to mark on the board
}

// Tracking reports whether the player has been given the tracker, as the first
// hint in Ghostrider.
func (s *Session) Tracking() bool { return s.tracking }

// Hint gives a stronger hint each time: the piece, and then the move. Before
// those come the tracker in Ghostrider and the knight step in Peaceful Knights.
func (s *Session) Hint(ctx context.Context) (Hint, error) {
	if s.Done() {
		return Hint{}, errDone
	}
	view := s.View()
	if tracker := view.Tracker(); tracker != nil && tracker.Ghosts() > 0 && !s.tracking {
		s.tracking = true
		s.result = max(s.result, Hinted)
		return Hint{Text: trackerHint(s.player.Other(), tracker)}, nil
	}
	action, err := s.exercise.rightAnswer(ctx)
	if err != nil {
		return Hint{}, err
	}
	hints := s.hintsFor(view, action)
	hint := hints[min(s.hints, len(hints)-1)]
	s.hints++
	s.result = max(s.result, Hinted)
	return hint, nil
}

func trackerHint(enemy rules.Color, tracker *rules.Tracker) string {
	if tracker.Count() == 1 {
		return ghostsOn(enemy, tracker.Squares()) + "."
	}
	return fmt.Sprintf("%s's ghosts can be on %s.", enemy.Title(), tracker.Squares())
}

// hintsFor lists the hints for an action, from the weakest to the whole answer.
func (s *Session) hintsFor(view *rules.View, action rules.Action) []Hint {
	var hints []Hint
	var marked rules.Squares
	step, move := action.Step, action.Move
	if action.HasStep() {
		hints = append(hints, Hint{Text: fmt.Sprintf("Step the knight on %s.", step.From), Squares: step.From.Set()})
		marked = step.From.Set().With(step.To)
	}
	if action.HasMove() {
		piece := fmt.Sprintf("the %s on %s", view.At(move.From).Role, move.From)
		text := "Use " + piece + "."
		if action.HasStep() {
			text = fmt.Sprintf("Step the knight to %s, and use %s.", step.To, piece)
		}
		hints = append(hints, Hint{Text: text, Squares: marked.With(move.From)})
		marked = marked.With(move.From).With(move.To)
	}
	if action.Kind == rules.Block || action.Kind == rules.Reveal {
		marked = action.Square.Set()
	}
	whole := fmt.Sprintf("Play %s: %s.", rules.ScreenNotation(view.Notation(action, s.letters)), view.Describe(action))
	if action.Kind != rules.Play {
		whole = fmt.Sprintf("The answer is: %s.", view.Notation(action, s.letters))
	}
	return append(hints, Hint{Text: whole, Squares: marked | action.Reveals})
}
