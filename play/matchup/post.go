package matchup

import (
	"errant/play/letters"
	"errant/rules/text"
)

// offerPost adds play by letter to the opponents.
func (f *Form) offerPost() {
	f.opponents, f.opponent.Options = append(f.opponents, ByPost), append(f.opponent.Options, "A friend by post")
	f.notes = []string{f.opponent.Note, f.guest.Note}
}

// adaptPost leaves out what a game by letter does not have, and says what it is.
func (f *Form) adaptPost() {
	if f.notes == nil {
		return
	}
	if f.against() != ByPost {
		f.opponent.Note, f.guest.Note = f.notes[0], f.notes[1]
		return
	}
	f.clock.Hidden, f.minutes.Hidden, f.odds.Hidden, f.giver.Hidden = true, true, true, true
	f.side.Hidden, f.name.Hidden, f.guest.Hidden = false, false, false
	f.guest.Note = "The menu lists the game under this name."
	f.opponent.Note = "After each turn you get a letter to send by mail or chat. Your friend needs no errant."
	if err := letters.Check(f.Variant()); err != nil {
		f.opponent.Note = text.Sentence(err.Error())
	}
}
