package trainer

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/compose"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/entry"
)

// framePause is how long a frame stays while a line plays by itself.
const framePause = 450 * time.Millisecond

// board is the screen that plays a course.
type board struct {
	env    *ui.Env
	course course
	entry  *entry.Entry

	visited []*exercise
	current int

	// While a job runs it owns the session, and the screen draws from state.
	session *puzzles.Session
	cancel  context.CancelFunc // nil unless a job runs
	jobs    int
	state   state

	reel    reel
	ticks   int
	verdict puzzles.Verdict // on the latest answer
	failure error           // why the exercise could not start
}

// state is a copy of what a session says.
type state struct {
	frames         []puzzles.Frame
	prompt         string
	done, tracking bool
	result         puzzles.Result
}

// finishedJob is what a job came to. Then runs on the screen's goroutine.
type finishedJob struct {
	job  int
	err  error
	then func() tea.Cmd
}

// tick moves a playing reel on.
type tick int

func newBoard(env *ui.Env, c course) *board {
	b := &board{env: env, course: c, current: -1}
	b.entry = entry.New(env, compose.New(func(action rules.Action) error {
		return b.entry.Then(func() tea.Cmd { return b.answer(action) })()
	}))
	b.entry.Shortcuts = shortcuts
	b.entry.Commands = b.commands()
	return b
}

func (b *board) exercise() *exercise { return b.visited[b.current] }

// Init implements ui.Screen.
func (b *board) Init() tea.Cmd { return b.advance() }

// Close implements ui.Closer.
func (b *board) Close() {
	b.stopJob()
	b.owe()
}

func (b *board) stopJob() {
	if b.cancel != nil {
		b.cancel()
		b.cancel = nil
	}
}

// Update implements ui.Screen.
func (b *board) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case finishedJob:
		return b.finished(msg)
	case tick:
		if int(msg) == b.ticks && b.reel.playing {
			b.reel.at++
			return b.play()
		}
		return nil
	}
	if ui.Is(msg, ui.Back) && !b.entry.Busy() {
		b.env.Pop()
		return nil
	}
	if len(b.reel.frames) == 0 {
		return b.updateWithoutBoard(msg)
	}
	if b.steer(msg) {
		return nil
	}
	return b.entry.Update(msg)
}

func (b *board) updateWithoutBoard(msg tea.Msg) tea.Cmd {
	if b.failure != nil && ui.Is(msg, ui.Enter) {
		return b.advance()
	}
	return nil
}

// steer moves through the frames, and reports whether that used the message up.
func (b *board) steer(msg tea.Msg) bool {
	key, _ := msg.(tea.KeyMsg)
	_, _, clicked := ui.Click(msg)
	stepping := !b.reel.atEnd() && !b.entry.Typing()
	switch {
	case ui.Is(msg, earlierKey), stepping && ui.Is(msg, ui.Left):
		b.step(-1)
	case ui.Is(msg, laterKey), stepping && ui.Is(msg, ui.Right):
		b.step(1)
	case ui.Wheel(msg) != 0:
		b.step(ui.Wheel(msg))
	case b.reel.playing && (clicked || ui.Is(msg, ui.Enter)):
		b.step(len(b.reel.frames))
	case key.Type == tea.KeyRunes && !b.entry.Typing() && !ui.Is(msg, helpKey):
		b.resume() // Whoever starts to type is ready to move.
		return false
	default:
		return false
	}
	return true
}

func (b *board) step(by int) {
	b.reel.step(by)
	b.refresh()
}

// resume shows the position to answer in.
func (b *board) resume() {
	b.reel = reel{frames: b.state.frames, at: len(b.state.frames) - 1}
	if !b.verdict.Right {
		b.verdict = puzzles.Verdict{}
	}
	b.refresh()
}

// play shows the reel's frame, and has the next one follow by itself.
func (b *board) play() tea.Cmd {
	b.reel.playing = !b.reel.atEnd()
	b.refresh()
	if !b.reel.playing {
		return nil
	}
	b.ticks++
	next := tick(b.ticks)
	return tea.Tick(framePause, func(time.Time) tea.Msg { return next })
}

// refresh tells the entry what is shown, and what may be done there.
func (b *board) refresh() {
	if len(b.reel.frames) == 0 {
		return
	}
	var locked error
	switch {
	case b.cancel != nil:
		locked = errors.New("one moment, please")
	case b.state.done:
		locked = errors.New("this one is finished")
	case b.reel.refuting || !b.reel.atEnd():
		locked = errors.New("this is not the position to answer in")
	}
	b.entry.SetView(b.reel.frame().View, locked)
	b.entry.Persistent = b.question()
}

// run does some work off the screen's goroutine, in place of any that is running.
func (b *board) run(work func(context.Context) (then func() tea.Cmd, err error)) tea.Cmd {
	b.stopJob()
	ctx, cancel := context.WithCancel(b.env.Context)
	b.jobs++
	b.cancel = cancel
	job := b.jobs
	b.refresh()
	return func() tea.Msg {
		then, err := work(ctx)
		return finishedJob{job, err, then}
	}
}

func (b *board) finished(msg finishedJob) tea.Cmd {
	if msg.job != b.jobs {
		return nil
	}
	b.stopJob()
	switch {
	case msg.err == nil:
		return msg.then()
	case b.session == nil:
		b.failure, b.reel = msg.err, reel{}
	default:
		b.catchUp()
		b.resume()
		b.entry.Refuse(msg.err)
	}
	return nil
}

// catchUp copies the session's state, and reports a result once there is one.
func (b *board) catchUp() {
	s, e := b.session, b.exercise()
	b.state = state{s.Frames(), s.Prompt(), s.Done(), s.Tracking(), s.Result()}
	if s.Done() || s.Result() == puzzles.Failed {
		e.report(s.Result())
	}
	if s.Done() && e.finish != nil {
		e.finish()
	}
}

func (e *exercise) report(result puzzles.Result) {
	if settle := e.settle; settle != nil {
		e.settle = nil
		settle(result)
	}
}

// advance goes on to the next exercise.
func (b *board) advance() tea.Cmd {
	if b.current+1 == len(b.visited) {
		next := b.course.next()
		if next == nil {
			return nil
		}
		b.visited = append(b.visited, next)
	}
	return b.open(b.current + 1)
}

func (b *board) open(i int) tea.Cmd {
	b.current, b.session, b.failure, b.verdict = i, nil, nil, puzzles.Verdict{}
	start, letters := b.exercise().start, b.env.Letters()
	return b.run(func(ctx context.Context) (func() tea.Cmd, error) {
		session, err := start(ctx, letters)
		return func() tea.Cmd {
			b.session, b.entry.Flipped = session, session.Player() == rules.Black
			b.catchUp()
			b.reel = reel{frames: b.state.frames, at: session.Opening()}
			b.refresh()
			b.introduce()
			return nil
		}, err
	})
}

func (b *board) answer(action rules.Action) tea.Cmd {
	session := b.session
	return b.run(func(ctx context.Context) (func() tea.Cmd, error) {
		verdict, err := session.Answer(ctx, action)
		return func() tea.Cmd { return b.show(verdict) }, err
	})
}

// show plays what has just happened, from the position that was answered.
func (b *board) show(verdict puzzles.Verdict) tea.Cmd {
	from := len(b.state.frames)
	b.verdict = verdict
	b.catchUp()
	b.reel = newReel(b.state.frames, verdict.Refutation, from)
	return b.play()
}
