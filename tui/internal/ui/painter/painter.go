// Package painter owns the screen of a terminal, local or remote. Bubble Tea's
// own renderer wakes for every frame, changed or not: with hundreds of
// connections that is a fifth of the server's work, and half a frame of delay.
// This one sleeps until there is something to send.
package painter

import (
	"context"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// gather is how long a frame waits for a newer one, such as the rest of a burst of keys makes.
const gather = 8 * time.Millisecond

const (
	// Erasing the entire screen could push the board into scrollback.
	wipe  = ansi.CursorHomePosition + ansi.EraseScreenBelow
	enter = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.SetModeBracketedPaste +
		ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	leave = ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste +
		ansi.ShowCursor + wipe + ansi.ResetModeAltScreenSaveCursor
)

// Terminal is where a model is shown.
type Terminal struct {
	Input  io.Reader
	Output io.Writer
	// Messages stands in for a remote terminal's signals: it brings each size of the window.
	Messages <-chan any
}

// Run shows a model on the alternate screen, with the mouse on, until it quits
// or ctx ends. The model's view must fit the window.
func Run(ctx context.Context, model tea.Model, t Terminal) error {
	p := &painter{inner: model, out: t.Output, frames: make(chan frame, 1)}
	defer p.leave()
	pastes := &pasteReader{keyboard: t.Input}
	input := io.Reader(pastes)
	if file, isLocal := t.Input.(*os.File); isLocal {
		input = pasteFile{file, pastes}
	}
	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithInput(input), tea.WithFilter(p.filter)}
	if file, isLocal := t.Output.(*os.File); isLocal {
		// Only with a renderer does Bubble Tea make a terminal raw and follow its size.
		options = append(options, tea.WithOutput(muted{file}), tea.WithFPS(1), tea.WithMouseCellMotion())
	} else {
		// The server's signals are its own, not those of whichever client asked first.
		options = append(options, tea.WithoutRenderer(), tea.WithoutSignalHandler())
	}
	program := tea.NewProgram(p, options...)
	pastes.send = program.Send
	go forward(ctx, t.Messages, program)
	_, err := program.Run()
	return err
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

// painter is the model that Bubble Tea runs. It hands the inner model's views
// to a goroutine, so that a slow terminal never holds up a key.
type painter struct {
	inner  tea.Model
	out    io.Writer
	window window
	frames chan frame // holds only the newest
	stop   func()     // nil while the terminal is not ours
}

func (p *painter) Init() tea.Cmd {
	p.enter()
	return p.inner.Init()
}

// filter gives the screen back before Bubble Tea gives back the keyboard.
func (p *painter) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.QuitMsg, tea.InterruptMsg:
		p.leave()
		return tea.QuitMsg{}
	case tea.SuspendMsg:
		p.leave()
	case tea.ResumeMsg:
		p.enter()
	}
	return msg
}

func (p *painter) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		p.window = window{size.Width, p.window.resizes + 1}
	}
	p.inner, cmd = p.inner.Update(msg)
	return p, cmd
}

func (p *painter) View() string {
	select {
	case <-p.frames:
	default:
	}
	p.frames <- frame{p.window, p.inner.View()}
	return ""
}

func (p *painter) enter() {
	ctx, cancel := context.WithCancel(context.Background())
	var painting sync.WaitGroup
	painting.Go(func() { p.paint(ctx) })
	p.stop = func() {
		cancel()
		painting.Wait()
	}
}

func (p *painter) leave() {
	if p.stop != nil {
		p.stop()
		p.stop = nil
	}
}

func (p *painter) paint(ctx context.Context) {
	p.write(enter)
	defer p.write(leave)
	for shown := (frame{}); ; {
		var next frame
		select {
		case next = <-p.frames:
		case <-ctx.Done():
			return
		}
		time.Sleep(gather)
		select {
		case next = <-p.frames:
		default:
		}
		p.write(changes(shown, next))
		shown = next
	}
}

func (p *painter) write(s string) {
	if s != "" {
		_, _ = io.WriteString(p.out, s) // a lost terminal ends the program by its context, or by a signal
	}
}

// window is a terminal's width, and how often its size has changed.
type window struct{ width, resizes int }

type frame struct {
	window
	text string
}

// changes returns what turns one frame into the next: the lines that differ.
func changes(shown, next frame) string {
	var out strings.Builder
	if shown.window != next.window {
		out.WriteString(wipe)
		shown.text = ""
	}
	old, lines := shown.text, next.text
	for row := 1; old != "" || lines != ""; row++ {
		var before, line string
		before, old, _ = strings.Cut(old, "\n")
		line, lines, _ = strings.Cut(lines, "\n")
		if line == before {
			continue
		}
		out.WriteString(ansi.CursorPosition(1, row))
		out.WriteString(line)
		// After a full line the cursor is on its last cell, which would be erased.
		if next.width <= 0 || ansi.StringWidth(line) < next.width {
			out.WriteString(ansi.EraseLineRight)
		}
	}
	return out.String()
}
