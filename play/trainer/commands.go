package trainer

import (
	"context"
	"errors"

	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

// PlayOn is the destination of the form for a new game from an exercise's position.
type PlayOn struct{ From matchup.Match }

// Analysis is the destination of the analysis board, at an exercise's position.
type Analysis struct {
	Replay *study.Replay
	Player rules.Color
}

func (r *Runner) commands() []compose.Command {
	return []compose.Command{
		{Word: "hint", Help: "give a hint, and a stronger one each time; the puzzle is then not rated", Do: r.hint},
		{Word: "solution", Help: "give up, and see the solution; the puzzle counts as missed", Do: r.Solve},
		{Word: "skip", Help: "leave this one and go on", Do: r.Skip},
		{Word: "next", Help: "the same, or go on once it is finished", Do: r.Skip},
		{Word: "previous", Help: "go back to the one before", Do: r.Previous},
		{Word: "easier", Help: "go on with easier puzzles", When: r.HasDifficulty, Otherwise: errNoDifficulty, Do: r.Easier},
		{Word: "harder", Help: "go on with harder puzzles", When: r.HasDifficulty, Otherwise: errNoDifficulty, Do: r.Harder},
		{Word: "explanations", Help: "go through the puzzles of the rush", When: r.HasExplanations,
			Otherwise: errors.New("that is for the end of a rush"), Do: r.Explanations},
		{Word: "restart", Help: "begin this one again", Do: r.Restart},
		{Word: "end", Help: "pass over the moves that lead up to the position", Do: compose.Just(r.frontEnd.Resumed)},
		{Word: "play", Help: "play a game on from the position, once it is finished or missed", Do: r.PlayOn},
	}
}

func (r *Runner) hint() error {
	if err := r.Locked(); err != nil {
		return err
	}
	if err := r.mode.permit(hintRequest); err != nil {
		return err
	}
	return r.runOnSession(func(ctx context.Context, session *puzzles.Session) (func(), error) {
		hint, err := session.Hint(ctx)
		return func() {
			r.Hint = hint.Squares
			r.Say(compose.Plain, "Hint: "+hint.Text)
		}, err
	})
}

// Solve plays the solution. That is a miss, and is rated as one unless a hint came first.
func (r *Runner) Solve() error { return r.solve("") }

// solve plays the solution, and gives the front end a message with it.
func (r *Runner) solve(message string) error {
	firstNewFrame := len(r.Frames)
	return r.runOnSession(func(ctx context.Context, session *puzzles.Session) (func(), error) {
		err := session.Solve(ctx)
		return func() { r.frontEnd.Answered(firstNewFrame, puzzles.Feedback{Right: true, Text: message}) }, err
	})
}

// Skip goes on to the next exercise, if the mode allows that.
func (r *Runner) Skip() error {
	if r.Loading() {
		return r.Locked()
	}
	if !r.Done {
		if err := r.mode.permit(skipRequest); err != nil {
			return err
		}
	}
	return r.Next()
}

// Previous goes back to the exercise before this one.
func (r *Runner) Previous() error {
	if err := r.mode.permit(previousRequest); err != nil {
		return err
	}
	if r.current == 0 {
		return errors.New("this is the first")
	}
	return r.open(r.current - 1)
}

var errNoDifficulty = errors.New("only rated puzzles can be made easier or harder")

// HasDifficulty reports whether the player may ask for easier or harder exercises.
func (r *Runner) HasDifficulty() bool { return r.mode.changeDifficulty != nil }

// Easier goes on to a new exercise, and makes it and the later ones easier.
func (r *Runner) Easier() error { return r.changeDifficulty(puzzles.Easier) }

// Harder goes on to a new exercise, and makes it and the later ones harder.
func (r *Runner) Harder() error { return r.changeDifficulty(puzzles.Harder) }

func (r *Runner) changeDifficulty(d puzzles.Direction) error {
	if r.Working() { // An answer that is being judged must be scored.
		return r.Locked()
	}
	if err := r.mode.changeDifficulty(d); err != nil {
		return err
	}
	r.current = len(r.visited) - 1
	return r.Next()
}

// HasExplanations reports whether a rush has just ended, and has earlier puzzles to explain.
func (r *Runner) HasExplanations() bool {
	if r.mode.explanationsFrom == nil {
		return false
	}
	first, ready := r.mode.explanationsFrom()
	return ready && first < r.current && r.current == len(r.visited)-1
}

// Explanations goes back to the first puzzle of the rush. It needs [Runner.HasExplanations].
func (r *Runner) Explanations() error {
	first, _ := r.mode.explanationsFrom()
	return r.open(first)
}

// Restart begins the exercise again. Its first result still counts.
func (r *Runner) Restart() error { return r.open(r.current) }

// PlayOn offers a game from the position that was set.
func (r *Runner) PlayOn() error {
	if err := r.checkFinished(); err != nil {
		return err
	}
	return r.frontEnd.Visit(PlayOn{From: matchup.MatchOf(saves.NewRecord(r.session.Game()), nil)})
}

// Analyse opens the position that was set, for a front end that has a board to do so on.
func (r *Runner) Analyse() error {
	if err := r.checkFinished(); err != nil {
		return err
	}
	return r.frontEnd.Visit(Analysis{Replay: study.Explore(r.session.Game()), Player: r.Player})
}

// checkFinished returns an error unless the exercise is done or missed. Until then its
// game must not be opened elsewhere, since that shows the hidden ghosts and the solution.
func (r *Runner) checkFinished() error {
	switch {
	case r.Working():
		return r.Locked()
	case !r.Done && r.result != puzzles.Failed:
		return errors.New("first solve it, or ask for the solution")
	default:
		return nil
	}
}
