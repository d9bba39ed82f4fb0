package saves

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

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
	{Name: "Event", Value: unknown},
	{Name: "Site", Value: unknown},
	{Name: tagDate, Value: "????.??.??"},
	{Name: "Round", Value: unknown},
	{Name: "White", Value: unknown},
	{Name: "Black", Value: unknown},
	{Name: tagResult},
}

// termination returns the PGN standard's word for a known ending.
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

// header returns all of a record's tags: PGN's seven first, then errant's, then the rest.
func (r *Record) header(letters rules.Letters) []Tag {
	tags := r.publicTags(letters)
	if r.Seed != 0 {
		tags = append(tags, Tag{Name: tagSeed, Value: strconv.FormatUint(r.Seed, 10)})
	}
	if r.Control.Timed() {
		clocks := pgn.FormatClock(r.Remaining[rules.White]) + " " + pgn.FormatClock(r.Remaining[rules.Black])
		tags = append(tags, Tag{Name: tagClocks, Value: clocks})
	}
	for _, tag := range r.Tags {
		if pgn.IsTagName(tag.Name) && !isReserved(tag.Name) {
			tags = append(tags, tag)
		}
	}
	return inRosterOrder(tags)
}

// publicHeader is header without what could give a secret away: the seed of the
// computer's moves, the clocks, and other tags, which may say anything.
func (r *Record) publicHeader() []Tag { return inRosterOrder(r.publicTags(rules.EngineLetters)) }

// inRosterOrder returns the seven tags of the roster, and then the others in their
// order. Of two tags with one name, it keeps the first.
func inRosterOrder(tags []Tag) []Tag {
	ordered := slices.Clone(roster[:])
	seen := map[string]bool{}
	for _, tag := range tags {
		name := strings.ToLower(tag.Name)
		if seen[name] {
			continue
		}
		seen[name] = true
		if i := slices.IndexFunc(roster[:], func(t Tag) bool { return strings.EqualFold(t.Name, name) }); i >= 0 {
			ordered[i].Value = tag.Value
		} else {
			ordered = append(ordered, tag)
		}
	}
	return ordered
}

// isReserved reports whether a tag may be written only from a record's fields.
func isReserved(name string) bool {
	reserved := []string{
		tagResult, tagVariant, tagSetUp, tagFEN, tagFormat, tagReason, tagLetters, tagSeed, tagClocks, tagSealed,
		"White" + levelSuffix, "Black" + levelSuffix,
	}
	return slices.ContainsFunc(reserved, func(r string) bool { return strings.EqualFold(r, name) })
}

// publicTags returns the tags for those of the record's fields that anyone may know.
func (r *Record) publicTags(letters rules.Letters) []Tag {
	var tags []Tag
	add := func(name, value string) { tags = append(tags, Tag{Name: name, Value: value}) }
	variant, start, outcome := r.Game.Variant(), r.Game.Start(), r.Game.Outcome()
	if !r.Date.IsZero() {
		add(tagDate, r.Date.Format(dateLayout))
	}
	add(tagResult, outcome.Result.String())
	add(tagFormat, strconv.Itoa(r.formatNumber())) // early, so that a file that is cut short is still known as errant's
	if variant != rules.Chess {
		add(tagVariant, variant.String())
	}
	if letters != rules.EngineLetters {
		add(tagLetters, letters.String())
	}
	if start != variant.Start() {
		add(tagSetUp, "1")
		add(tagFEN, start.FENIn(letters))
	}
	for _, color := range colors {
		player := r.Players[color]
		add(color.Title(), cmp.Or(text.Name(player.Name), unknown))
		if player.IsComputer() {
			add(color.Title()+levelSuffix, strconv.Itoa(player.Level))
		}
	}
	if r.Control.Timed() {
		add(tagTimeControl, strings.TrimSuffix(r.Control.format(time.Second), "+0"))
	}
	if outcome.Reason != rules.NoReason {
		add(tagTermination, termination(outcome.Reason))
		add(tagReason, outcome.Reason.String())
	}
	return tags
}

