// Package terminal runs a Bubble Tea model on a local or remote terminal, and
// holds the workarounds that Bubble Tea v1 needs. It draws the text and the
// pictures (Kitty's protocol or Sixel), asks the terminal which of those it
// supports, and repairs the input.
//
// It replaces Bubble Tea's renderer, which rewrites whole lines even through a
// picture. That renderer also wakes up for every frame whether or not anything
// changed, which is a fifth of the work of a server with hundreds of connections.
package terminal

import (
	"context"
	"io"
	"os"
	"runtime"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/creack/pty"
)

// A Model is a Bubble Tea model that can also have pictures. Its view must fit
// the window. It receives a [PictureSupport] whenever more is known about the terminal.
type Model interface {
	tea.Model
	// Lines returns the view row by row. The slice must not change afterwards.
	Lines() []Line
	// Pictures returns the pictures that go with those lines.
	Pictures() PictureLayer
	// Window returns the title and the latest alert.
	Window() Window
}

// Terminal is where a model is shown.
type Terminal struct {
	Input   io.Reader
	Output  io.Writer
	Environ []string
	// Messages replaces the resize signal for a remote terminal. It carries each
	// tea.WindowSizeMsg, preceded by the [CellSize] if that is known.
	Messages <-chan any
}

// Run shows a model on the alternate screen, with the mouse on, until it quits or ctx ends.
func Run(ctx context.Context, model Model, t Terminal) error {
	a := &adapter{model: model, input: &inputFilter{source: t.Input}, support: supportFromEnviron(t.Environ)}
	a.localOutput, _ = t.Output.(*os.File)
	localInput, _ := t.Input.(*os.File)

	options := []tea.ProgramOption{tea.WithContext(ctx), tea.WithFilter(a.intercept)}
	if a.localOutput != nil && localInput != nil {
		// Bubble Tea sets raw mode and follows the window's size only if it has a
		// renderer. So it keeps one, which runs slowly and whose output is discarded.
		options = append(options,
			tea.WithInput(filteredFile{File: localInput, filter: a.input}),
			tea.WithOutput(discardingFile{a.localOutput}), tea.WithFPS(1), tea.WithMouseCellMotion())
	} else {
		// With a signal handler, one connection would swallow the server's signals.
		options = append(options, tea.WithInput(a.input), tea.WithoutRenderer(), tea.WithoutSignalHandler())
	}
	program := tea.NewProgram(a, options...)
	a.input.send = program.Send
	a.painter = newPainter(t.Output, &a.input.queries, program.Quit)
	go forward(ctx, t.Messages, program)

	_, err := program.Run()
	a.painter.stop()
	if a.painter.crash != nil {
		return a.painter.crash
	}
	return err
}

// discardingFile is a terminal that can be measured and configured, but that
// discards what is written to it.
type discardingFile struct{ file *os.File }

func (d discardingFile) Fd() uintptr               { return d.file.Fd() }
func (discardingFile) Read([]byte) (int, error)    { return 0, io.EOF }
func (discardingFile) Write(p []byte) (int, error) { return len(p), nil }
func (discardingFile) Close() error                { return nil }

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

// An adapter is the model that Bubble Tea runs. It wraps the real model, gives
// its frames to the painter, and finds out what the terminal supports.
type adapter struct {
	model       Model
	input       *inputFilter
	painter     *painter
	localOutput *os.File // nil for a remote terminal

	support         PictureSupport // what is known so far
	reportedSupport PictureSupport // what the model was last told
	identityAsked   bool
	kittyAsked      bool
	// repliesWithCellSize is true once a reply has given the cell size. Replies are
	// more exact than dividing the window's size, which may include a border.
	repliesWithCellSize bool

	width, resizes, focuses int // as in Frame
}

func (a *adapter) Init() tea.Cmd {
	a.painter.start()
	return a.model.Init()
}

// intercept sees each message before Bubble Tea does. It restores the screen
// before Bubble Tea leaves raw mode, and takes the screen again after a suspend.
func (a *adapter) intercept(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case tea.InterruptMsg:
		return a.intercept(a, tea.QuitMsg{})
	case tea.QuitMsg, tea.SuspendMsg:
		a.painter.stop()
		if delayed := a.input.queries.delayUntilAnswered(msg); delayed != nil {
			return tea.BatchMsg{delayed}
		}
	case tea.ResumeMsg:
		a.painter.start()
	case tea.KeyMsg:
		return a.input.pastes.replacePlaceholder(msg)
	}
	return msg
}

func (a *adapter) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case reply:
		return a, a.handleReply(msg)
	case CellSize:
		a.estimateCellSize(msg)
		return a, nil
	case tea.FocusMsg:
		a.focuses++
	case tea.WindowSizeMsg:
		a.resize(msg.Width)
		supportCmd := a.reportSupport()
		return a, tea.Batch(supportCmd, a.updateModel(msg))
	}
	return a, a.updateModel(msg)
}

func (a *adapter) updateModel(msg tea.Msg) tea.Cmd {
	_, cmd := a.model.Update(msg)
	return cmd
}

// handleReply records a reply. When a query is fully answered, it sends the
// query for Kitty's protocol if that is still due, and otherwise tells the model.
func (a *adapter) handleReply(r reply) tea.Cmd {
	a.support.learn(r)
	if r.cellSize() != (CellSize{}) {
		a.repliesWithCellSize = true
	}
	if !r.endsQuery() {
		return nil
	}
	if a.identityAsked && !a.kittyAsked && a.support.Possible && !a.support.Kitty {
		a.kittyAsked = a.painter.sendQuery(kittyQuery)
		if a.kittyAsked {
			return nil
		}
	}
	return a.reportSupport()
}

// reportSupport tells the model what is known about the terminal, if that has changed.
func (a *adapter) reportSupport() tea.Cmd {
	if a.reportedSupport == a.support {
		return nil
	}
	a.reportedSupport = a.support
	return a.updateModel(a.support)
}

// resize measures the cell again, because a change of font also arrives as a resize.
func (a *adapter) resize(width int) {
	a.width = width
	a.resizes++
	if a.repliesWithCellSize && a.model.Pictures().Wanted {
		a.painter.sendQuery(CellSizeQuery)
	}
	if a.localOutput == nil {
		return
	}
	if size, err := pty.GetsizeFull(a.localOutput); err == nil {
		a.estimateCellSize(CellSizeOf(int(size.Cols), int(size.Rows), int(size.X), int(size.Y)))
	}
}

// estimateCellSize takes a size computed from the window, unless replies give a better one.
func (a *adapter) estimateCellSize(cell CellSize) {
	if !a.repliesWithCellSize {
		a.support.Cell = cell
	}
}

// View gives the model's frame to the painter, and nothing to Bubble Tea.
func (a *adapter) View() string {
	pictures := a.model.Pictures()
	// Bubble Tea reads a Windows console directly, so no reply would reach the input filter.
	canReadReplies := a.localOutput == nil || runtime.GOOS != "windows"
	if pictures.Wanted && canReadReplies && !a.identityAsked {
		a.identityAsked = a.painter.sendQuery(identityQuery)
	}
	a.painter.setFrame(Frame{
		Width: a.width, Resizes: a.resizes, Focuses: a.focuses,
		Lines: a.model.Lines(), Pictures: pictures, Window: a.model.Window(),
	})
	return ""
}
