package trainer

import (
	"cmp"
	"errors"
	"time"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/trainer"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/help"
)

// framePause is how long a frame stays while a line plays by itself.
const framePause = 450 * time.Millisecond

var (
	earlierKey = ui.Bind("shift+left", "earlier")
	laterKey   = ui.Bind("shift+right", "later")
	shortcuts  = map[string]key.Binding{
		"hint": ui.Bind("ctrl+g", "hint"), "solution": ui.Bind("ctrl+l", "solution"), "skip": ui.Bind("ctrl+x", "skip"),
		"flip": ui.Bind("ctrl+f", "flip"), "help": help.Key,
	}
)

// board is the screen that shows a course.
type board struct {
	screens
	course *trainer.Runner
	entry  *entry.Entry

	reel    reel
	ticks   int
	timing  bool             // a second is on its way
	verdict puzzles.Feedback // on the latest answer
	failure error            // why the exercise could not start
}

// tick moves a playing reel on.
type tick int

// second is when a timed mode's clock is to be read again.
type second struct{}

func (s screens) newBoard(mode trainer.Mode) *board {
	b := &board{screens: s}
	b.course = trainer.NewRunner(s.env.Context, mode, b)
	b.entry = entry.New(s.env, b.course.Composer)
	b.entry.Shortcuts = shortcuts
	b.entry.Commands = append(b.entry.Commands, []compose.Command{
		{Word: "analyse", Does: "try moves with the computer's analysis, once it is finished or missed", Do: b.course.Analyse},
		{Word: "back", Does: "the same as previous", Do: b.course.Previous},
		{Word: "why", Does: "show the point of a finished puzzle", When: func() bool { return b.course.Point != "" },
			Otherwise: errors.New("first solve it, or ask for the solution"), Do: b.why},
		{Word: "flip", Does: "turn the board round", Do: compose.Just(func() { b.entry.Flipped = !b.entry.Flipped })},
		{Word: "help", Does: "this page", Do: compose.Just(func() { help.Show(s.env, b.course.Exercise().Title, b.help) })},
		{Word: "menu", Does: "leave the board", Do: compose.Just(s.env.Pop)},
		{Word: "quit", Does: "leave errant", Do: compose.Just(s.env.Quit)},
	}...)
	return b
}

// Init implements ui.Starter.
func (b *board) Init() tea.Cmd {
	b.failure = nil
	b.entry.Refuse(b.course.Next())
	return b.entry.Cmd()
}

// Close implements ui.Closer.
func (b *board) Close() { b.course.Close() }

// Update implements ui.Screen.
func (b *board) Update(msg tea.Msg) tea.Cmd {
	_, typed := msg.(tea.KeyMsg)
	_, pointed := msg.(tea.MouseMsg)
	switch {
	case msg == tea.Msg(tick(b.ticks)) && b.reel.playing:
		b.reel.at++
		return b.play()
	case msg == tea.Msg(second{}):
		b.timing = false
		b.entry.Refuse(b.course.Tick())
		return tea.Batch(b.entry.Cmd(), b.keepTime())
	case ui.Is(msg, ui.Back) && !b.entry.Busy():
		b.env.Pop()
	case b.failure != nil && ui.Is(msg, ui.Enter):
		return b.Init()
	case (typed || pointed) && (len(b.reel.frames) == 0 || b.steer(msg)):
	default:
		return b.entry.Update(msg)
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
	case !b.entry.Typing() && ui.Is(msg, ui.First):
		b.step(-len(b.reel.frames))
	case !b.entry.Typing() && ui.Is(msg, ui.Last):
		b.step(len(b.reel.frames))
	case ui.Wheel(msg) != 0:
		b.step(ui.Wheel(msg))
	case b.reel.playing && (clicked || ui.Is(msg, ui.Enter)):
		b.step(len(b.reel.frames))
	case key.Type == tea.KeyRunes && !b.entry.Typing() && !ui.Is(msg, help.Key):
		b.Resumed() // Whoever starts to type is ready to move.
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

// Began implements [trainer.FrontEnd].
func (b *board) Began(frame int) {
	b.entry.Flipped, b.verdict = b.course.Player == rules.Black, puzzles.Feedback{}
	b.reel = newReel(b.course.Frames, nil, frame)
	b.refresh()
	b.entry.Queue(b.keepTime())
	// A narrow panel has no room for the text. At start-up the size may be unknown.
	if e := b.course.Exercise(); e.Text != "" && b.env.Width > 0 && !b.roomy() {
		b.env.Tell(e.Heading, e.Text)
	}
}

// CannotBegin implements [trainer.FrontEnd].
func (b *board) CannotBegin(reason error) error {
	b.failure, b.reel = reason, reel{}
	return nil
}

// Answered implements [trainer.FrontEnd]. It plays what has just happened.
func (b *board) Answered(frame int, verdict puzzles.Feedback) {
	b.verdict, b.reel = verdict, newReel(b.course.Frames, verdict.Refutation, frame)
	b.entry.Queue(b.play())
}

// Explained implements [trainer.FrontEnd].
func (b *board) Explained() {
	if !b.roomy() {
		b.refresh()
	}
}

func (b *board) why() error {
	b.env.Tell("The point", b.course.Point)
	return nil
}

// keepTime has a running clock read again when its display is next due to change.
func (b *board) keepTime() tea.Cmd {
	timer, _ := b.course.Timer()
	if b.timing || !timer.Running {
		return nil
	}
	b.timing = true
	return tea.Tick(cmp.Or(timer.Left%time.Second, time.Second), func(time.Time) tea.Msg { return second{} })
}

// Resumed implements [trainer.FrontEnd].
func (b *board) Resumed() {
	b.reel = newReel(b.course.Frames, nil, len(b.course.Frames))
	if !b.verdict.Right || b.course.Loading() {
		b.verdict = puzzles.Feedback{}
	}
	b.refresh()
}

// Ended implements [trainer.FrontEnd].
func (b *board) Ended(next trainer.Destination) {
	b.env.Pop()
	_ = b.Visit(next) // It cannot fail.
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
	locked := b.course.Locked()
	if locked == nil && (b.reel.refuting || !b.reel.atEnd()) {
		locked = errors.New("this is not the position to answer in")
	}
	b.entry.SetView(b.reel.frame().View, locked)
	b.entry.Persistent = b.question()
}
