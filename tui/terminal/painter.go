// Package terminal owns the screen of a terminal, local or remote: its text, its
// pictures, and the questions that find out whether it shows any.
//
// Bubble Tea's own renderer rewrites whole lines, through any picture. It also
// wakes for every frame, changed or not: with hundreds of connections that is a
// fifth of the server's work. This one sleeps until there is something to send.
package terminal

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/creack/pty"

	"errant/tui/terminal/graphics"
)

// gather is how long a frame waits for a newer one, such as the rest of a burst of keys makes.
const gather = 8 * time.Millisecond

const (
	enter = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.SetModeBracketedPaste +
		ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	leave = ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste +
		ansi.ResetModeFocusEvent + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

// A Model is shown by a painter. Its view must fit the window. It is sent a
// graphics.Support whenever more is known of the terminal.
type Model interface {
	tea.Model
	// Lines is View by the row, and must not change once returned. Pictures goes with it.
	Lines() []string
	Pictures() graphics.Layer
}

// Terminal is where a model is shown.
type Terminal struct {
	Input   io.Reader
	Output  io.Writer
	Environ []string
	// Messages stands in for a remote terminal's signals: it brings each size of
	// the window, and before it any graphics.CellSize.
	Messages <-chan any
}

// Run shows a model on the alternate screen, with the mouse on, until it quits or ctx ends.
func Run(ctx context.Context, model Model, t Terminal) error {
	p := &painter{inner: model, out: t.Output, support: graphics.Guess(t.Environ), frames: make(chan Frame, 1)}
	pastes := &pasteReader{keyboard: t.Input}
	p.listener.keyboard = pastes
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithFilter(p.filter)}
	keyboard, _ := t.Input.(*os.File)
	if p.file, _ = t.Output.(*os.File); p.file != nil && keyboard != nil {
		// Only with a renderer does Bubble Tea make a terminal raw and follow its size.
		options = append(options, tea.WithInput(listeningFile{keyboard, &p.listener}),
			tea.WithOutput(muted{p.file}), tea.WithFPS(1), tea.WithMouseCellMotion())
	} else {
		// The server's signals are its own, not those of whichever client asked first.
		options = append(options, tea.WithInput(&p.listener), tea.WithoutRenderer(), tea.WithoutSignalHandler())
	}
	p.program = tea.NewProgram(p, options...)
	pastes.send, p.listener.send = p.program.Send, p.program.Send
	go forward(ctx, t.Messages, p.program)
	_, err := p.program.Run()
	p.leave()
	return cmp.Or(p.crash, err)
}

// muted is a terminal that can be measured and set up, but not written to.
type muted struct{ file *os.File }

func (m muted) Fd() uintptr               { return m.file.Fd() }
func (muted) Read([]byte) (int, error)    { return 0, io.EOF }
func (muted) Write(p []byte) (int, error) { return len(p), nil }
func (muted) Close() error                { return nil }

func forward(ctx context.Context, messages <-chan any, program *tea.Program) {
	for {
		select {
		case msg := <-messages:
			program.Send(msg)
		case <-ctx.Done():
			return
		}
	}
}

// painter is the model that Bubble Tea runs. It hands the inner model's frames
// to a goroutine, so that neither a picture nor a slow terminal holds up a key.
type painter struct {
	inner    Model
	program  *tea.Program
	out      io.Writer
	file     *os.File // nil for a remote terminal
	listener listener

	support, told           graphics.Support // what is known, and what the inner model knows
	asked                   bool
	tellsCell               bool // in an answer, which is more exact than the size of the window
	width, resizes, focuses int

	frames    chan Frame  // holds only the newest
	questions chan string // nil while the terminal is not ours
	stop      func()
	crash     error
}

func (p *painter) Init() tea.Cmd {
	p.enter()
	return p.inner.Init()
}

// filter gives the screen back before Bubble Tea gives back the keyboard.
func (p *painter) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.InterruptMsg:
		return p.filter(p, tea.QuitMsg{})
	case tea.QuitMsg, tea.SuspendMsg:
		p.leave()
		if later := p.listener.await(msg); later != nil {
			return tea.BatchMsg{later}
		}
	case tea.ResumeMsg:
		p.enter()
	}
	return msg
}

