package saves

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

// The formats that errant writes. Only a record with secrets needs format 3, where
// it is either sealed or known not to be running. Every other record is written in
// format 2, so that older releases on a synced machine can still read it.
const (
	plainFormat  = 2
	sealedFormat = 3
)

// formatNumber returns the format that the record is written in.
func (r *Record) formatNumber() int {
	if r.HasSecrets() {
		return sealedFormat
	}
	return plainFormat
}

// The tags that stand for fields of a Record.
const (
	tagDate        = "Date"
	tagResult      = "Result"
	tagVariant     = "Variant"
	tagSetUp       = "SetUp"
	tagFEN         = "FEN"
	tagTimeControl = "TimeControl"
	tagTermination = "Termination"
	tagFormat      = "ErrantFormat"
	tagReason      = "ErrantReason"
	tagLetters     = "ErrantLetters"
	tagSeed        = "ErrantSeed"
	tagClocks      = "ErrantClocks"
	tagSealed      = "ErrantSealed"
	levelSuffix    = "Level" // after "White" or "Black"

	dateLayout = "2006.01.02"
	unknown    = "?"
)

var colors = [...]rules.Color{rules.White, rules.Black}

// roster is the seven tags that PGN puts first, with the values for "not known".
var roster = [...]Tag{
	{"Event", unknown}, {"Site", unknown}, {tagDate, "????.??.??"}, {"Round", unknown},
	{"White", unknown}, {"Black", unknown}, {tagResult, ""},
}

// termination is the PGN standard's word for a known ending.
func termination(reason rules.Reason) string {
	switch reason {
	case rules.Time:
		return "time forfeit"
	case rules.Abandonment:
		return "abandoned"
	default:
		return "normal"
	}
}

// header returns a record's tags: PGN's seven first, then ours, then the rest.
// A public header leaves out what would help to work out a secret.
func (r *Record) header(public bool, letters rules.Letters) []Tag {
	first, given := slices.Clone(roster[:]), r.ownTags(public, letters)
	for _, tag := range r.Tags {
		if !public && pgn.IsTagName(tag.Name) && !isReserved(tag.Name) {
			given = append(given, tag)
		}
	}
	var rest []Tag
	seen := map[string]bool{}
	for _, tag := range given {
		at := slices.IndexFunc(first, func(t Tag) bool { return strings.EqualFold(t.Name, tag.Name) })
		switch name := strings.ToLower(tag.Name); {
		case seen[name]:
		case at >= 0:
			first[at].Value, seen[name] = tag.Value, true
		default:
			rest, seen[name] = append(rest, tag), true
		}
	}
	return append(first, rest...)
}

// isReserved reports the tags that may come only from a record's fields.
func isReserved(name string) bool {
	reserved := []string{
		tagResult, tagVariant, tagSetUp, tagFEN, tagFormat, tagReason, tagLetters, tagSeed, tagClocks, tagSealed,
		"White" + levelSuffix, "Black" + levelSuffix,
	}
	return slices.ContainsFunc(reserved, func(r string) bool { return strings.EqualFold(r, name) })
}

func (r *Record) ownTags(public bool, letters rules.Letters) []Tag {
	var tags []Tag
	add := func(wanted bool, name, value string) {
		if wanted {
			tags = append(tags, Tag{name, value})
		}
	}
	variant, start, outcome := r.Game.Variant(), r.Game.Start(), r.Game.Outcome()
	add(!r.Date.IsZero(), tagDate, r.Date.Format(dateLayout))
	add(true, tagResult, outcome.Result.String())
	add(true, tagFormat, strconv.Itoa(r.formatNumber())) // early, so that a file cut short is known for ours
	add(variant != rules.Chess, tagVariant, variant.String())
	add(letters != rules.EngineLetters, tagLetters, letters.String())
	if start != variant.Start() {
		tags = append(tags, Tag{tagSetUp, "1"}, Tag{tagFEN, start.FENIn(letters)})
	}
	for _, color := range colors {
		player := r.Players[color]
		add(true, color.Title(), cmp.Or(text.Name(player.Name), unknown))
		add(player.Level > 0, color.Title()+levelSuffix, strconv.Itoa(player.Level))
	}
	add(r.Control.Timed(), tagTimeControl, strings.TrimSuffix(r.Control.format(time.Second), "+0"))
	add(outcome.Reason != rules.NoReason, tagTermination, termination(outcome.Reason))
	add(outcome.Reason != rules.NoReason, tagReason, outcome.Reason.String())
	add(r.Seed != 0 && !public, tagSeed, strconv.FormatUint(r.Seed, 10))
	add(r.Control.Timed() && !public, tagClocks, pgn.FormatClock(r.Remaining[rules.White])+" "+pgn.FormatClock(r.Remaining[rules.Black]))
	return tags
}

// readTags fills the fields that tags stand for, once the moves have been read.
func (r *Record) readTags(written *pgn.Game) error {
	for _, tag := range written.Tags {
		used, err := r.readTag(tag)
		if err != nil {
			return tagError(tag, err)
		}
		if !used && !isReserved(tag.Name) && strings.Trim(tag.Value, "?.") != "" {
			r.Tags = append(r.Tags, Tag{tag.Name, tag.Value})
		}
	}
	r.resetClocks()
	if tag, ok := written.Tag(tagClocks); ok && r.Control.Timed() {
		return tagError(tag, r.readClocks(tag.Value))
	}
	return nil
}

func (r *Record) readTag(tag pgn.Tag) (used bool, err error) {
	is := func(name string) bool { return strings.EqualFold(tag.Name, name) }
	for _, color := range colors {
		switch player := &r.Players[color]; {
		case is(color.Title()):
			if tag.Value != unknown {
				player.Name = text.Name(tag.Value)
			}
			return true, nil
		case is(color.Title() + levelSuffix):
			if player.Level, err = strconv.Atoi(tag.Value); err != nil || player.Level < 0 || player.Level > maxLevel {
				return true, fmt.Errorf("a level runs from 1 to %d", maxLevel)
			}
		}
	}
	switch {
	case is(tagDate):
		date, err := time.ParseInLocation(dateLayout, tag.Value, time.Local)
		r.Date, used = date, err == nil
	case is(tagTimeControl):
		r.Control, used = parseControl(tag.Value, time.Second)
	case is(tagTermination):
		used = r.Game.Outcome().Reason != rules.NoReason
	case is(tagSeed):
		if r.Seed, err = strconv.ParseUint(tag.Value, 10, 64); err != nil {
			return true, errors.New("a seed is a whole number")
		}
	}
	return used, nil
}

func (r *Record) readClocks(value string) error {
	white, black, _ := strings.Cut(value, " ")
	for color, written := range []string{white, black} {
		left, ok := pgn.ParseClock(written)
		if !ok {
			return errors.New(`it should give White's time and Black's, as in "0:04:58 0:05:00"`)
		}
		r.Remaining[color] = left
	}
	return nil
}

func tagError(tag pgn.Tag, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d, %s %s: %w", tag.Line, tag.Name, excerpt(tag.Value), err)
}
