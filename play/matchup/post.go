package matchup

import (
	"slices"

	"errant/play/letters"
	"errant/rules/text"
)

// addPostOption adds a friend by post to the opponents.
func (f *Form) addPostOption() {
	f.opponents = append(f.opponents, ByPost)
	f.opponent.Options = append(f.opponent.Options, "A friend by post")
}

// adaptPost hides the clock and the odds if the game is by post, and explains how that works.
func (f *Form) adaptPost() {
	if !slices.Contains(f.opponents, ByPost) {
		return
	}
	if f.chosenOpponent() != ByPost {
		f.opponent.Note = opponentNote
		f.guest.Note = guestNote
		return
	}
	for _, row := range []*Row{&f.clock, &f.minutes, &f.odds, &f.giver} {
		row.Hidden = true
	}
	for _, row := range []*Row{&f.side, &f.name, &f.guest} {
		row.Hidden = false
	}
	f.guest.Note = "The menu lists the game under this name."
	f.opponent.Note = "After each turn you get a letter to send by mail or chat. Your friend does not need errant."
	if err := letters.Check(f.Variant()); err != nil {
		f.opponent.Note = text.Sentence(err.Error())
	}
}
