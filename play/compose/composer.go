// Package compose puts a player's turn together from typed words and picked
// squares, for every front end alike. A [Composer] holds all that one player has
// half done, asks whatever that leaves open, and says what is due. It knows no
// rule: what can be done, and why not, comes from the view.
package compose

import (
	"errant/rules"
	"errant/rules/text"
)

// A Composer is one player's turn in the making, so two players at one keyboard
// need one each. The errors of its methods are clauses fit to show.
type Composer struct {
	// Commands are the words that may be typed besides moves.
	Commands []Command
	// Persistent is asked whenever nothing else is, and cannot be dismissed.
	Persistent *Question
	// Hint marks squares, and Suggested a whole action, until the view changes.
	Hint      rules.Squares
	Suggested rules.Action
	// Premoving is set while the player must wait, and may give the next turn ahead.
	Premoving bool

	// AnyLetters accepts a typed move in either of Knightmate's sets of piece letters,
	// and asks which piece is meant if both readings are legal.
	AnyLetters bool

	// The front end sets the rest.

	// Letters gives the letters that the player reads and types now.
	Letters func() rules.Letters
	// Spoken words everything for someone who cannot see the board.
	Spoken bool
	// Deducing lets questions use the view's tracker, if that is ready. It is not
	// set where the player is to work the ghosts out alone.
	Deducing bool
	// LastWord, if set, may hold a finished action back behind a question.
	LastWord func(action rules.Action, send func() error) *Question
	// Commits, if set, picks out the knight steps that are made at once, with no
	// question and no draft, whether or not they end the game.
	Commits func(step rules.Move) bool

	act    func(rules.Action) error
	view   *rules.View
	locked error
	draft  *rules.View // the view after a knight step that is still private
	step   rules.Move

	premove  premove
	selected rules.Square
	intent   intent
	question *Question
	block    *Question // the offer to block, kept for its focus once it has been asked
	message  Message

	jobs jobs
}

// A Message is a line for the player.
type Message struct {
	Text string
	Tone Tone
	// Next is what is due, where Text tells what has been done.
	Next string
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

// New returns a composer that calls act with each action that the player
// completes. Give it a view before anything else.
func New(act func(rules.Action) error) *Composer {
	return &Composer{act: act, selected: rules.NoSquare, Letters: func() rules.Letters { return rules.EngineLetters }}
}

// SetView shows a view. If locked is not nil the player may not act, and is
// told that on trying. A new view drops whatever was begun on the old one.
func (c *Composer) SetView(view *rules.View, locked error) {
	changed := (locked == nil) != (c.locked == nil)
	c.locked = locked
	if view == c.view && !changed {
		return
	}
	c.view, c.draft, c.block, c.message = view, nil, nil, Message{}
	c.Hint, c.Suggested = 0, rules.Action{}
	c.deselect()
	if c.question != nil && (c.question.aboutMove || view.Outcome().Over()) {
		c.question = nil
	}
}

// View is the view that the turn starts from.
func (c *Composer) View() *rules.View { return c.view }

// Shown is the view on the board, which includes a knight step being drafted.
func (c *Composer) Shown() *rules.View {
	if c.draft != nil {
		return c.draft
	}
	return c.view
}

// Playable reports whether the board is waiting for this player's move.
func (c *Composer) Playable() bool {
	phase := c.Shown().Phase()
	return c.locked == nil && (phase == rules.KnightStep || phase == rules.OrdinaryMove)
}

// Step is the knight step of the turn being entered, if there is one yet.
func (c *Composer) Step() (rules.Move, bool) { return c.step, c.draft != nil }

// TakeStepBack drops a drafted knight step, and reports whether there was one.
func (c *Composer) TakeStepBack() bool {
	drafted := c.draft != nil
	if drafted {
		c.draft = nil
		c.dismiss()
	}
	return drafted
}

// Begun reports whether there is anything to cancel.
func (c *Composer) Begun() bool {
	return c.question != nil || c.selected != rules.NoSquare || c.draft != nil || c.premove.line != ""
}

// Cancel undoes the latest thing begun, and never more.
func (c *Composer) Cancel() {
	if c.question == nil && c.selected == rules.NoSquare {
		c.draft, c.premove = nil, premove{}
	}
	c.dismiss()
}

// Say leaves a message, which lasts until the player next does something.
func (c *Composer) Say(tone Tone, text string) { c.message = Message{Text: text, Tone: tone} }

// Refuse says why something was not done, if there is a reason.
func (c *Composer) Refuse(reason error) {
	if reason != nil {
		c.Say(Error, text.Sentence(reason.Error()))
	}
}

// Said is the latest message.
func (c *Composer) Said() Message { return c.message }

// Hush drops the latest message.
func (c *Composer) Hush() { c.message = Message{} }
