// Package entry is the board and prompt through which a player works a
// [compose.Composer]. It turns keys and the mouse into typed lines, picked
// squares and answers, and draws what the composer says. The cursor, prompt and
// history can give a ghost away, so two players at one keyboard need one each.
package entry

import (
	"slices"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/rules"
	"errant/tui/ui"
)

// An Entry is one player's board and prompt.
type Entry struct {
	*compose.Composer
	// Flipped puts Black at the bottom.
	Flipped bool
	// Shortcuts are the keys of commands, by their words.
	Shortcuts map[string]key.Binding

	env          *ui.Env
	cursor       rules.Square
	cursorHidden bool // while the player types or uses the mouse
	prompt       prompt
	pointer      pointer
	drawn        boardOrder // for the pointer's board
	cmds         []tea.Cmd
}

// The messages that an entry sends itself.
type (
	// pressed is a click on a button or a command's word.
	pressed func() error
	// finished is the end of the composer's job.
	finished func() error
)

// New returns an entry for a composer.
func New(env *ui.Env, composer *compose.Composer) *Entry {
	composer.Letters = env.Letters
	return &Entry{Composer: composer, env: env, prompt: newPrompt(), cursor: rules.NoSquare}
}

// Lengthen lets the prompt take lines of so many characters. It clears the prompt.
func (e *Entry) Lengthen(characters int) { e.prompt.field = ui.NewField(characters) }

// Typing reports whether there is text in the prompt.
func (e *Entry) Typing() bool { return e.prompt.text() != "" }

// Busy reports whether there is anything for Esc to cancel.
func (e *Entry) Busy() bool { return e.Typing() || e.Begun() }

// Then adapts what returns a Bubble Tea command to a command or an answer.
func (e *Entry) Then(do func() tea.Cmd) func() error {
	return compose.Just(func() { e.cmds = append(e.cmds, do()) })
}

// Cmd runs the composer's job, if it has started one. Update does so by itself.
func (e *Entry) Cmd() tea.Cmd {
	cmds := e.cmds
	e.cmds = nil
	if job := e.TakeJob(); job != nil {
		cmds = append(cmds, func() tea.Msg { return finished(job()) })
	}
	return tea.Batch(cmds...)
}

// Update takes keys, clicks and the ends of jobs, and ignores other messages.
func (e *Entry) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case pressed:
		e.pointer.leave()
		e.Refuse(msg())
	case finished:
		e.Refuse(msg())
	case tea.MouseMsg:
		e.Refuse(e.mouse(msg))
	case tea.KeyMsg:
		e.Refuse(e.key(msg))
	}
	return e.Cmd()
}

func (e *Entry) key(k tea.KeyMsg) error {
	// A key that is also a character belongs to the text once there is some.
	if k.Type != tea.KeyRunes || !e.Typing() {
		name := k.String()
		for _, command := range e.Commands {
			if !slices.Contains(e.Shortcuts[command.Word].Keys(), name) {
				continue
			}
			if offered, ok := e.Command(command.Word); ok {
				return e.Run(offered, "")
			}
		}
	}
	switch {
	case ui.Is(k, ui.Back): // It undoes only one thing, since a broken arrow key arrives as Esc.
		if e.Hush(); !e.Typing() {
			e.Cancel()
		}
		e.prompt.clear()
		return nil
	case e.Typing() || !ui.Is(k, ui.Enter, ui.Next, ui.Previous, ui.Up, ui.Down, ui.Left, ui.Right):
		return e.typed(k)
	case e.focused() != nil:
		return e.steerQuestion(k)
	default:
		return e.steerCursor(k)
	}
}

// focused is the question that has the arrow keys. One that the player did not
// cause never takes them from a move being made.
func (e *Entry) focused() *compose.Question {
	if q := e.Asked(); q != nil && len(q.Answers) > 0 && (q == e.Question() || !e.Playable()) {
		return q
	}
	return nil
}

func (e *Entry) steerQuestion(k tea.KeyMsg) error {
	q := e.focused()
	n := len(q.Answers)
	switch {
	case q.Focus == compose.NoFocus:
		q.Focus = 0
	case ui.Is(k, ui.Enter):
		return e.Answer(q, q.Focus)
	case ui.Is(k, ui.Left, ui.Up, ui.Previous):
		q.Focus = (q.Focus + n - 1) % n
	default:
		q.Focus = (q.Focus + 1) % n
	}
	return nil
}
