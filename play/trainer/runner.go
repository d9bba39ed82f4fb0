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
// sends input to its composer, draws its state, and calls [Runner.Next] to begin.
type Runner struct {
	*compose.Composer
	State

	ctx      context.Context
	mode     Mode
	frontEnd FrontEnd
	visited  []*Exercise
	current  int
	// session is nil until the exercise has started. While a background job runs,
	// only that job may use it.
	session *puzzles.Session
	// explaining is true while the job is working out the Point, which the player need not wait for.
	explaining bool
}

// State is what a front end draws. While the next exercise loads, it is still the last one's.
type State struct {
	// Frames shows what has happened so far, and ends with the position to answer in.
	Frames []puzzles.Frame
	Player rules.Color
	// Prompt says what the player must do or, once it is done, how it ended.
	Prompt string
	Done   bool
	// Tracking is true once the player may see where the enemy's ghosts can be.
	Tracking bool
	// Point is what a finished puzzle teaches, once that has been worked out.
	Point string

	result puzzles.Result
}

// A FrontEnd is told what happens in a [Runner]. It is called on its own goroutine.
type FrontEnd interface {
	// Began reports a new exercise, whose frames are to be shown from an index on.
	Began(frame int)
	// CannotBegin reports why the exercise cannot be set. [Runner.Next] skips it.
	CannotBegin(reason error) error
	// Answered reports an answer or the solution, with the index of its first new frame.
	Answered(frame int, feedback puzzles.Feedback)
	// Explained reports that the state now has its Point.
	Explained()
	// Resumed asks for the position to answer in to be shown again.
	Resumed()
	// Visit opens a [PlayOn] or an [Analysis], from which the player returns.
	Visit(Destination) error
	// Ended reports that the last exercise is over, and where to go next, which may be nil.
	Ended(next Destination)
}

// NewRunner returns a runner, whose searches end with ctx.
func NewRunner(ctx context.Context, mode Mode, frontEnd FrontEnd) *Runner {
	r := &Runner{ctx: ctx, mode: mode, frontEnd: frontEnd, current: mode.first - 1}
	for n := range mode.first {
		r.visited = append(r.visited, mode.exercise(n))
	}
	r.Composer = compose.New(r.answer)
	r.Commands = r.commands()
	r.SendsStepAtOnce = func(step rules.Move) bool { return r.session.StepIsAnswer(step) }
	return r
}

// Exercise returns the exercise that is set, or being set.
func (r *Runner) Exercise() *Exercise { return r.visited[r.current] }

// Caption returns a frame's turn in notation. In Ghostrider it returns the frame's text,
// since notation would leave out what was announced.
func (r *Runner) Caption(frame puzzles.Frame) string {
	last, ok := frame.View.Last()
	if !ok || frame.View.Variant().Hidden() {
		return frame.Text
	}
	dots := "."
	if last.By == rules.Black {
		dots = "..."
	}
	return fmt.Sprintf("%d%s %s", last.Number, dots, rules.ScreenNotation(last.Notation(r.Letters())))
}

// Loading reports whether the exercise has yet to start.
func (r *Runner) Loading() bool { return r.session == nil }

// Working reports whether the player must wait for a job.
func (r *Runner) Working() bool { return r.Composer.Working() && !r.explaining }

// Explaining reports whether the point is still being worked out.
func (r *Runner) Explaining() bool { return r.explaining }

// Goal returns a short form of the prompt, to show while the turns that lead up to
// the position are replayed.
func (r *Runner) Goal() string {
	if r.Done || r.Exercise().Lesson {
		return ""
	}
	goal, _, _ := strings.Cut(strings.TrimSuffix(r.Prompt, "."), ", wherever") // so that it fits on a line
	return "Coming up: " + goal + "."
}

// Locked says why the player cannot answer now, or returns nil.
func (r *Runner) Locked() error {
	switch {
	case r.Working():
		return errors.New("one moment, please")
	case r.Done:
		return errors.New("this one is over: type next")
	default:
		return nil
	}
}

