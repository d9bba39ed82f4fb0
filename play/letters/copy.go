// Package letters is play by post, with no server. Each player keeps a [Copy] of
// the game in a [Box]. A letter is the whole game as plain PGN. One that comes back
// may add the friend's turn to our copy, but can never change its past.
//
// [ReadMail] finds the letters and the writer's own words in a received text. Only a
// whole letter, or a reply that is nothing but a move, changes a game. Anything else
// is an [UnclearError], and the player decides what it means.
//
// The screens and plain mode play through a [Correspondence], and the command line
// through [Box.Handle].
package letters

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// The tags of a game by post. Only the first goes into letters.
const (
	tagID     = "ErrantGame"
	tagSide   = "ErrantSide"   // the side of the player whose copy this is
	tagUnsent = "ErrantUnsent" // present until our latest letter has been sent
)

const idLength = 8

var (
	errOver          = errors.New("the game is over")
	errNoOffer       = errors.New("no draw is on offer")
	errNothingToUndo = errors.New("there is no turn to take back")
	errNoLetterYet   = errors.New("there is no letter to send until you have moved")
)

// A Copy is one player's copy of a game by post. All its state is in its record.
type Copy struct{ record *saves.Record }

// Check returns the reason why a variant cannot be played by post, or nil.
func Check(variant rules.Variant) error {
	if variant.Hidden() {
		return fmt.Errorf("%s needs a referee, so it cannot go by post: play it over days on a server, with 'errant serve'", variant.Title())
	}
	return nil
}

// Begin turns a new record into a game by post in which we play the side mine. If
// that is not the side to move, the first letter is an invitation.
func Begin(record *saves.Record, mine rules.Color) Copy {
	c := Copy{record: record}
	c.setIdentity(newID(), mine)
	c.markChangedBy(c.author())
	return c
}

func newID() string { return strings.ToLower(rand.Text()[:idLength]) }

func (c Copy) setIdentity(id string, mine rules.Color) {
	c.setTag("Event", eventTitle(id))
	c.setTag(tagID, id)
	c.setTag(tagSide, mine.Title())
}

// eventTitle is the value of the Event tag. It repeats the id, because some programs
// drop the tags that they do not know.
func eventTitle(id string) string { return "Game by post " + id }

// Of returns a record as a Copy, and reports whether it really is a game by post.
func Of(record *saves.Record) (Copy, bool) {
	c := Copy{record: record}
	return c, c.id() != "" && c.tag(tagSide) != "" && Check(record.Game.Variant()) == nil
}

// clone returns a copy that can be changed without changing c.
func (c Copy) clone() Copy { return Copy{record: c.record.Clone()} }

func (c Copy) id() string { return c.tag(tagID) }

func (c Copy) tag(name string) string { return tagValue(c.record.Tags, name) }

func tagValue(tags []saves.Tag, name string) string {
	for _, tag := range tags {
		if strings.EqualFold(tag.Name, name) {
			return tag.Value
		}
	}
	return ""
}

// setTag sets a tag, or removes it if the value is empty.
func (c Copy) setTag(name, value string) {
	c.record.Tags = slices.DeleteFunc(c.record.Tags, func(tag saves.Tag) bool { return tag.Name == name })
	if value != "" {
		c.record.Tags = append(c.record.Tags, saves.Tag{Name: name, Value: value})
	}
}

func (c Copy) mySide() rules.Color {
	if c.tag(tagSide) == rules.Black.Title() {
		return rules.Black
	}
	return rules.White
}

func (c Copy) friendSide() rules.Color { return c.mySide().Other() }

// friendName returns the friend's name, or their side if they have no name.
func (c Copy) friendName() string {
	const maxLength = 16 // leaves room for the rest of a sentence
	side := c.friendSide()
	return cmp.Or(text.Shorten(c.record.Players[side].Name, maxLength), side.Title())
}

func (c Copy) author() rules.Color { return authorOf(c.record.Game) }

// authorOf returns the side that acted last in a game, and so wrote its latest letter.
func authorOf(game *rules.Game) rules.Color {
	winner, won := game.Outcome().Winner()
	switch {
	case !endedOffTheBoard(game):
		return game.ToAct().Other()
	case won: // the loser resigned
		return winner.Other()
	default: // the side to move accepted a draw
		return game.ToAct()
	}
}

// endedOffTheBoard reports whether a game has a result that its moves do not give,
// as after a resignation or an agreed draw.
func endedOffTheBoard(game *rules.Game) bool {
	return game.Outcome() != game.Prefix(game.Len()).Outcome()
}

// markChangedBy records whether we have a letter to send. Our own change needs one.
// The friend's change shows that our last letter arrived.
func (c Copy) markChangedBy(side rules.Color) {
	c.markSent()
	if side == c.mySide() {
		c.setTag(tagUnsent, "1")
	}
}

// markSent records that our latest letter has been copied, saved or printed.
func (c Copy) markSent() { c.setTag(tagUnsent, "") }

// play applies an action of the side to move: ours, or one that the friend has told us of.
func (c Copy) play(action rules.Action) error {
	mover := c.record.Game.ToAct()
	if err := c.record.Game.Apply(action); err != nil {
		return err
	}
	if c.author() == mover { // calling the event does not end a turn
		c.markChangedBy(mover)
	}
	return nil
}

func (c Copy) resign(side rules.Color) error {
	return c.conclude(side, rules.Outcome{Result: rules.WinFor(side.Other()), Reason: rules.Resignation})
}

// acceptDraw ends the game in the draw that was offered with the last turn.
func (c Copy) acceptDraw(side rules.Color) error {
	if !c.remarks().offersDraw || side != c.record.Game.ToAct() {
		return errNoOffer
	}
	return c.conclude(side, rules.Outcome{Result: rules.Draw, Reason: rules.Agreement})
}

func (c Copy) conclude(by rules.Color, outcome rules.Outcome) error {
	if err := c.record.Game.Conclude(outcome); err != nil {
		return err
	}
	c.markChangedBy(by)
	return nil
}

// setDrawOffer adds a draw offer to the turn that a side has just made, or removes it.
func (c Copy) setDrawOffer(side rules.Color, offer bool) error {
	remarks := c.remarks()
	switch {
	case remarks.offersDraw == offer:
		return nil
	case c.record.Game.Outcome().Over():
		return errOver
	case c.author() != side || len(turnsOf(c.record.Game)) == 0:
		return errors.New("a draw is offered with a move")
	}
	remarks.offersDraw = offer
	c.setRemarks(remarks)
	c.markChangedBy(side)
	return nil
}

// setMessage sets the message of our latest letter.
func (c Copy) setMessage(message string) error {
	mine := c.mySide()
	if c.author() != mine {
		return errNoLetterYet
	}
	if err := checkMessage(message); err != nil {
		return err
	}
	message = cleanMessage(message)
	remarks := c.remarks()
	if message != remarks.messages[mine] {
		remarks.messages[mine] = message
		c.setRemarks(remarks)
		c.markChangedBy(mine)
	}
	return nil
}

// undo removes a resignation or an agreed draw from our copy, or else the last turn.
func (c Copy) undo() error {
	game := c.record.Game
	length := game.Len()
	if !endedOffTheBoard(game) {
		turns := turnsOf(game)
		if len(turns) == 0 {
			return errNothingToUndo
		}
		length = lengthAfter(turns[:len(turns)-1])
	}
	*c.record = *c.record.Prefix(length)
	c.markSent()
	return nil
}
