// Package entry is the board and the prompt where a player enters moves and
// commands for a [compose.Composer].
// It turns keys and the mouse into typed lines, picked
// squares and answers, and draws what the composer says. The cursor, prompt and
// history can give a ghost away, so two players at one keyboard need one each.
package entry

import (
	"context"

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

	env          *ui.Env
	cursor       rules.Square
	cursorHidden bool // while the player types or uses the mouse
	prompt       prompt
	pointer      pointer
	animation    *animation
	drawn        boardKey // what pointer.board was drawn from
	cmds         []tea.Cmd
	background   ui.Background
}

// The messages that an entry sends itself.
type (
	// clickMsg is the action of a button or a command that was clicked.
	clickMsg func() error
	// jobDoneMsg applies the result of the composer's background job.
	jobDoneMsg func() error
)

// New returns an entry for a composer.
func New(env *ui.Env, composer *compose.Composer) *Entry {
	composer.Letters = env.Letters
	return &Entry{Composer: composer, env: env, prompt: newPrompt(), cursor: rules.NoSquare, animation: &animation{}}
}

// SetMaxLineLength sets the most characters that the prompt takes. It clears the prompt.
func (e *Entry) SetMaxLineLength(characters int) { e.prompt.field = ui.NewField(characters) }

// Typing reports whether there is text in the prompt.
func (e *Entry) Typing() bool { return e.prompt.text() != "" }

// Busy reports whether there is anything for Esc to cancel.
func (e *Entry) Busy() bool { return e.Typing() || e.Begun() }

// Queue adds a Bubble Tea command to those that Cmd returns. It is for callbacks,
// which cannot return one.
func (e *Entry) Queue(cmd tea.Cmd) { e.cmds = append(e.cmds, cmd) }

// Cmd returns the queued commands, and one for each of the composer's background
// jobs that waits to be run. Update calls it by itself.
func (e *Entry) Cmd() tea.Cmd {
	cmds := e.cmds
	e.cmds = nil
	for job := e.TakeJob(); job != nil; job = e.TakeJob() {
		cmds = append(cmds, e.background.Run(e.env, func(context.Context) tea.Msg { return jobDoneMsg(job()) }))
	}
	return tea.Batch(cmds...)
}

// Close waits for the composer's running jobs, since one may still be writing a file.
// The screen must have cancelled them.
func (e *Entry) Close() { e.background.Close() }

// IsJobResult reports whether a message is the end of a background job. Update must get
// those even while the keys go elsewhere.
func IsJobResult(msg tea.Msg) bool {
	_, isResult := msg.(jobDoneMsg)
	return isResult
}

// Update handles keys, clicks and finished jobs, and ignores other messages.
func (e *Entry) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case clickMsg:
		e.pointer.reset()
		e.Refuse(msg())
	case jobDoneMsg:
		e.Refuse(msg())
	case tea.MouseMsg:
		e.Refuse(e.handleMouse(msg))
	case tea.KeyMsg:
		e.animation.dropped = rules.Move{}
		e.Refuse(e.handleKey(msg))
	}
	return e.Cmd()
}

func (e *Entry) handleKey(k tea.KeyMsg) error {
	// A shortcut that is also a character, such as ?, works only at an empty prompt.
	if k.Type != tea.KeyRunes || !e.Typing() {
		for _, command := range e.Commands {
			if !ui.Is(k, ui.CommandKey(command.Word)) {
				continue
			}
			if offered, ok := e.Command(command.Word); ok {
				return e.Run(offered, "")
			}
		}
	}
	switch {
	case ui.Is(k, ui.Back): // It undoes only one thing, since a broken arrow key arrives as Esc.
		e.Hush()
		if !e.Typing() {
			e.Cancel()
		}
		e.prompt.clear()
		return nil
	case e.Typing() || !ui.Is(k, ui.Enter, ui.Next, ui.Previous, ui.Up, ui.Down, ui.Left, ui.Right):
		return e.handlePromptKey(k)
	case e.focusedQuestion() != nil:
		return e.handleQuestionKey(k)
	default:
		return e.handleCursorKey(k)
	}
}

// focusedQuestion returns the question that the arrow keys answer, or nil. A question
// that the player did not cause never takes them while a move can be made.
func (e *Entry) focusedQuestion() *compose.Question {
	if q := e.Asked(); q != nil && len(q.Answers) > 0 && (q == e.Question() || !e.Playable()) {
		return q
	}
	return nil
}

func (e *Entry) handleQuestionKey(k tea.KeyMsg) error {
	q := e.focusedQuestion()
	switch {
	case q.Focus == compose.NoFocus:
		q.Focus = 0
	case ui.Is(k, ui.Enter):
		return e.Answer(q, q.Focus)
	case ui.Is(k, ui.Left, ui.Previous, e.keyToEarlierAnswer(q)):
		q.Focus = ui.Cycle(q.Focus, -1, len(q.Answers))
	default:
		q.Focus = ui.Cycle(q.Focus, 1, len(q.Answers))
	}
	return nil
}

// keyToEarlierAnswer returns Up, or Down if the answers are offered upwards from the bottom of the board.
func (e *Entry) keyToEarlierAnswer(q *compose.Question) ui.Binding {
	if q.Squares != nil && (q.Squares[0].Rank() == 0) != e.Flipped {
		return ui.Down
	}
	return ui.Up
}
