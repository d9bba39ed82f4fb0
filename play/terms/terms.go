// Package terms holds the terms of a local game: its id, whether it is rated, any
// odds, and how it first ended. They are stored in the record's tags, so they
// survive saving, resuming and copying, and a game's file alone is enough to rate it.
package terms

import (
	"crypto/rand"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"errant/rules"
	"errant/saves"
)

// Terms are the terms of one game. The zero value is a game that is not counted.
type Terms struct {
	// ID is the same in every copy of the game.
	ID string
	// Unrated says why a game against the computer is not rated. It is empty if it is.
	Unrated Reason
	Odds    Odds
	// FirstEnding is zero until the game has ended. It stays as it is if the players
	// then undo a turn and play on.
	FirstEnding Ending
}

// A Reason is why a game is not rated.
type Reason string

// The reasons, as they are stored.
const (
	Hint       Reason = "hint"
	Takeback   Reason = "takeback"
	SetUp      Reason = "set-up"
	Older      Reason = "older"
	Seeded     Reason = "seed"
	Analysed   Reason = "analysed"
	EndedEarly Reason = "ended-early"
)

// Clause puts the reason in words, to follow "not rated:".
func (r Reason) Clause() string {
	switch r {
	case Hint:
		return "a hint was taken"
	case Takeback:
		return "a turn was taken back"
	case SetUp:
		return "it began from a set position or a file"
	case Older:
		return "it began before games were rated"
	case Seeded:
		return "it was started with --seed"
	case Analysed:
		return "it was analysed before it ended"
	case EndedEarly:
		return "it ended before both sides had moved"
	default:
		return "its file says so"
	}
}

const (
	tagID      = "ErrantGame"
	tagUnrated = "ErrantUnrated"
	tagOdds    = "ErrantOdds"
	tagEnded   = "ErrantEnded"

	idLength        = 16
	maxReasonLength = 32
)

// IsTag reports whether a tag holds one of the terms.
func IsTag(tag saves.Tag) bool {
	return slices.Contains([]string{tagID, tagUnrated, tagOdds, tagEnded}, tag.Name)
}

// Of returns a record's terms.
func Of(record *saves.Record) Terms {
	var t Terms
	for _, tag := range record.Tags {
		switch tag.Name {
		case tagID:
			t.ID = truncate(tag.Value, idLength)
		case tagUnrated:
			t.Unrated = Reason(truncate(tag.Value, maxReasonLength))
		case tagOdds:
			t.Odds = parseOdds(tag.Value, record)
		case tagEnded:
			t.FirstEnding = parseEnding(tag.Value)
		}
	}
	return t
}

// truncate cuts s to at most n bytes, and drops a character that the cut would split.
func truncate(s string, n int) string {
	return strings.ToValidUTF8(s[:min(len(s), n)], "")
}

// Write puts the terms in a record's tags.
func (t Terms) Write(record *saves.Record) {
	record.Tags = slices.DeleteFunc(record.Tags, IsTag)
	tags := []saves.Tag{
		{Name: tagID, Value: t.ID},
		{Name: tagUnrated, Value: string(t.Unrated)},
		{Name: tagOdds, Value: t.Odds.tagValue()},
		{Name: tagEnded, Value: t.FirstEnding.tagValue()},
	}
	for _, tag := range tags {
		if tag.Value != "" {
			record.Tags = append(record.Tags, tag)
		}
	}
}

// Begin gives a game an id, so that it will be counted, and decides whether it is
// rated. It is called whenever play starts or resumes. The flag resumed says that the
// game goes on in its own file: moves from any other file may have been made with help.
func Begin(record *saves.Record, resumed bool) {
	t := Of(record)
	predatesRatings := t.ID == "" && record.Reading.Saved
	if predatesRatings {
		t.ID = Fingerprint(record)
	} else if t.ID == "" {
		t.ID = strings.ToLower(rand.Text()[:idLength])
	}
	t.Write(record)
	switch {
	case IsSetUp(record), !resumed && record.Game.Len() > 0:
		Unrate(record, SetUp)
	case predatesRatings:
		Unrate(record, Older)
	}
}

// IsSetUp reports whether a game began from another position than the usual one.
func IsSetUp(record *saves.Record) bool {
	return record.Game.Start() != record.Game.Variant().Start()
}

// IsStillRated reports whether a game against the computer is rated, and has not
// ended yet. After its first ending, nothing changes how a game was counted.
func IsStillRated(record *saves.Record) bool {
	t := Of(record)
	return t.ID != "" && t.Unrated == "" && t.FirstEnding.IsZero() && hasComputer(record)
}

func hasComputer(record *saves.Record) bool {
	return record.Players[rules.White].IsComputer() || record.Players[rules.Black].IsComputer()
}

// Unrate makes a game unrated if it [IsStillRated], and reports whether it was.
func Unrate(record *saves.Record, why Reason) bool {
	if !IsStillRated(record) {
		return false
	}
	t := Of(record)
	t.Unrated = why
	t.Write(record)
	return true
}

// MarkSeeded makes a new game against the computer unrated, because its player
// chose the seed and could win by repeating moves that won before.
func MarkSeeded(record *saves.Record) {
	if hasComputer(record) {
		t := Of(record)
		t.Unrated = Seeded
		t.Write(record)
	}
}

// Fingerprint returns an id for a game that was saved without one. It is a hash of
// the game's start, date, seed and moves, so copies of the file get the same id.
func Fingerprint(record *saves.Record) string {
	game := record.Game
	hash := sha256.New()
	fmt.Fprintln(hash, game.Variant(), game.Start().FEN(), record.Date.Format(time.DateOnly), record.Seed)
	for i := range game.Len() {
		fmt.Fprintln(hash, game.Entry(i).Action.Coordinates())
	}
	return fmt.Sprintf("%x", hash.Sum(nil))[:idLength]
}

// Rematch returns the next game of the same players, with the colours swapped.
// Whoever gave odds gives them again.
func Rematch(last *saves.Record) (*saves.Record, error) {
	lastTerms := Of(last)
	odds := Odds{By: lastTerms.Odds.By.Other(), Kind: lastTerms.Odds.Kind}
	start := last.Game.Start()
	if odds.Kind.IsMaterial() {
		start = odds.Start(start.Variant)
	}
	game, err := rules.NewGame(start)
	if err != nil {
		return nil, err
	}
	next := saves.NewRecord(game)
	next.Players = [2]saves.Player{last.Players[rules.Black], last.Players[rules.White]}
	next.Control = last.Control
	next.Seed = last.Seed + 1
	Terms{Odds: odds}.Write(next)
	if lastTerms.Unrated == Seeded { // the new seed follows from the chosen one
		MarkSeeded(next)
	}
	if lastTerms.ID != "" {
		Begin(next, false)
	}
	return next, nil
}
