package letters

import (
	"fmt"
	"strings"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
)

// Receive takes in a mail. If its meaning is unclear, nothing changes and the composer asks
// the player. The error may be a [StaleError] or [ErrOtherGame].
func (c *Correspondence) Receive(m *Mail) error {
	err := c.game.receiveMail(m)
	switch {
	case err == nil:
		c.saveErr = c.game.Save()
		c.drawDeclined = false
		c.refresh()
		c.Composer.Cancel()
	case c.game.unclear != nil:
		c.Composer.Hush()
		c.askAboutMail()
		return nil //nolint:nilerr // the question and MailText tell the player
	case !isStale(err):
		c.forgetMail()
	}
	return err
}

// MailText returns the lines to show about the mail that came last, until we next write: its
// writer's own words, and why it was not taken if it was unclear.
func (c *Correspondence) MailText() []string {
	lines := quoteWords(c.game.wordsHeading(), c.game.words)
	if c.game.unclear != nil {
		lines = append(lines, text.Sentence(c.game.unclear.Error()))
	}
	return lines
}

// BeginsMail reports whether a line that was typed at the prompt is the start of a pasted
// reply. That is so for a letter's first tag and, while we wait, for any prose.
func (c *Correspondence) BeginsMail(line string) bool {
	if strings.HasPrefix(strings.TrimLeft(line, "> "), "[Event ") {
		return true
	}
	return c.Waiting() && !c.Composer.Understands(line) && !typoPattern().MatchString(line)
}

// typoPattern matches what is more likely a mistyped command or move than a greeting.
var typoPattern = pattern(`^([a-z?]*|\S{0,8}\d\S{0,8})$`)

func (c *Correspondence) forgetMail() {
	c.game.words = nil
	c.game.unclear = nil
}

// askAboutMail asks the player what an unclear mail means. The answers are what its words
// mention. None has the focus, because any of them may be wrong. The player can also type
// the friend's move, as at any time while we wait.
func (c *Correspondence) askAboutMail() {
	if c.game.unclear == nil || c.Over {
		return
	}
	words := c.game.words
	var answers []compose.Answer
	for _, action := range c.game.unclear.moves {
		answers = append(answers, compose.Answer{Label: "Play " + c.moveLabel(action), Do: func() error { return c.play(action) }})
	}
	if mentionsDraw(words...) && c.canFriendAccept() {
		answers = append(answers, compose.Answer{Label: "They accept", Do: c.friendAccepts})
	}
	if mentionsDraw(words...) && c.canFriendOffer() {
		answers = append(answers, compose.Answer{Label: "They offer a draw", Do: c.recordFriendsDrawOffer})
	}
	if mentionsResigning(words...) {
		answers = append(answers, compose.Answer{Label: "They resign", Do: c.friendResigns})
	}
	question := "What does " + c.Friend + "'s reply mean? "
	switch {
	case c.Waiting():
		question += "Type their move, or none."
	case len(answers) > 0:
		question += "Type offered, resigned or none."
	default:
		return // it is our move, and the words say nothing about the game
	}
	answers = append(answers, compose.Answer{Label: "None"})
	c.Composer.Ask(&compose.Question{Text: question, Tone: compose.Warning, Focus: compose.NoFocus, Answers: answers, Advice: question})
}

// moveLabel writes a move so that it means the same in both of Knightmate's sets of letters.
func (c *Correspondence) moveLabel(action rules.Action) string {
	view := moverView(c.game.record.Game)
	notation := view.Notation(action, rules.EngineLetters)
	if notation == view.Notation(action, rules.InventorLetters) {
		return notation
	}
	if promotion := action.Move.Promotion; promotion != rules.NoRole {
		return fmt.Sprintf("%s-%s, %s", action.Move.From, action.Move.To, promotion)
	}
	return fmt.Sprintf("%s-%s", action.Move.From, action.Move.To)
}

// askAboutDrawOffer follows the move that the player has read from an unclear mail, so
// that a draw offer in the same words is not lost.
func (c *Correspondence) askAboutDrawOffer() {
	c.game.unclear = nil
	if !mentionsDraw(c.game.words...) {
		return
	}
	c.Composer.Ask(&compose.Question{
		Text:  "Does " + c.Friend + "'s reply also offer a draw?",
		Tone:  compose.Warning,
		Focus: compose.NoFocus,
		Answers: []compose.Answer{
			{Label: "Offered", Words: compose.Yes, Do: c.recordFriendsDrawOffer},
			{Label: "No offer", Words: compose.No, Do: func() error { return nil }},
		},
	})
}

func (c *Correspondence) canFriendOffer() bool { return c.ourMove() && !c.DrawOffered }

func (c *Correspondence) canFriendAccept() bool { return c.Waiting() && c.DrawOffered }

func (c *Correspondence) recordFriendsDrawOffer() error {
	return c.recordReply(func(game Copy) error { return game.setDrawOffer(c.Mine.Other(), true) })
}

func (c *Correspondence) friendAccepts() error {
	return c.recordReply(func(game Copy) error { return game.acceptDraw(c.Mine.Other()) })
}

func (c *Correspondence) friendResigns() error {
	return c.recordReply(func(game Copy) error { return game.resign(c.Mine.Other()) })
}

// recordReply applies something that the friend said in words, which settles any unclear mail.
func (c *Correspondence) recordReply(edit func(Copy) error) error {
	c.game.unclear = nil
	return c.change(edit)
}
