package letters

import (
	"cmp"
	"errors"
	"fmt"

	"errant/saves"
)

// A StaleError says why a valid letter changes nothing.
type StaleError string

func (e StaleError) Error() string { return string(e) + ", so nothing has changed" }

// The letters that change nothing.
const (
	ErrOwn      StaleError = "this is your own letter"
	ErrRepeated StaleError = "this letter is repeated: you have had it already"
	ErrOld      StaleError = "this is an old letter: the game has gone further"
)

func isStale(err error) bool {
	_, stale := errors.AsType[StaleError](err)
	return stale
}

// compare returns nil if a letter has something new that the friend has the right to
// add. If readErr is not nil, letter is only the part that could be read, or nil.
func (c Copy) compare(letter *saves.Record, readErr error) error {
	if letter == nil {
		return fmt.Errorf("the letter cannot be read: %w", readErr)
	}
	game := c.record.Game
	ours, theirs := turnsOf(game), turnsOf(letter.Game)
	common := commonTurns(ours, theirs)
	switch {
	case letter.Game.Start() != game.Start():
		return errors.New("the letter is refused: its rules or its first position differ from your copy's")
	case common < min(len(ours), len(theirs)):
		return fmt.Errorf("the letter differs from your copy at %s: it has %s, and you have %s", ours[common].place(), theirs[common], ours[common])
	case readErr != nil && common < len(ours):
		return fmt.Errorf("the letter differs from your copy at %s, where you have %s (%w)", ours[common].place(), ours[common], readErr)
	case readErr != nil:
		return fmt.Errorf("the letter cannot be played: %w", readErr)
	case len(theirs) > len(ours) && game.Outcome().Over():
		return fmt.Errorf("the letter goes on with %s, but the game is over: %s", theirs[common], game.Outcome())
	}
	for _, added := range theirs[common:] {
		if added.By == c.mySide() {
			return fmt.Errorf("the letter has a move of yours, %s, that you have not made in this copy", added)
		}
	}
	turnsBehind := len(ours) - len(theirs)
	if endedOffTheBoard(letter.Game) && letter.Game.Outcome().Result != game.Outcome().Result {
		return c.checkEnding(letter, turnsBehind)
	}
	return c.checkNew(letter, turnsBehind)
}

// checkEnding allows the friend to accept our draw offer, or to resign, even if the
// resignation was sent before our last letter arrived.
func (c Copy) checkEnding(letter *saves.Record, turnsBehind int) error {
	outcome := letter.Game.Outcome()
	winner, won := outcome.Winner()
	status := c.Status()
	switch {
	case status.Over:
		return fmt.Errorf("the letter gives the result %s, but the game is over: %s", outcome.Result, c.record.Game.Outcome())
	case won && winner != status.Mine:
		return errors.New("the letter says that you have lost, but you have not resigned")
	case !won && (!status.DrawOffered || !status.WeWroteLast || turnsBehind != 0):
		return errors.New("the letter says that the game is drawn, but no offer of yours stands")
	case turnsBehind > 1:
		return ErrOld
	}
	return nil
}

// checkNew returns nil for a letter with a new turn, or with new remarks on the last
// turn. For any other it returns a StaleError.
func (c Copy) checkNew(letter *saves.Record, turnsBehind int) error {
	status := c.Status()
	if turnsBehind == 0 && status.Over && !letter.Game.Outcome().Over() {
		turnsBehind = 1 // the letter lacks the ending
	}
	theirs := remarksOn(letter)
	addsOffer := theirs.offersDraw && !status.DrawOffered
	addsMessage := status.Message == "" && theirs.messages[c.author()] != ""
	switch {
	case turnsBehind < 0:
		return nil
	case authorOf(letter.Game) == status.Mine:
		return ErrOwn
	case turnsBehind > 1, turnsBehind == 1 && !status.WeWroteLast:
		return ErrOld
	case turnsBehind == 0 && !status.Over && (addsOffer || addsMessage):
		return nil
	}
	return ErrRepeated
}

// merge copies into our game what is new in a letter that compare has accepted. It
// takes only what is the friend's to say: their turn, ending, remarks and name.
func (c Copy) merge(letter *saves.Record) error {
	friend := c.friendSide()
	ours, theirs := turnsOf(c.record.Game), turnsOf(letter.Game)
	if len(theirs) > len(ours) {
		longer := c.record.Game.Prefix(lengthAfter(ours))
		for i := lengthAfter(theirs[:len(ours)]); i < lengthAfter(theirs); i++ {
			if err := longer.Apply(letter.Game.Entry(i).Action); err != nil {
				return err
			}
		}
		c.record.Game = longer
	}
	game := c.record.Game
	if endedOffTheBoard(letter.Game) && !game.Outcome().Over() {
		end := c.acceptDraw
		if _, won := letter.Game.Outcome().Winner(); won {
			end = c.resign
		}
		if err := end(friend); err != nil {
			return err
		}
	}

	merged, received := c.remarks(), remarksOn(letter)
	merged.messages[friend] = cmp.Or(received.messages[friend], merged.messages[friend])
	friendMovedLast := game.ToAct() != friend && game.Len() > 0
	if received.offersDraw && friendMovedLast {
		merged.offersDraw = true
	}
	c.setRemarks(merged)
	c.record.Players[friend].Name = cmp.Or(c.record.Players[friend].Name, letter.Players[friend].Name)
	c.markChangedBy(friend)
	return nil
}