// readTags fills the fields that tags stand for, and keeps the other tags in r.Tags.
// The game must already have its result.
func (r *Record) readTags(written *pgn.Game) error {
	for _, tag := range written.Tags {
		used, err := r.readTag(tag)
		if err != nil {
			return tagError(tag, err)
		}
		if !used && !isReserved(tag.Name) && strings.Trim(tag.Value, "?.") != "" {
			r.Tags = append(r.Tags, Tag{Name: tag.Name, Value: tag.Value})
		}
	}
	return nil
}

// readTag fills the field that a tag stands for, and reports whether there is one. A
// date or a time control that errant cannot use is left to be kept as a tag.
func (r *Record) readTag(tag pgn.Tag) (used bool, err error) {
	is := func(name string) bool { return strings.EqualFold(tag.Name, name) }
	for _, color := range colors {
		if is(color.Title()) {
			if tag.Value != unknown {
				r.setName(color, tag.Value)
			}
			return true, nil
		}
		if is(color.Title() + levelSuffix) {
			level, err := strconv.Atoi(tag.Value)
			if err != nil || level < 0 || level > maxLevel {
				return true, fmt.Errorf("a level runs from 1 to %d", maxLevel)
			}
			r.Players[color].Level = level
			return true, nil
		}
	}
	switch {
	case is(tagDate):
		r.Date, err = time.ParseInLocation(dateLayout, tag.Value, time.Local)
		return err == nil, nil
	case is(tagTimeControl):
		r.Control, used = parseControl(tag.Value, time.Second)
		return used, nil
	case is(tagTermination):
		return r.Game.Outcome().Reason != rules.NoReason, nil
	case is(tagSeed):
		r.Seed, err = strconv.ParseUint(tag.Value, 10, 64)
		if err != nil {
			return true, errors.New("a seed is a whole number")
		}
		return true, nil
	}
	return false, nil
}

// setName gives a player a name from the file, cut to the length that errant allows.
func (r *Record) setName(color rules.Color, name string) {
	r.Players[color].Name = text.Name(name)
	if r.Players[color].Name != text.Line(name) {
		r.warn("%s's name is cut to %d characters", color.Title(), text.MaxName)
	}
}

// sideLabel matches the labels in "White: Aldo Kustrin. Black: Michael Keller".
var sideLabel = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:white|black) ?:`) })

// readNamesInTitle takes the players' names from a title that labels them. A tag that
// is read later overrules it.
func (r *Record) readNamesInTitle(title []string) {
	var names [2]string
	for _, line := range title {
		labels := sideLabel().FindAllStringIndex(line, len(colors))
		for i, label := range labels {
			labelStart, nameStart := label[0], label[1]
			nameEnd := len(line)
			if i+1 < len(labels) {
				nameEnd = labels[i+1][0]
			}
			color := rules.White
			if strings.HasPrefix(strings.ToLower(line[labelStart:]), "black") {
				color = rules.Black
			}
			names[color] = strings.Trim(line[nameStart:nameEnd], " .,;-–—")
		}
	}
	for _, color := range colors {
		r.setName(color, names[color])
	}
}

// readClocksTag sets the clocks to what they showed when the game was saved.
func (r *Record) readClocksTag(written *pgn.Game) error {
	tag, ok := written.Tag(tagClocks)
	if !ok {
		return nil
	}
	if !r.Control.Timed() {
		r.warn("line %d: the %s tag is dropped, since the game has no time control", tag.Line, tagClocks)
		return nil
	}
	white, black, _ := strings.Cut(tag.Value, " ")
	for color, clock := range []string{white, black} {
		left, ok := pgn.ParseClock(clock)
		if !ok {
			return tagError(tag, errors.New(`it should give White's time and Black's, as in "0:04:58 0:05:00"`))
		}
		r.Remaining[color] = left
	}
	return nil
}
