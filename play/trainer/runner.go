package trainer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"errant/play/compose"
	"errant/puzzles"
	"errant/rules"
)

// A Runner plays the exercises of one mode, one after another. A front end
// works its composer, draws its state, and calls [Runner.Next] to begin.
type Runner struct {
	*compose.Composer
	State

	ctx      context.Context
	mode     Mode
	frontEnd FrontEnd
	visited  []*Exercise
	current  int
	// session is nil until the exercise has started. A running job owns it.
	session *puzzles.Session
	// explaining is set while the job is the search for the point, which holds nothing up.
	explaining bool
}

// State is how the exercise stands. While the next is being set, it is the last one's.
type State struct {
	// Frames is the story so far, and ends with the position to answer in.
	Frames []puzzles.Frame
	Player rules.Color
	// Prompt says what the player must do or, once it is done, how it ended.
	Prompt string
	Done   bool
	// Tracking is set once the player may see where the enemy's ghosts can be.
	Tracking bool
	// Point is what a finished puzzle teaches, once that has been worked out.
	Point string

	result puzzles.Result
}

// A FrontEnd hears what happens in a course, on its own goroutine.
type FrontEnd interface {
	// Began tells of a new exercise, whose story is to be told from a frame on.
	Began(frame int)
	// CannotBegin says why the exercise cannot be set. Next passes over it.
	CannotBegin(reason error) error
	// Answered tells of an answer, or of the solution, and its first new frame.
	Answered(frame int, verdict puzzles.Feedback)
	// Explained tells that the state now has its Point.
	Explained()
	// Resumed brings back the position to answer in.
	Resumed()
	// Visit opens a [PlayOn] or an [Analysis], from which the player returns.
	Visit(Destination) error
	// Ended follows the last exercise. Where it leads may be nil.
	Ended(next Destination)
}

// NewRunner returns a runner, whose searches end with ctx.
func NewRunner(ctx context.Context, mode Mode, frontEnd FrontEnd) *Runner {
	c := &Runner{ctx: ctx, mode: mode, frontEnd: frontEnd, current: mode.first - 1}
	for n := range mode.first {
		c.visited = append(c.visited, mode.exercise(n))
	}
	c.Composer = compose.New(c.answer)
	c.Commands = c.commands()
	c.Commits = func(step rules.Move) bool { return c.session.Commits(step) }
	return c
}

// Exercise returns the exercise that is set, or being set.
func (c *Runner) Exercise() *Exercise { return c.visited[c.current] }

// Caption is a frame in notation or, where that would leave out what was heard, in words.
func (c *Runner) Caption(frame puzzles.Frame) string {
	last, ok := frame.View.Last()
	if !ok || frame.View.Variant().Hidden() {
		return frame.Text
	}
	dots := [...]string{rules.White: ".", rules.Black: "..."}[last.By]
	return fmt.Sprintf("%d%s %s", last.Number, dots, rules.ScreenNotation(last.Notation(c.Letters())))
}

// Loading reports whether the exercise has yet to start.
func (c *Runner) Loading() bool { return c.session == nil }

// Working reports whether the player must wait for a job.
func (c *Runner) Working() bool { return c.Composer.Working() && !c.explaining }

// Explaining reports whether the point is still being worked out.
func (c *Runner) Explaining() bool { return c.explaining }

// Goal is the prompt, for while the story that leads up to the position is told.
func (c *Runner) Goal() string {
	if c.Done || c.Exercise().Lesson {
		return ""
	}
	goal, _, _ := strings.Cut(strings.TrimSuffix(c.Prompt, "."), ", wherever") // so that it fits on a line
	return "Coming up: " + goal + "."
}

// Locked says why the player cannot answer now, or returns nil.
func (c *Runner) Locked() error {
	switch {
	case c.Working():
		return errors.New("one moment, please")
	case c.Done:
		return errors.New("this one is over: type next")
	default:
		return nil
	}
}

// Close stops any search.
func (c *Runner) Close() {
	c.Stop()
	c.explaining = false
}

func (e *Exercise) settle(result puzzles.Result) {
	if score := e.score; score != nil {
		e.score = nil
		score(result)
	}
}

// Next goes on to the next exercise, whatever has become of this one.
func (c *Runner) Next() error {
	c.Close()
	if c.current+1 == len(c.visited) {
		next := c.mode.exercise(len(c.visited))
		if next == nil {
			c.frontEnd.Ended(c.mode.leadsTo)
			return nil
		}
		c.visited = append(c.visited, next)
	}
	return c.open(c.current + 1)
}

func (c *Runner) open(i int) error {
	c.Close()
	c.current, c.session = i, nil
	start, letters := c.Exercise().Start, c.Letters()
	c.Start(c.ctx, func(ctx context.Context) func() error {
		session, err := start(ctx, letters)
		return func() error {
			if err != nil {
				c.State = State{}
				return c.frontEnd.CannotBegin(err)
			}
			c.session = session
			if c.catchUp(); c.Exercise().score != nil {
				c.mode.clock.start()
			}
			c.frontEnd.Began(session.Opening())
			if note := session.LayoutNote(); note != "" {
				c.Say(compose.Plain, note)
			}
			return nil
		}
	})
	c.frontEnd.Resumed()
	return nil
}

// search does slow work on the session, and then takes in what that changed.
func (c *Runner) search(work func(context.Context, *puzzles.Session) (then func(), err error)) error {
	if err := c.Locked(); err != nil {
		return err
	}
	session := c.session
	c.Start(c.ctx, func(ctx context.Context) func() error {
		then, err := work(ctx, session)
		return func() error {
			c.catchUp()
			c.explain()
			if c.frontEnd.Resumed(); err == nil {
				then()
			}
			return err
		}
	})
	c.frontEnd.Resumed()
	return nil
}

// explain leaves the search for the point of a finished puzzle as the next job.
func (c *Runner) explain() {
	search := c.session.Point(c.Spoken)
	if c.explaining = search != nil; !c.explaining {
		return
	}
	c.Start(c.ctx, func(ctx context.Context) func() error {
		point := search(ctx)
		return compose.Just(func() {
			c.Point, c.explaining = point, false
			c.frontEnd.Explained()
		})
	})
}

// catchUp copies the session's state, and scores a result once there is one.
func (c *Runner) catchUp() {
	s, e := c.session, c.Exercise()
	c.State = State{s.Frames(), s.Player(), s.Prompt(), s.Done(), s.Tracking() || s.Done(), "", s.Result()}
	c.SetView(c.Frames[len(c.Frames)-1].View, c.Locked())
	// A hint is scored at once, so the try stays unrated however it ends.
	if c.Done || c.result != puzzles.Solved {
		e.settle(c.result)
	}
	if c.Done && e.finish != nil {
		e.finish()
	}
}

func (c *Runner) answer(action rules.Action) error {
	if c.mode.clock.out() {
		return c.Tick()
	}
	told := len(c.Frames)
	return c.search(func(ctx context.Context, session *puzzles.Session) (func(), error) {
		verdict, err := session.Answer(ctx, action)
		return func() { c.frontEnd.Answered(told, verdict) }, err
	})
}
