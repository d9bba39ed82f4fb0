package letters

import (
	"errors"
	"strings"

	"errant/play/compose"
)

// Commands returns the commands of a game by post. showLetter is how the front end shows
// our latest letter, and is also called whenever there is a new one.
func (c *Correspondence) Commands(showLetter func() error) []compose.Command {
	c.showLetter = showLetter
	running := func() bool { return !c.Over }
	weWroteLast := func() bool { return c.WeWroteLast }
	friendOffered := func() bool { return c.DrawOffered && !c.WeWroteLast }
	confirmed := func(question, label string, do func() error) func() error {
		return compose.Just(func() { c.Composer.Ask(compose.Confirm(question, label, do)) })
	}
	return []compose.Command{
		{Word: "letter", Help: "show your letter again", When: weWroteLast, Otherwise: errNoLetterYet, Do: showLetter},
		{Word: "say", Example: "good luck", Help: "put a message in your letter", DoWith: c.say, Verbatim: true},
		{Word: "draw", Help: "offer a draw with your move", When: running, Do: c.offerDraw},
		{Word: "accept", Help: "accept the draw", When: friendOffered, Do: c.acceptDraw},
		{Word: "decline", Help: "decline the draw", When: friendOffered, Do: c.declineDraw},
		{
			Word: "resign", Help: "give up, after a question", When: running,
			Do: confirmed("Resign this game as "+c.Mine.Title()+"?", "Resign", c.resign),
		},
		{Word: "undo", Help: "take a turn out of your copy, after a question", Do: c.undo},
		{Word: "offered", Help: "note that your friend offered a draw with their move", When: c.canFriendOffer, Do: c.recordFriendsDrawOffer},
		{
			Word: "accepted", Help: "note that your friend has accepted your draw", When: c.canFriendAccept,
			Do: confirmed("Has your friend accepted the draw?", "Accepted", c.friendAccepts),
		},
		{
			Word: "resigned", Help: "note that your friend has resigned", When: running,
			Do: confirmed("Has your friend resigned?", "Resigned", c.friendResigns),
		},
	}
}

// say puts a message in our latest letter or, on our move, in the next one.
func (c *Correspondence) say(message string) error {
	message = strings.TrimSpace(message)
	switch {
	case message == "":
		return errors.New("put the message after the word, as in: say good luck")
	case c.WeWroteLast:
		return c.changeAndSend(func(game Copy) error { return game.setMessage(message) })
	case c.Over:
		return errOver
	}
	if err := checkMessage(message); err != nil {
		return err
	}
	c.nextMessage = message
	c.Composer.Say(compose.Plain, "The message will go with your move.")
	return nil
}

// offerDraw puts an offer in our latest letter or, on our move, in the next one. If the
// friend has already offered a draw, it accepts.
func (c *Correspondence) offerDraw() error {
	switch {
	case c.WeWroteLast:
		return c.changeAndSend(func(game Copy) error { return game.setDrawOffer(c.Mine, true) })
	case c.DrawOffered:
		return c.acceptDraw()
	}
	c.nextOffersDraw = true
	c.Composer.Say(compose.Plain, "The offer will go with your move.")
	return nil
}

func (c *Correspondence) acceptDraw() error {
	return c.changeAndSend(func(game Copy) error { return game.acceptDraw(c.Mine) })
}

func (c *Correspondence) declineDraw() error {
	c.drawDeclined = true
	c.Composer.Say(compose.Plain, "Your move will decline the draw.")
	return nil
}

func (c *Correspondence) resign() error {
	return c.changeAndSend(func(game Copy) error { return game.resign(c.Mine) })
}

// undo always asks, because even a letter that was only shown may have been sent.
func (c *Correspondence) undo() error {
	if c.Composer.TakeStepBack() {
		c.Composer.Say(compose.Quiet, "The step is taken back.")
		return nil
	}
	var question string
	switch {
	case c.game.record.Game.Len() == 0 && !c.Over:
		return errNothingToUndo
	case c.Unsent:
		question = "Take back what your letter says? Do so only if " + c.Friend + " has not seen it."
	case c.WeWroteLast:
		question = "Your letter has been sent. " + c.Friend + " must undo it too, or your copies will differ. Take it back?"
	default:
		question = "Take back " + c.Friend + "'s last letter, in your copy only? That is for a move that you mistyped."
	}
	c.Composer.Ask(compose.Confirm(question, "Take back", func() error { return c.change(Copy.undo) }))
	return nil
}

// DrawQuestion returns the question about the friend's draw offer, or nil if none stands.
func (c *Correspondence) DrawQuestion() *compose.Question {
	if !c.DrawOffered || c.WeWroteLast || c.drawDeclined {
		return nil
	}
	return &compose.Question{
		Text:  c.Friend + " offers a draw. Do you accept? A move declines it.",
		Tone:  compose.Warning,
		Focus: compose.NoFocus,
		Answers: []compose.Answer{
			{Label: "Accept", Words: compose.Yes, Do: c.acceptDraw},
			{Label: "Decline", Words: compose.No, Do: c.declineDraw},
		},
	}
}
