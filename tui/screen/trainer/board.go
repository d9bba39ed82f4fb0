package trainer

import (
	"cmp"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/trainer"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/help"
)

// framePause is how long each position is shown while a line plays by itself.
const framePause = 450 * time.Millisecond

// board is the screen on which puzzles, lessons and drills are played.
type board struct {
	screens
	runner *trainer.Runner
	entry  *entry.Entry

	playback         playback
	frameTicks       int // the number of the latest frameTickMsg; older ones are ignored
	clockTickPending bool
	feedback         puzzles.Feedback // on the latest answer
	setupErr         error            // why the exercise could not start
}

// frameTickMsg advances the playback by one frame.
type frameTickMsg int

// clockTickMsg says that a timed mode's clock should be read again.
type clockTickMsg struct{}

func (s screens) newBoard(mode trainer.Mode) *board {
	b := &board{screens: s}
	b.runner = trainer.NewRunner(s.env.Context, mode, b)
	b.entry = entry.New(s.env, b.runner.Composer)
	b.entry.Commands = append(b.entry.Commands, []compose.Command{
		{Word: "analyse", Help: "try moves with the computer's analysis, once it is finished or missed", Do: b.runner.Analyse},
		{Word: "back", Help: "the same as previous", Do: b.runner.Previous},
		{Word: "why", Help: "show the point of a finished puzzle", When: func() bool { return b.runner.Point != "" },
			Otherwise: errors.New("first solve it, or ask for the solution"), Do: b.showPoint},
		{Word: "flip", Help: "turn the board round", Do: compose.Just(func() { b.entry.Flipped = !b.entry.Flipped })},
		{Word: "help", Help: "this page", Do: compose.Just(func() { help.Show(s.env, b.runner.Exercise().Title, b.help) })},
		{Word: "menu", Help: "go to the menu", Do: compose.Just(s.env.Home)},
		{Word: "quit", Help: "leave errant", Do: compose.Just(s.env.Quit)},
	}...)
	return b
}

// Init implements ui.Starter.
func (b *board) Init() tea.Cmd {
	b.setupErr = nil
	b.entry.Refuse(b.runner.Next())
	return b.entry.Cmd()
}

// Close implements ui.Closer.
func (b *board) Close() { b.runner.Close() }

// WindowTitle implements ui.Titler.
func (b *board) WindowTitle() string {
	if len(b.playback.frames) == 0 {
		return b.runner.Exercise().Title
	}
	return b.runner.Exercise().Title + " · " + b.playback.frame().View.Variant().Title()
}

// Update implements ui.Screen.
func (b *board) Update(msg tea.Msg) tea.Cmd {
	switch {
	case msg == tea.Msg(frameTickMsg(b.frameTicks)) && b.playback.playing:
		b.playback.at++
		return b.playFrame()
	case msg == tea.Msg(clockTickMsg{}):
		b.clockTickPending = false
		b.entry.Refuse(b.runner.Tick())
		return tea.Batch(b.entry.Cmd(), b.nextClockTick())
	case ui.Is(msg, ui.Back) && !b.entry.Busy():
		b.env.Pop()
	case b.setupErr != nil && ui.Is(msg, ui.Enter):
		return b.Init()
	default:
		return b.handleInput(msg)
	}
	return nil
}

// handleInput offers a key or a mouse event to the playback, and then to the board
// and prompt. Until there is a board they are ignored.
func (b *board) handleInput(msg tea.Msg) tea.Cmd {
	switch msg.(type) {
	case tea.KeyMsg, tea.MouseMsg:
		if len(b.playback.frames) == 0 {
			return nil
		}
		if b.handlePlaybackInput(msg) {
			return nil
		}
	}
	return b.entry.Update(msg)
}