// Close stops any search.
func (r *Runner) Close() {
	r.Stop()
	r.explaining = false
}

// scoreOnce records the exercise's result, unless one has been recorded.
func (e *Exercise) scoreOnce(result puzzles.Result) {
	if score := e.score; score != nil {
		e.score = nil
		score(result)
	}
}

// Next goes on to the next exercise, whatever has become of this one.
func (r *Runner) Next() error {
	r.Close()
	if r.current+1 == len(r.visited) {
		next := r.mode.exercise(len(r.visited))
		if next == nil {
			r.frontEnd.Ended(r.mode.leadsTo)
			return nil
		}
		r.visited = append(r.visited, next)
	}
	return r.open(r.current + 1)
}

// open starts the i-th visited exercise in a background job.
func (r *Runner) open(i int) error {
	r.Close()
	r.current = i
	r.session = nil
	r.Exercise().answers = nil
	start := r.Exercise().Start
	letters := r.Letters()
	r.Start(r.ctx, func(ctx context.Context) func() error {
		session, err := start(ctx, letters)
		return func() error {
			if err != nil {
				r.State = State{}
				return r.frontEnd.CannotBegin(err)
			}
			r.session = session
			r.syncState()
			r.startExplaining()
			if r.Exercise().score != nil {
				r.mode.clock.start()
			}
			r.frontEnd.Began(session.FirstFrame())
			if note := session.LayoutNote(); note != "" {
				r.Say(compose.Plain, note)
			}
			return nil
		}
	})
	r.frontEnd.Resumed()
	return nil
}

// runOnSession does slow work on the session in a background job, and then updates the
// state. If the work succeeds, its report is called last, on the front end's goroutine.
func (r *Runner) runOnSession(work func(context.Context, *puzzles.Session) (report func(), err error)) error {
	if err := r.Locked(); err != nil {
		return err
	}
	session := r.session
	r.Start(r.ctx, func(ctx context.Context) func() error {
		report, err := work(ctx, session)
		return func() error {
			r.syncState()
			if e := r.Exercise(); e.leaveAtOnce {
				e.leaveAtOnce = false
				return r.Next()
			}
			r.startExplaining()
			r.frontEnd.Resumed()
			if err == nil {
				report()
			}
			return err
		}
	})
	r.frontEnd.Resumed()
	return nil
}

// startExplaining starts a job that works out the Point, if the puzzle is finished.
func (r *Runner) startExplaining() {
	findPoint := r.session.Point(r.Spoken)
	r.explaining = findPoint != nil
	if !r.explaining {
		return
	}
	r.Start(r.ctx, func(ctx context.Context) func() error {
		point := findPoint(ctx)
		return compose.Just(func() {
			r.Point = point
			r.explaining = false
			r.frontEnd.Explained()
		})
	})
}

// syncState copies the session's state, and scores a result once there is one.
func (r *Runner) syncState() {
	s := r.session
	e := r.Exercise()
	r.State = State{
		Frames: s.Frames(), Player: s.Player(), Prompt: s.Prompt(), Done: s.Done(),
		Tracking: s.Tracking() || s.Done(), result: s.Result(),
	}
	r.Deducing = r.Tracking
	r.SetView(r.Frames[len(r.Frames)-1].View, r.Locked())
	// A hint is scored at once, so the try stays unrated however it ends.
	if r.Done || r.result != puzzles.Solved {
		e.scoreOnce(r.result)
	}
	if r.Done && e.finish != nil {
		e.finish()
	}
}

// answer has the player's action judged, unless the time is up.
func (r *Runner) answer(action rules.Action) error {
	if r.mode.clock.expired() {
		return r.Tick()
	}
	if err := r.Locked(); err != nil {
		return err
	}
	r.Exercise().answers = append(r.Exercise().answers, action)
	firstNewFrame := len(r.Frames)
	return r.runOnSession(func(ctx context.Context, session *puzzles.Session) (func(), error) {
		feedback, err := session.Answer(ctx, action)
		return func() { r.frontEnd.Answered(firstNewFrame, feedback) }, err
	})
}