func (p *painter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case graphics.Answer:
		p.support.Hear(msg)
		p.tellsCell = p.tellsCell || msg.Cell() != graphics.CellSize{}
		if msg.IsLast() {
			return p, p.tell()
		}
		return p, nil
	case graphics.CellSize:
		p.measure(msg)
		return p, nil
	case tea.FocusMsg:
		p.focuses++
	case tea.WindowSizeMsg:
		p.resize(msg.Width)
		return p, tea.Batch(p.tell(), p.pass(msg))
	}
	return p, p.pass(msg)
}

func (p *painter) pass(msg tea.Msg) tea.Cmd {
	_, cmd := p.inner.Update(msg)
	return cmd
}

func (p *painter) tell() tea.Cmd {
	if p.told == p.support {
		return nil
	}
	p.told = p.support
	return p.pass(p.support)
}

func (p *painter) resize(width int) {
	p.width, p.resizes = width, p.resizes+1
	if p.tellsCell && p.inner.Pictures().Wanted {
		p.ask(graphics.AskCell)
	}
	if p.file == nil {
		return
	}
	if size, err := pty.GetsizeFull(p.file); err == nil {
		p.measure(graphics.CellOf(int(size.Cols), int(size.Rows), int(size.X), int(size.Y)))
	}
}

func (p *painter) measure(cell graphics.CellSize) {
	if !p.tellsCell {
		p.support.Cell = cell
	}
}

// ask has the terminal asked before the next frame, unless a question is waiting already.
func (p *painter) ask(questions string) bool {
	select {
	case p.questions <- questions:
		return true
	default:
		return false
	}
}

func (p *painter) View() string {
	pictures := p.inner.Pictures()
	// Bubble Tea reads a Windows console's keys past the listener.
	if canListen := p.file == nil || runtime.GOOS != "windows"; pictures.Wanted && canListen && !p.asked {
		p.asked = p.ask(graphics.AskAll)
	}
	select {
	case <-p.frames:
	default:
	}
	p.frames <- Frame{p.width, p.resizes, p.focuses, p.inner.Lines(), pictures}
	return ""
}

func (p *painter) enter() {
	ctx, cancel := context.WithCancel(context.Background())
	questions := make(chan string, 1)
	var painting sync.WaitGroup
	painting.Go(func() { p.paint(ctx, questions) })
	p.questions, p.stop = questions, func() {
		cancel()
		painting.Wait()
	}
}

func (p *painter) leave() {
	if p.questions != nil {
		p.stop()
		p.questions = nil
	}
}

func (p *painter) paint(ctx context.Context, questions <-chan string) {
	var screen Screen
	p.write(enter)
	defer func() {
		if value := recover(); value != nil {
			p.crash = fmt.Errorf("internal error: %v\n\n%s", value, debug.Stack())
			go p.program.Quit()
		}
		p.write(screen.Clear() + leave)
	}()
	var next Frame
	var due <-chan time.Time
	gathering := time.NewTimer(gather)
	for first := true; ; {
		select {
		case <-ctx.Done():
			return
		case asking := <-questions:
			p.listener.expect()
			p.write(asking + screen.Clear())
		case next = <-p.frames:
		case <-due:
			due = nil
			if first { // its text does not wait for its pictures to be drawn
				first = false
				p.show(&screen, Frame{next.Width, next.Resizes, next.Focuses, next.Lines, graphics.Layer{Mode: next.Pictures.Mode}})
			}
			p.show(&screen, next)
			continue
		}
		if due == nil {
			gathering.Reset(gather)
			due = gathering.C
		}
	}
}

// buffers are shared, since few of a server's terminals are written to at any moment.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// show has the terminal change to a frame all at once.
func (p *painter) show(screen *Screen, next Frame) {
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	out.WriteString(ansi.SetModeSynchronizedOutput)
	if screen.writeChange(out, next); out.Len() > len(ansi.SetModeSynchronizedOutput) {
		out.WriteString(ansi.ResetModeSynchronizedOutput)
		_, _ = out.WriteTo(p.out) // as in write
	}
}

func (p *painter) write(s string) {
	_, _ = io.WriteString(p.out, s) // a lost terminal ends the program by its context, or by a signal
}