// handlePlaybackInput moves through the frames, and reports whether it used the message.
func (b *board) handlePlaybackInput(msg tea.Msg) bool {
	key, _ := msg.(tea.KeyMsg)
	_, _, clicked := ui.Click(msg)
	stepping := !b.playback.atEnd() && !b.entry.Typing()
	switch {
	case ui.Is(msg, ui.EarlierKey), stepping && ui.Is(msg, ui.Left):
		b.step(-1)
	case ui.Is(msg, ui.LaterKey), stepping && ui.Is(msg, ui.Right):
		b.step(1)
	case !b.entry.Typing() && ui.Is(msg, ui.First):
		b.step(-len(b.playback.frames))
	case !b.entry.Typing() && ui.Is(msg, ui.Last):
		b.step(len(b.playback.frames))
	case ui.Wheel(msg) != 0:
		b.step(ui.Wheel(msg))
	case b.playback.playing && (clicked || ui.Is(msg, ui.Enter)):
		b.step(len(b.playback.frames))
	case key.Type == tea.KeyRunes && !b.entry.Typing() && !ui.Is(msg, ui.HelpKey):
		b.Resumed() // Whoever starts to type is ready to move.
		return false
	default:
		return false
	}
	return true
}

func (b *board) step(by int) {
	b.playback.step(by)
	b.refresh()
}

// Began implements [trainer.FrontEnd].
func (b *board) Began(frame int) {
	b.entry.Flipped = b.runner.Player == rules.Black
	b.entry.ResetCursor()
	b.feedback = puzzles.Feedback{}
	if previous := b.runner.Exercise().Previous; previous.Right {
		b.entry.Say(compose.Good, previous.Text+".")
	} else if previous.Text != "" {
		b.entry.Say(compose.Error, previous.Text+".")
	}
	b.playback = newPlayback(b.runner.Frames, nil, frame)
	b.refresh()
	b.entry.Queue(b.nextClockTick())
	// A narrow panel has no room for the text. At start-up the size may be unknown.
	if e := b.runner.Exercise(); e.Text != "" && b.env.Width > 0 && !b.hasWidePanel() {
		b.env.Tell(e.Heading, e.Text)
	}
}

// CannotBegin implements [trainer.FrontEnd].
func (b *board) CannotBegin(reason error) error {
	b.setupErr = reason
	b.playback = playback{}
	return nil
}

// Answered implements [trainer.FrontEnd]. It plays what has just happened.
func (b *board) Answered(frame int, feedback puzzles.Feedback) {
	b.feedback = feedback
	b.playback = newPlayback(b.runner.Frames, feedback.Refutation, frame)
	b.entry.Queue(b.playFrame())
}

// Explained implements [trainer.FrontEnd].
func (b *board) Explained() {
	if !b.hasWidePanel() {
		b.refresh()
	}
}

// showPoint explains a finished puzzle's idea.
func (b *board) showPoint() error {
	b.env.Tell("The point", b.runner.Point)
	return nil
}

// nextClockTick returns a timer for the moment when a running clock will show another second.
func (b *board) nextClockTick() tea.Cmd {
	timer, _ := b.runner.Timer()
	if b.clockTickPending || !timer.Running {
		return nil
	}
	b.clockTickPending = true
	return tea.Tick(cmp.Or(timer.Left%time.Second, time.Second), func(time.Time) tea.Msg { return clockTickMsg{} })
}

// Resumed implements [trainer.FrontEnd].
func (b *board) Resumed() {
	b.playback = newPlayback(b.runner.Frames, nil, len(b.runner.Frames))
	if !b.feedback.Right || b.runner.Loading() {
		b.feedback = puzzles.Feedback{}
	}
	b.refresh()
}

// Ended implements [trainer.FrontEnd].
func (b *board) Ended(next trainer.Destination) {
	b.env.Pop()
	_ = b.Visit(next) // It cannot fail.
}

// playFrame shows the current frame, and returns the timer for the next one, if any.
func (b *board) playFrame() tea.Cmd {
	b.playback.playing = !b.playback.atEnd()
	b.refresh()
	if !b.playback.playing {
		return nil
	}
	b.frameTicks++
	next := frameTickMsg(b.frameTicks)
	return tea.Tick(framePause, func(time.Time) tea.Msg { return next })
}

// refresh gives the entry the position that is shown, whether a move may be made
// in it, and the buttons to show below it.
func (b *board) refresh() {
	if len(b.playback.frames) == 0 {
		return
	}
	locked := b.runner.Locked()
	if locked == nil && (b.playback.showsRefutation || !b.playback.atEnd()) {
		locked = errors.New("this is not the position to answer in")
	}
	b.entry.SetView(b.playback.frame().View, locked)
	b.entry.Persistent = b.question()
}
