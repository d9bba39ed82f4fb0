package letters

import (
	"errors"
	"fmt"

	"errant/play/compose"
	"errant/rules"
	"errant/saves"
)

// A Correspondence is a game by post while a person plays it, in either front end. It saves
// each change at once. While the friend is to move, a move entered in its composer is the
// one that the friend has told us of.
type Correspondence struct {
	Status
	// Composer takes the player's moves and commands.
	Composer *compose.Composer

	game       *OpenGame
	view       *rules.View
	saveErr    error
	showLetter func() error

	// nextMessage and nextOffersDraw will go with our next move.
	nextMessage    string
	nextOffersDraw bool
	// drawDeclined hides the question about the friend's offer until we move.
	drawDeclined bool
}

// NewCorrespondence takes over an open game. If a mail for it was unclear, the player is asked about that.
func NewCorrespondence(game *OpenGame) *Correspondence {
	c := &Correspondence{game: game}
	c.Composer = compose.New(c.play)
	c.Composer.AnyLetters = true
	c.refresh()
	c.askAboutMail()
	return c
}

// refresh brings the status and the composer up to date with the game.
func (c *Correspondence) refresh() {
	c.Status = c.game.Status()
	c.view = c.game.record.Game.View(rules.SeatOf(c.Mine))
	var locked error
	if c.Over {
		locked = errOver
	}
	c.Composer.SetView(c.view, locked)
}

// View returns our view of the game.
func (c *Correspondence) View() *rules.View { return c.view }

// Players returns the players, by colour.
func (c *Correspondence) Players() [2]saves.Player { return c.game.record.Players }

// Record returns a separate copy of the game so far. A game by post has no secrets.
func (c *Correspondence) Record() *saves.Record { return c.game.record.Clone() }

// Path returns the game's file, or "" if the game has never been saved.
func (c *Correspondence) Path() string {
	if c.game.newIn != nil {
		return ""
	}
	return c.game.file.Path()
}

// FileNotice says why the game has moved to another file. It is empty if that has not happened.
func (c *Correspondence) FileNotice() string { return c.game.file.Notice() }

// Warning says why the last change could not be saved. It is empty if it was saved.
func (c *Correspondence) Warning() string {
	if c.saveErr == nil {
		return ""
	}
	return "Not saved: " + c.saveErr.Error()
}

// Close releases the game's file. If the last save failed, it first tries again.
func (c *Correspondence) Close() {
	if c.saveErr != nil {
		c.saveErr = c.game.Save()
	}
	c.game.Close()
}

// change applies edit to the game and saves it. If edit fails, the game is as it was. If
// saving fails, play goes on and [Correspondence.Warning] says so.
func (c *Correspondence) change(edit func(Copy) error) error {
	edited := c.game.clone()
	if err := edit(edited); err != nil {
		return err
	}
	c.game.Copy = edited
	c.saveErr = c.game.Save()
	c.refresh()
	return nil
}

// changeAndSend is change for an edit that may be ours. It then adds the message and the
// offer that were waiting for our move, and shows the letter.
func (c *Correspondence) changeAndSend(edit func(Copy) error) error {
	err := c.change(func(game Copy) error {
		if err := edit(game); err != nil {
			return err
		}
		status := game.Status()
		if !status.WeWroteLast {
			return nil
		}
		if c.nextOffersDraw && !status.Over {
			if err := game.setDrawOffer(c.Mine, true); err != nil {
				return err
			}
		}
		if c.nextMessage == "" {
			return nil
		}
		return game.setMessage(c.nextMessage)
	})
	if err != nil || !c.WeWroteLast {
		return err
	}
	c.nextMessage = ""
	c.nextOffersDraw = false
	c.drawDeclined = false
	c.forgetMail()
	return c.showLetter()
}

// play makes an action from the composer, for either side.
func (c *Correspondence) play(action rules.Action) error {
	if !c.Waiting() {
		if action.Kind != rules.Play { // calling the event does not end our turn
			return c.change(func(game Copy) error { return game.play(action) })
		}
		return c.changeAndSend(func(game Copy) error { return game.play(action) })
	}
	if err := c.change(func(game Copy) error { return game.play(action) }); err != nil {
		return err
	}
	if c.ourMove() && c.game.unclear != nil {
		c.askAboutDrawOffer()
	}
	return nil
}

// A Draft is what the player may still change in our latest letter.
type Draft struct {
	Message    string
	OffersDraw bool
}

// Draft returns the message and the offer that our latest letter has now.
func (c *Correspondence) Draft() Draft { return Draft{Message: c.Message, OffersDraw: c.DrawOffered} }

func (d Draft) applyTo(game Copy) error {
	if d.OffersDraw != game.Status().DrawOffered {
		if err := game.setDrawOffer(game.mySide(), d.OffersDraw); err != nil {
			return err
		}
	}
	return game.setMessage(d.Message)
}

// Letter returns our latest letter as it would be with a draft.
func (c *Correspondence) Letter(draft Draft) (string, error) {
	game := c.game.clone()
	if err := draft.applyTo(game); err != nil {
		return "", err
	}
	return game.letter()
}

// SaveDraft stores a draft in our latest letter. sent is true if the letter has just been
// copied, saved or printed. The error may be that the game could not be saved.
func (c *Correspondence) SaveDraft(draft Draft, sent bool) error {
	err := c.change(func(game Copy) error {
		if err := draft.applyTo(game); err != nil {
			return err
		}
		if sent {
			game.markSent()
		}
		return nil
	})
	if err == nil && c.saveErr != nil {
		return errors.New(c.Warning())
	}
	return err
}

// CanOfferDraw reports whether our latest letter has a move for an offer to go with.
func (c *Correspondence) CanOfferDraw() bool { return c.Waiting() && c.game.record.Game.Len() > 0 }

// FileName suggests a name for the file of our latest letter, different for each turn.
func (c *Correspondence) FileName() string {
	if c.Over {
		return "letter-" + c.ID + "-end.pgn"
	}
	return fmt.Sprintf("letter-%s-%d.pgn", c.ID, c.game.record.Game.Len())
}

// WaitingText says what the game is waiting for, while it is not our move.
func (c *Correspondence) WaitingText() string {
	if c.Unsent {
		return "Your letter has not been sent: type letter."
	}
	return "Waiting for " + c.Friend + ". Paste the reply, or type their move."
}
