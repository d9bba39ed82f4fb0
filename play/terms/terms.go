// Package terms is what a local game is played for: its identity, whether it is
// still rated, and any odds. They are kept among the record's tags, so they last
// through saving, resuming and copying.
package terms

import (
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"errant/rules"
	"errant/saves"
)

// Terms are those of one game. The zero value is a game that counts for nothing.
type Terms struct {
	// ID is the same in every copy of the game.
	ID string
	// Unrated says why a game against the computer is not rated, if it is not.
	Unrated Reason
	Odds    Odds
}

// A Reason is why a game is not rated.
type Reason string

// The reasons, as they are stored.
const (
	Hint     Reason = "hint"
	Takeback Reason = "takeback"
	SetUp    Reason = "set-up"
	Older    Reason = "older"
	Seeded   Reason = "seed"
)

// Clause puts the reason in words.
func (r Reason) Clause() string {
	return cmp.Or(map[Reason]string{
		Hint:     "a hint was taken",
		Takeback: "a turn was taken back",
		SetUp:    "it starts from a set position",
		Older:    "it began before games were rated",
		Seeded:   "its seed was chosen, so the computer's play can be repeated",
	}[r], "its file says so")
}

const (
	tagID      = "ErrantGame"
	tagUnrated = "ErrantUnrated"
	tagOdds    = "ErrantOdds"

	idLength = 16
)

// IsTag reports whether a tag holds one of the terms.
func IsTag(tag saves.Tag) bool {
	return tag.Name == tagID || tag.Name == tagUnrated || tag.Name == tagOdds
}

// Of returns a record's terms.
func Of(record *saves.Record) (t Terms) {
	for _, tag := range record.Tags {
		switch tag.Name {
		case tagID:
			t.ID = tag.Value[:min(len(tag.Value), idLength)]
		case tagUnrated:
			t.Unrated = Reason(tag.Value)
		case tagOdds:
			t.Odds = readOdds(tag.Value, record)
		}
	}
	return t
}

// Write puts the terms in a record.
func (t Terms) Write(record *saves.Record) {
	record.Tags = slices.DeleteFunc(record.Tags, IsTag)
	for _, tag := range []saves.Tag{{Name: tagID, Value: t.ID}, {Name: tagUnrated, Value: string(t.Unrated)}, {Name: tagOdds, Value: t.Odds.tag()}} {
		if tag.Value != "" {
			record.Tags = append(record.Tags, tag)
		}
	}
}

// Begin makes a game count, as its players sit down. Resumed says that it goes on
// in its own file: the moves of any other may have been made with help.
func Begin(record *saves.Record, resumed bool) {
	t := Of(record)
	older := t.ID == "" && record.Reading.Saved
	if older {
		t.ID = Fingerprint(record)
	} else if t.ID == "" {
		t.ID = strings.ToLower(rand.Text()[:idLength])
	}
	t.Write(record)
	switch {
	case IsSetUp(record), !resumed && record.Game.Len() > 0:
		Unrate(record, SetUp)
	case older:
		Unrate(record, Older)
	}
}

// IsSetUp reports whether a game began from another position than the usual one.
func IsSetUp(record *saves.Record) bool { return record.Game.Start() != record.Game.Variant().Start() }

// Unrate ends a game's rating, and reports whether it had been rated.
func Unrate(record *saves.Record, why Reason) bool {
	t := Of(record)
	if t.ID == "" || t.Unrated != "" || !record.Players[rules.White].IsComputer() && !record.Players[rules.Black].IsComputer() {
		return false
	}
	t.Unrated = why
	t.Write(record)
	return true
}

// MarkSeeded makes a new game against the computer unrated, because its player
// chose the seed and could win by repeating moves that won before.
func MarkSeeded(record *saves.Record) {
	if record.Players[rules.White].IsComputer() || record.Players[rules.Black].IsComputer() {
		t := Of(record)
		t.Unrated = Seeded
		t.Write(record)
	}
}

// Fingerprint stands in for the ID of a game that was saved without one.
func Fingerprint(record *saves.Record) string {
	sum, game := sha256.New(), record.Game
	fmt.Fprintln(sum, game.Variant(), game.Start().FEN(), record.Date.Format(time.DateOnly), record.Seed)
	for i := range game.Len() {
		fmt.Fprintln(sum, game.Entry(i).Action.Coordinates())
	}
	return fmt.Sprintf("%x", sum.Sum(nil))[:idLength]
}

// Rematch returns the next game of the same players, with the colours swapped.
// Whoever gave odds gives them again.
func Rematch(last *saves.Record) (*saves.Record, error) {
	t, start := Of(last), last.Game.Start()
	if t.Odds.By = t.Odds.By.Other(); t.Odds.Gift.IsMaterial() {
		start = t.Odds.Start(start.Variant)
	}
	game, err := rules.NewGame(start)
	if err != nil {
		return nil, err
	}
	next := saves.NewRecord(game)
	next.Players = [2]saves.Player{last.Players[rules.Black], last.Players[rules.White]}
	next.Control, next.Seed = last.Control, last.Seed+1
	Terms{Odds: t.Odds}.Write(next)
	if t.Unrated == Seeded { // the next seed follows from the last
		MarkSeeded(next)
	}
	if t.ID != "" {
		Begin(next, false)
	}
	return next, nil
}
