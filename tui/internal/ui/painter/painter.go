// Package painter sends frames to a remote terminal. Bubble Tea's own renderer
// wakes for every frame of every program, changed or not; with hundreds of
// connections that is a fifth of the server's work, and half a frame of delay.
// This one sleeps until there is something to send.
package painter

import (
	"io"
	"strings"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// gather is how long a frame waits for a newer one, such as the rest of a burst of keys makes.
const gather = 8 * time.Millisecond

const (
	enter = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.SetModeBracketedPaste +
		ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr
	leave = ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste +
		ansi.ShowCursor + ansi.EraseEntireScreen + ansi.ResetModeAltScreenSaveCursor
)

// Painter is a model that shows another on the alternate screen, with the mouse
// on. Run it with tea.WithoutRenderer. The inner model's view must fit the window.
type Painter struct {
	inner  tea.Model
	out    io.Writer
	window window
	frames chan frame // holds only the newest
	done   sync.WaitGroup
}

// window is a terminal's width, and how often its size has changed.
type window struct{ width, resizes int }

type frame struct {
	window
	text string
}

// Start takes over the terminal, until Stop.
func Start(inner tea.Model, out io.Writer) *Painter {
	p := &Painter{inner: inner, out: out, frames: make(chan frame, 1)}
	p.done.Go(p.paint)
	return p
}

// Stop gives the terminal back. Call it once the program has ended.
func (p *Painter) Stop() {
	close(p.frames)
	p.done.Wait()
}

// Init implements tea.Model.
func (p *Painter) Init() tea.Cmd { return p.inner.Init() }

// Update implements tea.Model.
func (p *Painter) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	if size, ok := msg.(tea.WindowSizeMsg); ok {
		p.window = window{size.Width, p.window.resizes + 1}
	}
	p.inner, cmd = p.inner.Update(msg)
	return p, cmd
}

// View implements tea.Model. It never waits for the terminal.
func (p *Painter) View() string {
	select {
	case <-p.frames:
	default:
	}
	p.frames <- frame{p.window, p.inner.View()}
	return ""
}

func (p *Painter) paint() {
	p.write(enter)
	defer p.write(leave)
	var shown frame
	for next := range p.frames {
		time.Sleep(gather)
		select {
		case newer, ok := <-p.frames:
			if !ok {
				return
			}
			next = newer
		default:
		}
		p.write(changes(shown, next))
		shown = next
	}
}

func (p *Painter) write(s string) {
	if s != "" {
		_, _ = io.WriteString(p.out, s) // a lost connection ends the program by its context
	}
}

// changes returns what turns one frame into the next: the lines that differ.
func changes(shown, next frame) string {
	var out strings.Builder
	if shown.window != next.window {
		out.WriteString(ansi.EraseEntireScreen)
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
