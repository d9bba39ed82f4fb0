package trainer

import (
	"cmp"
	"context"
	"errors"

	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

// PlayOn is the form for a game from an exercise's position.
type PlayOn struct{ From matchup.Match }

// Analysis is an exercise's position, to try moves in.
type Analysis struct {
	Replay *study.Replay
	Player rules.Color
}

func (c *Runner) commands() []compose.Command {
	return []compose.Command{
		{Word: "hint", Does: "give a hint, and a stronger one each time; the puzzle is then not rated", Do: c.hint},
		{Word: "solution", Does: "give up, and see the solution; the puzzle counts as missed", Do: c.Solve},
		{Word: "skip", Does: "leave this one and go on", Do: c.Skip},
		{Word: "next", Does: "the same, or go on once it is finished", Do: c.Skip},
		{Word: "previous", Does: "go back to the one before", Do: c.Previous},
		{Word: "restart", Does: "begin this one again", Do: c.Restart},
		{Word: "end", Does: "pass over the moves that lead up to the position", Do: compose.Just(c.frontEnd.Resumed)},
		{Word: "play", Does: "play a game on from the position, once it is finished or missed", Do: c.PlayOn},
	}
}

func (c *Runner) hint() error {
	if err := cmp.Or(c.Locked(), c.mode.allow(wantHint)); err != nil {
		return err
	}
	return c.search(func(ctx context.Context, session *puzzles.Session) (func(), error) {
		hint, err := session.Hint(ctx)
		return func() {
			c.Hint = hint.Squares
			c.Say(compose.Plain, "Hint: "+hint.Text)
		}, err
	})
}

// Solve plays the solution, which counts as a miss.
func (c *Runner) Solve() error { return c.solve("") }

func (c *Runner) solve(why string) error {
	told := len(c.Frames)
	return c.search(func(ctx context.Context, session *puzzles.Session) (func(), error) {
		return func() { c.frontEnd.Answered(told, puzzles.Feedback{Right: true, Text: why}) }, session.Solve(ctx)
	})
}

// Skip goes on to the next exercise, if the mode allows that.
func (c *Runner) Skip() error {
	if c.Loading() {
		return c.Locked()
	}
	if !c.Done {
		if err := c.mode.allow(wantSkip); err != nil {
			return err
		}
	}
	return c.Next()
}

// Previous goes back to the exercise before this one.
func (c *Runner) Previous() error {
	if err := c.mode.allow(wantPrevious); err != nil {
		return err
	}
	if c.current == 0 {
		return errors.New("this is the first")
	}
	return c.open(c.current - 1)
}

// Restart begins the exercise again. Its score stands.
func (c *Runner) Restart() error { return c.open(c.current) }

// PlayOn offers a game from the position that was set.
func (c *Runner) PlayOn() error {
	if err := c.spoiler(); err != nil {
		return err
	}
	return c.frontEnd.Visit(PlayOn{matchup.MatchOf(saves.NewRecord(c.session.Game()), nil)})
}

// Analyse opens the position that was set, for a front end that has a board to do so on.
func (c *Runner) Analyse() error {
	if err := c.spoiler(); err != nil {
		return err
	}
	return c.frontEnd.Visit(Analysis{study.Explore(c.session.Game()), c.Player})
}

// spoiler says why the exercise's game, which holds its secrets, cannot be handed on yet.
func (c *Runner) spoiler() error {
	switch {
	case c.Working():
		return c.Locked()
	case !c.Done && c.result != puzzles.Failed:
		return errors.New("first solve it, or ask for the solution")
	default:
		return nil
	}
}
