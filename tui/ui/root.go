package ui

import (
	"fmt"
	"runtime/debug"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/terminal"
)

// The smallest window that every screen fits.
const (
	MinWidth  = 40
	MinHeight = 16
)

// Root is the Bubble Tea model: a stack of screens, of which the top is shown.
type Root struct {
	env    *Env
	router Router
	stack  []*layer
	keys   *terminal.KeyDecoder
	burst  burst
	frame  *Canvas
	lines  []string // as last asked for
	// blank hides the screen, and drops input, from the key that quits or suspends.
	blank bool
	crash *CrashError

	deduction deduction
}

type layer struct {
	screen Screen
	dialog *Dialog
	home   bool
}

// addressed is the result of a command, on its way to the screen that asked.
type addressed struct {
	to  *layer
	msg tea.Msg
}

// A CrashError is a panic in a screen or one of its commands. It ends the program
// in the ordinary way, so that the terminal is restored before it is reported.
type CrashError struct {
	Value any
	Stack []byte
}

func (c *CrashError) Error() string { return fmt.Sprintf("internal error: %v", c.Value) }

// NewRoot returns a model that starts on the first screen, or on the router's
// Home if that is nil. Close it when the program has ended.
func NewRoot(env *Env, router Router, first Screen) *Root {
	r := &Root{env: env, router: router, keys: terminal.NewKeyDecoder()}
	if first != nil {
		r.stack = []*layer{{screen: first}}
	}
	return r
}

// Top is the screen that is shown.
func (r *Root) Top() Screen { return r.top().screen }

// Crash is the panic that ended the program, if one did.
func (r *Root) Crash() *CrashError { return r.crash }

// Close closes every screen.
func (r *Root) Close() {
	for len(r.stack) > 0 {
		r.drop()
	}
}

// Init implements tea.Model.
func (r *Root) Init() (cmd tea.Cmd) {
	defer r.survive(&cmd)
	if len(r.stack) == 0 {
		return r.settle(r.home())
	}
	first := r.Top()
	r.stack = nil
	return r.settle(r.push(first))
}

// Update implements tea.Model.
func (r *Root) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	model = r
	defer r.survive(&cmd)
	if r.crash != nil || len(r.stack) == 0 {
		return r, r.quit()
	}
	held := len(r.burst.keys)
	cmd = r.settle(r.update(msg))
	if held > 0 && len(r.burst.keys) > held { // a frame for each word would slow a paste down
		return r, cmd
	}
	// Drawing here lets a panic in it end the program like any other.
	if r.draw(); r.frame != nil && len(r.stack) > 0 {
		cmd = tea.Batch(cmd, address(r.top(), r.deduction.follow(r.env.Context, r.frame.undeduced)))
	}
	return r, cmd
}

// View implements tea.Model.
func (r *Root) View() string { return strings.Join(r.Lines(), "\n") }

// Lines implements painter.Model.
func (r *Root) Lines() []string {
	if r.blank || r.frame == nil {
		return nil
	}
	r.lines = r.frame.lines(r.lines)
	return r.lines
}

func (r *Root) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case *CrashError:
		r.crash = msg
		return r.quit()
	case addressed:
		if !slices.Contains(r.stack, msg.to) {
			return nil
		}
		return r.send(msg.to, msg.msg)
	case tea.WindowSizeMsg:
		if msg.Width <= 0 || msg.Height <= 0 { // the terminal does not know
			msg.Width, msg.Height = 80, 24
		}
		r.env.Width, r.env.Height = msg.Width, msg.Height
		return r.broadcast(msg)
	case terminal.PictureSupport:
		r.env.Support = msg
		_ = r.env.Restyle() // a bad theme was reported at start-up
		return nil
	case tea.KeyMsg:
		var cmds []tea.Cmd
		for _, k := range r.keys.Decode(msg) {
			cmds = append(cmds, r.gather(k))
		}
		return tea.Batch(cmds...)
	case burstCheck:
		return r.checkBurst(msg)
	case PauseMsg:
		return r.release()
	case tea.MouseMsg:
		if msg.Action == tea.MouseActionPress {
			return tea.Batch(r.release(), r.mouse(msg))
		}
		return r.mouse(msg)
	case terminal.PasteTooLongMsg:
		r.top().dialog = Notice("Too long to paste", fmt.Sprintf("A paste may have up to %d MB. Save the text as a file, and open that.", terminal.MaxPaste>>20))
		return nil
	case terminal.PasteCutOffMsg:
		r.top().dialog = Notice("Paste cut off", "The end of the paste never arrived, so none of it was used. Paste it again.")
		return nil
	case tea.ResumeMsg:
		r.blank = false
	}
	return r.broadcast(msg)
}

func (r *Root) key(k tea.KeyMsg) tea.Cmd {
	switch {
	case k.Type == tea.KeyCtrlC:
		return r.quit()
	case k.Type == tea.KeyCtrlZ && r.env.CanSuspend && !r.blank:
		r.blank = true
		return tea.Batch(r.broadcast(SuspendMsg{}), tea.Suspend)
	}
	return r.input(k)
}

func (r *Root) mouse(m tea.MouseMsg) tea.Cmd {
	if x, y, ok := Click(m); ok && r.frame != nil {
		if msg, ok := r.frame.clicked(x, y); ok {
			return r.input(msg)
		}
	}
	return r.input(m)
}

// input gives a key or click to the top screen, or to the dialog over it.
func (r *Root) input(msg tea.Msg) tea.Cmd {
	if r.blank || r.tooSmall() {
		return nil
	}
	top := r.top()
	if top.dialog == nil {
		return r.send(top, msg)
	}
	cmd, done := top.dialog.Update(msg)
	if done {
		top.dialog = nil
	}
	return address(top, cmd)
}

func (r *Root) send(to *layer, msg tea.Msg) tea.Cmd { return address(to, to.screen.Update(msg)) }

func (r *Root) broadcast(msg tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for _, l := range r.stack {
		cmds = append(cmds, r.send(l, msg))
	}
	return tea.Batch(cmds...)
}

// address marks a command's result for a screen, and turns its panic into one.
func address(to *layer, cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (result tea.Msg) {
		defer func() {
			if value := recover(); value != nil {
				result = &CrashError{value, debug.Stack()}
			}
		}()
		switch msg := cmd().(type) {
		case nil:
			return nil
		case tea.BatchMsg:
			batch := make(tea.BatchMsg, len(msg))
			for i, part := range msg {
				batch[i] = address(to, part)
			}
			return batch
		default:
			return addressed{to, msg}
		}
	}
}

func (r *Root) survive(cmd *tea.Cmd) {
	if value := recover(); value != nil {
		r.crash = &CrashError{value, debug.Stack()}
		*cmd = r.quit()
	}
}

func (r *Root) tooSmall() bool {
	return r.env.Width > 0 && (r.env.Width < MinWidth || r.env.Height < MinHeight)
}

func (r *Root) draw() {
	if r.blank || r.env.Width == 0 {
		return
	}
	if r.frame == nil {
		r.frame = &Canvas{}
	}
	c := r.frame
	c.reset(r.env.Display)
	if r.tooSmall() {
		lines := Wrap(fmt.Sprintf("Window too small: errant needs %dx%d, and this is %dx%d.",
			MinWidth, MinHeight, r.env.Width, r.env.Height), r.env.Width)
		c.Centred(c.bounds.Centre(r.env.Width, len(lines)), lines...)
		return
	}
	r.Top().Draw(c)
	if dialog := r.top().dialog; dialog != nil {
		dialog.Draw(c, c.bounds)
	}
}
