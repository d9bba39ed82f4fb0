package puzzles

import (
	"context"
	"fmt"
	"strings"

	"errant/ai/explain"
	"errant/ai/review"
	"errant/ai/solver"
	"errant/rules"
)

// Point returns a search for a sentence or two on a finished puzzle: what its key
// does, and why the natural try fails. They have notation unless they are to be
// spoken. The search may run while the session is in use.
//
// It returns nil if there is nothing to tell, as after a lesson.
func (s *Session) Point(spoken bool) func(context.Context) string {
	if !s.Done() || s.puzzle.Goal == "" {
		return nil
	}
	voice, solution := explain.Writer{Letters: s.letters, Spoken: spoken}, s.solution()
	if s.puzzle.Goal == Best {
		return func(ctx context.Context) string { return comparison(ctx, solution, voice) }
	}
	return func(ctx context.Context) string { return voice.Point(explain.FindPoint(ctx, solution)) }
}

// solution is the puzzle as the player solved it, which need not be as it is stored.
func (s *Session) solution() explain.Solution {
	game, goal := s.exercise.game(), solver.Goals[string(s.puzzle.Goal)]
	solution := explain.Solution{Task: solver.NewTask(s.Game(), goal, s.puzzle.Turns), Goal: goal}
	for i := s.start; i < game.Len(); i++ {
		solution.Line = append(solution.Line, game.Entry(i).Action)
	}
	if try, err := s.Game().Parse(s.puzzle.Try, rules.EngineLetters); err == nil {
		solution.Try = try
	}
	return solution
}

// comparison is the point where nothing is proved: the review's word on the try.
func comparison(ctx context.Context, s explain.Solution, voice explain.Writer) string {
	if s.Try == (rules.Action{}) {
		return ""
	}
	reason := new(review.Judge).Turn(ctx, s.Task.View(), s.Try).Reason
	if reason == "" {
		return ""
	}
	name := func(action rules.Action) string { return voice.Turn(explain.PlayedAction{Game: s.Task.Game(), Action: action}) }
	return fmt.Sprintf("The game had %s in place of %s: %s%s", name(s.Try), name(s.Line[0]), strings.ToLower(reason[:1]), reason[1:])
}
