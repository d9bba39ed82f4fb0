// Package compose builds a player's turn from typed words and picked squares, in the
// same way for every front end. A [Composer] holds what one player has entered so far,
// asks about whatever that leaves open, and says what the player must do next. It
// contains no rules: what is legal, and the reason if it is not, come from the view.
package compose

import (
	"errant/rules"
	"errant/rules/text"
)

// A Composer holds one player's unfinished turn, so two players at one keyboard need one
// each. Its methods return errors that can be shown to the player.
type Composer struct {
	// Commands are the words that may be typed besides moves.
	Commands []Command
	// Persistent is asked whenever no other question is, and cannot be dismissed.
	Persistent *Question
	// Hint is the squares that a hint highlights, and Suggested the action that it shows.
	// Both are cleared when the view changes.
	Hint      rules.Squares
	Suggested rules.Action
	// Premoving is true while the player waits, and may enter the next turn in advance.
	Premoving bool
	// AnyLetters accepts a typed move in either of Knightmate's sets of piece letters,
	// and asks which piece is meant if both readings are legal.
	AnyLetters bool

	// The front end sets the remaining exported fields.

	// Letters returns the piece letters that the player reads and types now.
	Letters func() rules.Letters
	// Spoken chooses wording for a player who cannot see the board.
	Spoken bool
	// Deducing lets questions use the view's ghost tracker, if that is ready. It is false
	// if the player is to work out the ghosts without help.
	Deducing bool
	// BeforeSend, if not nil, is called before each finished action is sent. If it returns a
	// question, that is asked instead, and one of its answers may call send.
	BeforeSend func(action rules.Action, send func() error) *Question
	// SendsStepAtOnce, if not nil, reports whether a knight step is to be sent at once, as a whole
	// action. Such a step is not drafted, and not confirmed even if it ends the game.
	SendsStepAtOnce func(step rules.Move) bool

	act    func(rules.Action) error
	view   *rules.View
	locked error       // why the player may not act, or nil
	draft  *rules.View // the view after a knight step that has not been sent, or nil
	step   rules.Move  // that knight step

	premove  premove
	selected rules.Square
	intent   intent
	question *Question
	block    *Question // the question whether to block, cached so that it keeps its focus
	message  Message

	jobs jobs
}

// A Message is a line for the player.
type Message struct {
	Text string
	Tone Tone
	// Next says what to do now, in a message whose Text says what has been done.
	Next string
}

// Tone is the kind of a message, which decides its colour and its mark.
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
// completes. Call SetView before any other method.
func New(act func(rules.Action) error) *Composer {
	engineLetters := func() rules.Letters { return rules.EngineLetters }
	return &Composer{act: act, selected: rules.NoSquare, Letters: engineLetters}
}

// SetView sets the position. If locked is not nil the player may not act, and gets that
// error on trying. A new view discards the draft, the hint and the message. It discards the
// selection too, unless that is a piece that was picked while waiting and has not been taken.
func (c *Composer) SetView(view *rules.View, locked error) {
	lockChanged := (locked == nil) != (c.locked == nil)
	c.locked = locked
	if view == c.view && !lockChanged {
		return
	}
	staysPicked := c.Premoving && c.selected != rules.NoSquare && view.At(c.selected) == c.view.At(c.selected)
	if view != c.view {
		c.jobs.judged = rules.Action{}
	}
	c.view = view
	c.draft = nil
	c.block = nil
	c.message = Message{}
	c.Hint = 0
	c.Suggested = rules.Action{}
	if !staysPicked || view.Outcome().Over() {
		c.deselect()
	}
	if c.question != nil && (c.question.aboutMove || view.Outcome().Over()) {
		c.question = nil
	}
}

// View returns the view that the turn starts from.
func (c *Composer) View() *rules.View { return c.view }

// Shown returns the view to draw: the one after a drafted knight step, if there is one.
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

// Step returns the drafted knight step, and reports whether there is one.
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

// Begun reports whether there is a question, a selection, a draft or a premove to cancel.
func (c *Composer) Begun() bool {
	premove, _ := c.Premove()
	return c.question != nil || c.selected != rules.NoSquare || c.draft != nil || premove != ""
}

// Cancel drops the question and the selection. Only if there is neither does it drop the
// drafted step and the premove.
func (c *Composer) Cancel() {
	if c.question == nil && c.selected == rules.NoSquare {
		c.draft = nil
		c.premove = premove{}
	}
	c.dismiss()
}

// Say sets the message, which lasts until the player next does something.
func (c *Composer) Say(tone Tone, text string) { c.message = Message{Text: text, Tone: tone} }

// Refuse shows an error as the message. It does nothing if reason is nil.
func (c *Composer) Refuse(reason error) {
	if reason != nil {
		c.Say(Error, text.Sentence(reason.Error()))
	}
}

// Said returns the current message.
func (c *Composer) Said() Message { return c.message }

// Hush clears the message.
func (c *Composer) Hush() { c.message = Message{} }
