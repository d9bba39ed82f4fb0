// Package entry turns typing, the cursor and the mouse into actions, by one
// path. An Entry holds all that one player has half done (cursor, selection,
// knight step, prompt, history, messages), so two players at one keyboard need
// one each. It knows no rule: what can be done, and why not, comes from the view.
package entry

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/internal/ui"
)

// An Entry is one player's board and prompt.
type Entry struct {
	// Flipped puts Black at the bottom.
	Flipped bool
	// Commands are the words that the prompt takes besides moves.
	Commands []Command
	// Standing is asked whenever nothing else is, and cannot be dismissed.
	Standing *Question
	// Hint marks squares until the view changes.
	Hint rules.Squares
	// SharedMouse is set where the opponent will see the pointer, which must
	// then not be left on a ghost's square.
	SharedMouse bool

	env *ui.Env
	act func(rules.Action) tea.Cmd

	view   *rules.View
	locked error
	draft  *rules.View // the view after a knight step that is still private
	step   rules.Move

	selection
	prompt   prompt
	pointer  pointer
	question *Question
	block    *Question // the offer to block, while the view has one
	message  Message
}

// A Command is a word for the prompt, and perhaps a key.
type Command struct {
	Word string
	// Does says what the command is for, in a few words.
	Does string
	Key  key.Binding
	Do   func() tea.Cmd
}

// invoked is a click on a command's word.
type invoked string

// A Message is a line for the player, in a tone that has a mark as well as a colour.
type Message struct {
	Text string
	Tone Tone
}

// Tone is how much a message matters.
type Tone int

// The tones.
const (
	Plain Tone = iota
	Quiet
	Good
	Warning
	Error
)

// New returns an entry that calls act with each action that the player
// completes. Give it a view before any message.
func New(env *ui.Env, act func(rules.Action) tea.Cmd) *Entry {
	return &Entry{env: env, act: act, prompt: newPrompt(), selection: noSelection()}
}

// SetView shows a view. If locked is not nil the player may not act, and is
// told that on trying. A new view drops whatever was begun on the old one.
func (e *Entry) SetView(view *rules.View, locked error) {
	changed := (locked == nil) != (e.locked == nil)
	e.locked = locked
	if view == e.view && !changed {
		return
	}
	e.view, e.draft, e.Hint, e.message = view, nil, 0, Message{}
	e.deselect()
	e.block = nil
	if offer, ok := view.Offer(); ok && locked == nil {
		e.block = e.blockQuestion(offer)
	}
	if e.question != nil && (e.question.aboutMove || view.Outcome().Over()) {
		e.question = nil
	}
}

// Shown is the view on the board, which includes a knight step being drafted.
func (e *Entry) Shown() *rules.View {
	if e.draft != nil {
		return e.draft
	}
	return e.view
}

// Step is the knight step of the turn being entered, if there is one yet.
func (e *Entry) Step() (rules.Move, bool) { return e.step, e.draft != nil }

// Typing reports whether there is text in the prompt.
func (e *Entry) Typing() bool { return e.prompt.text() != "" }

// Say shows a message until the player next does something.
func (e *Entry) Say(tone Tone, text string) { e.message = Message{text, tone} }

// Refuse shows why something was not done.
func (e *Entry) Refuse(reason error) { e.Say(Error, ui.Sentence(reason.Error())) }

// Busy reports whether there is anything for Esc to cancel.
func (e *Entry) Busy() bool {
	return e.Typing() || e.question != nil || e.selected != rules.NoSquare || e.draft != nil
}

// Update takes keys and clicks, and ignores other messages.
func (e *Entry) Update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case answered:
		e.pointer.leave()
		return e.answer(msg.question, msg.index)
	case invoked:
		if command, ok := e.Command(string(msg)); ok {
			e.pointer.leave()
			return e.run(command)
		}
	case tea.MouseMsg:
		return e.mouse(msg)
	case tea.KeyMsg:
		return e.key(msg)
	}
	return nil
}

func (e *Entry) key(k tea.KeyMsg) tea.Cmd {
	for _, command := range e.Commands {
		// A key that is also a character belongs to the text once there is some.
		if key.Matches(k, command.Key) && (k.Type != tea.KeyRunes || !e.Typing()) {
			return e.run(command)
		}
	}
	switch {
	case ui.Is(k, ui.Back):
		e.cancel()
	case e.Typing() || !ui.Is(k, ui.Enter, ui.Next, ui.Previous, ui.Up, ui.Down, ui.Left, ui.Right):
		return e.typed(k)
	case e.focused() != nil:
		return e.steerQuestion(k)
	default:
		return e.steerCursor(k)
	}
	return nil
}

// Command finds the command for a word, in any letter case.
func (e *Entry) Command(word string) (Command, bool) {
	for _, command := range e.Commands {
		if strings.EqualFold(word, command.Word) {
			return command, true
		}
	}
	return Command{}, false
}

func (e *Entry) run(command Command) tea.Cmd {
	e.message, e.question = Message{}, nil
	return command.Do()
}

// cancel undoes the latest thing begun. It never does more: a broken arrow key
// arrives as Esc.
func (e *Entry) cancel() {
	e.message = Message{}
	switch {
	case e.Typing():
		e.prompt.clear()
	case e.question != nil:
		e.dismiss()
	case e.selected != rules.NoSquare:
		e.deselect()
	default:
		e.draft = nil
	}
}

// playable reports whether the board is waiting for this player's move.
func (e *Entry) playable() bool {
	phase := e.Shown().Phase()
	return e.locked == nil && (phase == rules.KnightStep || phase == rules.OrdinaryMove)
}

// TakeStepBack drops a drafted knight step, and reports whether there was one.
func (e *Entry) TakeStepBack() bool {
	drafted := e.draft != nil
	if drafted {
		e.draft = nil
		e.deselect()
	}
	return drafted
}
