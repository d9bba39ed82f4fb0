package ui

import (
	"fmt"
	"runtime/debug"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/terminal"
)

// The smallest window that every screen fits.
const (
	MinWidth  = 40
	MinHeight = 16
)

// Root is the program's Bubble Tea model: a stack of screens, of which the top one is shown.
type Root struct {
	env    *Env
	router Router
	stack  []*stackEntry

	keys       *terminal.KeyDecoder
	burst      terminal.BurstBuffer
	tracker    trackerJob
	frameTimer frameTimer

	frame *Canvas
	title string
	lines []terminal.Line // the result of the last call to Lines
	// hidden is true from the key that quits or suspends. Nothing is shown, since
	// the terminal may keep the last frame, and input is dropped.
	hidden bool
	crash  *CrashError
}

// TypingPausedMsg releases at once any keys that are held as a possible paste.
// Tests send it instead of waiting for the timer.
type TypingPausedMsg struct{}

// resultMsg carries the result of a command to the screen that returned the command.
type resultMsg struct {
	to  *stackEntry
	msg tea.Msg
}

// A CrashError is a panic in a screen or one of its commands. The program then
// quits normally, so that the terminal is restored before the panic is reported.
type CrashError struct {
	Value any
	Stack []byte
}

func (c *CrashError) Error() string { return fmt.Sprintf("internal error: %v", c.Value) }

// NewRoot returns a model that starts on the first screen, or on the router's
// Home if first is nil. Close it when the program has ended.
func NewRoot(env *Env, router Router, first Screen) *Root {
	r := &Root{env: env, router: router, keys: terminal.NewKeyDecoder()}
	if first != nil {
		r.stack = []*stackEntry{{screen: first}}
	}
	return r
}

// Top returns the screen that is shown.
func (r *Root) Top() Screen { return r.top().screen }

// Crash returns the panic that ended the program, or nil.
func (r *Root) Crash() *CrashError { return r.crash }

// Close closes every screen.
func (r *Root) Close() {
	r.frameTimer.background.Cancel()
	for len(r.stack) > 0 {
		r.closeTop()
	}
}

// Init implements tea.Model.
func (r *Root) Init() (cmd tea.Cmd) {
	defer r.quitOnPanic(&cmd)
	if len(r.stack) == 0 {
		return r.navigate(r.goHome())
	}
	// Push the first screen again, which runs its Init.
	first := r.Top()
	r.stack = nil
	return r.navigate(r.push(first))
}

// Update implements tea.Model. It also draws the frame, so that a panic while
// drawing is caught like any other.
func (r *Root) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	model = r // This is the result after a panic too.
	defer r.quitOnPanic(&cmd)
	if r.crash != nil || len(r.stack) == 0 {
		return r, r.quit()
	}
	r.env.attention.observe(msg)
	heldKeys := r.burst.Len()
	cmd = r.navigate(r.handle(msg))
	if heldKeys > 0 && r.burst.Len() > heldKeys {
		return r, cmd // Drawing after every word would slow down a paste.
	}
	r.draw()
	if r.frame != nil && len(r.stack) > 0 {
		trackerCmd := r.tracker.switchTo(r.env, r.frame.missingTracker)
		cmd = tea.Batch(cmd, addressResult(r.top(), trackerCmd))
		if !r.hidden {
			cmd = tea.Batch(cmd, r.frameTimer.start(r.env, r.frame.nextFrameIn))
		}
	}
	return r, cmd
}

// View implements tea.Model.
func (r *Root) View() string { return joinLines(r.Lines()) }

// Lines implements terminal.Model.
func (r *Root) Lines() []terminal.Line {
	if r.hidden || r.frame == nil {
		return nil
	}
	r.lines = r.frame.render(r.lines)
	return r.lines
}

// Pictures implements terminal.Model.
func (r *Root) Pictures() terminal.PictureLayer {
	layer := terminal.PictureLayer{Wanted: r.env.WantsPictures, Mode: r.env.PictureMode}
	if !r.hidden && r.frame != nil {
		layer.Tiles = r.frame.visibleTiles()
	}
	return layer
}

// PasteRule returns the rule by which fast typing is now taken for a paste.
func (r *Root) PasteRule() terminal.PasteRule {
	if r.top().dialog != nil {
		return terminal.PasteIfSeveralKeys // The letters y and n would answer it.
	}
	if screen, ok := r.Top().(PasteCollector); ok {
		return screen.PasteRule()
	}
	return terminal.NeverPaste
}

