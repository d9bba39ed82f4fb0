package matchup

import (
	"cmp"
	"errors"
	"strings"

	"errant/play/terms"
	"errant/rules"
	"errant/rules/text"
)

var (
	errOddsNeedClock = errors.New("odds of time need a clock")
	errOddsNeedStart = errors.New("odds of material need the usual start")
)

// odds returns the chosen odds, with the colour that gives them.
func (c Choices) odds() terms.Odds {
	by, _ := c.Seats()
	if c.GuestGives {
		by = by.Other()
	}
	return terms.Odds{By: by, Kind: c.Odds}
}

// Handicap returns a new game with the chosen odds of material applied. It returns an error if
// the odds do not fit the game or the clock.
func (c Choices) Handicap(game *rules.Game) (*rules.Game, error) {
	switch {
	case c.Odds.IsTime() && !c.Control.Timed():
		return nil, errOddsNeedClock
	case !c.Odds.IsMaterial():
		return game, nil
	case game.Start() != game.Variant().Start():
		return nil, errOddsNeedStart
	}
	return rules.NewGame(c.odds().Start(game.Variant()))
}

// adaptOdds shows the rows for odds only for a new game between two people at one keyboard.
func (f *Form) adaptOdds() {
	f.odds.Options = nil
	for gift := range terms.OddsKind(len(terms.OddsNames)) {
		f.odds.Options = append(f.odds.Options, strings.TrimSuffix(text.Sentence(gift.In(f.Variant())), "."))
	}
	f.odds.Hidden = !f.offersOdds || f.guest.Hidden
	f.giver.Hidden = f.odds.Hidden || f.odds.Chosen == int(terms.NoOdds)
	f.giver.Options = []string{cmp.Or(text.Name(f.name.Text), "You"), cmp.Or(text.Name(f.guest.Text), "Your friend")}
}
