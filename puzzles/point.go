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

// Point returns a function that works out a few sentences on a finished puzzle: what
// its first turn does, where its themes are, and why the player's first wrong answer or
// else the natural try fails. They use notation unless they are to be spoken. The
// function may run while the session is in use.
//
// Point returns nil if there is nothing to explain, as after a lesson.
func (s *Session) Point(spoken bool) func(context.Context) string {
	if !s.Done() || s.puzzle.Goal == "" {
		return nil
	}
	writer := explain.Writer{Letters: s.letters, Spoken: spoken}
	solution := s.solution()
	if s.puzzle.Goal == Best {
		return func(ctx context.Context) string { return reviewOfTry(ctx, solution, writer) }
	}
	mistake := s.mistake
	return func(ctx context.Context) string {
		point := explain.FindPoint(ctx, solution)
		if mistake == nil || point.Try.Own || point.Later != nil {
			return writer.Point(point)
		}
		point.Try = explain.Try{}
		return writer.Point(point) + " " + mistake.sentence()
	}
}

// sentence repeats the verdict, for a mistake that has no refutation to tell.
func (m *mistake) sentence() string {
	verdict := strings.TrimPrefix(m.verdict, "No: ")
	return "Your try fails: " + strings.ToLower(verdict[:1]) + verdict[1:]
}

// solution is the puzzle as the player solved it, which may differ from the stored line.
func (s *Session) solution() explain.Solution {
	goal := solver.Goals[string(s.puzzle.Goal)]
	solution := explain.Solution{Task: solver.NewTask(s.Game(), goal, s.puzzle.Turns), Goal: goal}
	game := s.exercise.game()
	for i := s.start; i < game.Len(); i++ {
		solution.Line = append(solution.Line, game.Entry(i).Action)
	}
	if try, err := s.Game().Parse(s.puzzle.Try, rules.EngineLetters); err == nil {
		solution.Try = try
	}
	if s.mistake != nil && s.puzzle.Goal != Best {
		solution.Try = s.mistake.action
		solution.TryAt = s.mistake.at - s.start
		solution.OwnTry = true
	}
	return solution
}

// reviewOfTry is the point of a puzzle with no proved goal: the review's reason against
// the turn that was played in the game. It is empty if there is no such turn or reason.
func reviewOfTry(ctx context.Context, s explain.Solution, writer explain.Writer) string {
	if s.Try == (rules.Action{}) {
		return ""
	}
	reason := new(review.Judge).Turn(ctx, s.Task.View(), s.Try).Reason
	if reason == "" {
		return ""
	}
	played := writer.Turn(explain.PlayedAction{Game: s.Task.Game(), Action: s.Try})
	better := writer.Turn(explain.PlayedAction{Game: s.Task.Game(), Action: s.Line[0]})
	return fmt.Sprintf("The game had %s in place of %s: %s%s", played, better, strings.ToLower(reason[:1]), reason[1:])
}