// handle acts on a message, or passes it to the screens that should get it.
func (r *Root) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case *CrashError:
		r.crash = msg
		return r.quit()
	case resultMsg:
		if !slices.Contains(r.stack, msg.to) {
			return nil
		}
		return r.send(msg.to, msg.msg)
	case FrameMsg:
		if !r.frameTimer.advance(r.env, msg) {
			return nil
		}
		return r.send(r.top(), msg)
	case tea.WindowSizeMsg:
		if msg.Width <= 0 || msg.Height <= 0 { // The terminal does not know its size.
			msg = tea.WindowSizeMsg{Width: 80, Height: 24}
		}
		r.env.Width, r.env.Height = msg.Width, msg.Height
		return r.broadcast(msg)
	case terminal.PictureSupport:
		r.env.Support = msg
		_ = r.env.Restyle() // A bad theme was reported at start-up.
		return nil
	case tea.KeyMsg:
		var cmds []tea.Cmd
		for _, key := range r.keys.Decode(msg) {
			ready, timer := r.burst.Add(key, r.PasteRule())
			cmds = append(cmds, timer, r.handleKeys(ready))
		}
		return tea.Batch(cmds...)
	case terminal.BurstTimerMsg:
		ready, timer := r.burst.OnTimer(msg)
		return tea.Batch(timer, r.handleKeys(ready))
	case TypingPausedMsg:
		return r.handleKeys(r.burst.Flush())
	case tea.MouseMsg:
		var keysCmd tea.Cmd
		if msg.Action == tea.MouseActionPress { // Keys typed before a click come first.
			keysCmd = r.handleKeys(r.burst.Flush())
		}
		return tea.Batch(keysCmd, r.handleMouse(msg))
	case terminal.PasteTooLongMsg:
		const megabyte = 1 << 20
		r.top().dialog = Notice("Too long to paste",
			fmt.Sprintf("A paste may have up to %d MB. Save the text as a file, and open that.", terminal.MaxPaste/megabyte))
		return nil
	case terminal.PasteCutOffMsg:
		r.top().dialog = Notice("Paste cut off", "The end of the paste never arrived, so none of it was used. Paste it again.")
		return nil
	case tea.FocusMsg, tea.BlurMsg:
		return nil
	case tea.ResumeMsg:
		r.hidden = false
	}
	return r.broadcast(msg)
}

// handleKeys navigates after each key, so that the next key reaches the right screen.
func (r *Root) handleKeys(keys []tea.KeyMsg) tea.Cmd {
	var cmds []tea.Cmd
	for _, key := range keys {
		cmds = append(cmds, r.navigate(r.handleKey(key)))
	}
	return tea.Batch(cmds...)
}

func (r *Root) handleKey(key tea.KeyMsg) tea.Cmd {
	switch {
	case Is(key, InterruptKey):
		return r.quit()
	case Is(key, SuspendKey) && r.env.CanSuspend && !r.hidden:
		r.hidden = true
		return tea.Batch(r.broadcast(SuspendMsg{}), tea.Suspend)
	}
	return r.sendInput(key)
}

func (r *Root) handleMouse(mouse tea.MouseMsg) tea.Cmd {
	if x, y, ok := Click(mouse); ok && r.frame != nil {
		if msg, ok := r.frame.clickMessage(x, y); ok {
			return r.sendInput(msg)
		}
	}
	return r.sendInput(mouse)
}

// sendInput gives a key or a click to the top screen, or to the dialog over it.
func (r *Root) sendInput(msg tea.Msg) tea.Cmd {
	if r.hidden || r.windowTooSmall() {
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
	return addressResult(top, cmd)
}

func (r *Root) send(to *stackEntry, msg tea.Msg) tea.Cmd {
	return addressResult(to, to.screen.Update(msg))
}

func (r *Root) broadcast(msg tea.Msg) tea.Cmd {
	var cmds []tea.Cmd
	for _, entry := range r.stack {
		cmds = append(cmds, r.send(entry, msg))
	}
	return tea.Batch(cmds...)
}

// addressResult wraps a command so that its result goes to one screen, and so
// that a panic in it becomes a CrashError.
func addressResult(to *stackEntry, cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (result tea.Msg) {
		defer func() {
			if value := recover(); value != nil {
				result = &CrashError{Value: value, Stack: debug.Stack()}
			}
		}()
		switch msg := cmd().(type) {
		case nil:
			return nil
		case tea.BatchMsg:
			batch := make(tea.BatchMsg, len(msg))
			for i, part := range msg {
				batch[i] = addressResult(to, part)
			}
			return batch
		default:
			return resultMsg{to: to, msg: msg}
		}
	}
}

// quitOnPanic must be deferred. After a panic it replaces the caller's command with Quit.
func (r *Root) quitOnPanic(cmd *tea.Cmd) {
	if value := recover(); value != nil {
		r.crash = &CrashError{Value: value, Stack: debug.Stack()}
		*cmd = r.quit()
	}
}

func (r *Root) windowTooSmall() bool {
	sizeKnown := r.env.Width > 0
	return sizeKnown && (r.env.Width < MinWidth || r.env.Height < MinHeight)
}

func (r *Root) draw() {
	if r.hidden || r.env.Width == 0 {
		return
	}
	r.title = r.windowTitle()
	if r.frame == nil {
		r.frame = &Canvas{}
	}
	c := r.frame
	c.reset(r.env.Display)
	if r.windowTooSmall() {
		message := fmt.Sprintf("Window too small: errant needs %dx%d, and this is %dx%d.", MinWidth, MinHeight, r.env.Width, r.env.Height)
		lines := Wrap(message, r.env.Width)
		c.Centred(c.bounds.Centre(r.env.Width, len(lines)), lines...)
		return
	}
	r.Top().Draw(c)
	if dialog := r.top().dialog; dialog != nil {
		dialog.Draw(c, c.bounds)
	}
}
