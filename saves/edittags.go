package saves

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

// MaxTagLength is the most characters in the name or the value of an edited tag, as in the PGN standard.
const MaxTagLength = 255

// Source returns the record that the tree was made from, with its tags as they have been
// edited. Its moves are not kept up to date, and it must not be changed.
func (t *Tree) Source() *Record { return t.source }

// EditableTags returns the tags that [Tree.SetTags] can change, apart from those of
// [Record.Chapter]. PGN's seven come first, with "" for a value that is not known.
func (r *Record) EditableTags() (tags []Tag) {
	for _, tag := range r.header(rules.EngineLetters) {
		if pgn.IsPlaceholder(tag.Value) {
			tag.Value = ""
		}
		if r.checkEditable(tag.Name) == nil && !isOneOf(tag.Name, TagStudyName, TagChapterName, TagOrientation) {
			tags = append(tags, tag)
		}
	}
	return tags
}

func isOneOf(name string, names ...string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(name, other) })
}

// checkEditable says why a tag cannot be set, or returns nil.
func (r *Record) checkEditable(name string) error {
	switch {
	case !pgn.IsTagName(name) || len(name) > MaxTagLength:
		return fmt.Errorf("%s cannot be a tag's name, which is one word, such as Annotator", excerpt(name))
	case isOneOf(name, tagResult):
		return nil
	case isReserved(name), strings.HasPrefix(strings.ToLower(name), "errant"),
		isOneOf(name, tagTermination) && r.Game.Outcome().Reason != rules.NoReason:
		return fmt.Errorf("the tag %s follows from the game, and cannot be edited", name)
	}
	return nil
}

// SetTags changes some tags, and removes those whose value is empty. After an error
// nothing has changed. Edits must be undone in reverse order.
func (t *Tree) SetTags(tags ...Tag) (undo func(), err error) {
	edited, end := t.source.Clone(), t.sourceEnd
	if slices.ContainsFunc(tags, func(tag Tag) bool { return isOneOf(tag.Name, tagResult) }) {
		edited, end = t.Record(), t.root.lineEnd() // a result is that of the main line as it is now
	}
	for _, tag := range tags {
		if err := edited.setTag(tag.Name, text.Line(tag.Value)); err != nil {
			return nil, err
		}
	}
	oldSource, oldEnd := t.source, t.sourceEnd
	t.source, t.sourceEnd = edited, end
	return func() { t.source, t.sourceEnd = oldSource, oldEnd }, nil
}

func (r *Record) setTag(name, value string) error {
	if err := r.checkEditable(name); err != nil {
		return err
	}
	if utf8.RuneCountInString(value) > MaxTagLength {
		return fmt.Errorf("a tag holds at most %d characters", MaxTagLength)
	}
	if strings.Trim(value, "?.") == "" {
		value = ""
	}
	for _, color := range colors {
		if isOneOf(name, color.Title()) {
			return r.setPlayer(color, value)
		}
	}
	switch {
	case isOneOf(name, tagResult):
		return r.setResult(value)
	case isOneOf(name, tagDate):
		return r.setDate(value)
	case isOneOf(name, TagStudyName, TagChapterName, TagOrientation):
		return r.setChapterTag(name, value)
	case isOneOf(name, tagTimeControl):
		var understood bool
		r.Control, understood = parseControl(value, time.Second)
		r.resetClocks()
		if understood {
			value = ""
		}
	}
	r.putTag(name, value)
	return nil
}

func (r *Record) setPlayer(color rules.Color, name string) error {
	if text.Name(name) != name {
		return fmt.Errorf("a player's name has at most %d characters", text.MaxName)
	}
	r.Players[color].Name = name
	return nil
}

func (r *Record) setResult(value string) error {
	ending, ok := pgn.ParseResult(cmp.Or(value, rules.Unfinished.String()))
	if !ok || ending.MoverLoses {
		return errors.New("a result is 1-0, 0-1, 1/2-1/2 or *")
	}
	if ending.Result == r.Game.Outcome().Result {
		return nil
	}
	game := r.Game.Prefix(r.Game.Len())
	if game.Outcome().Over() {
		return fmt.Errorf("the main line ends on the board, so its result stays %s", game.Outcome().Result)
	}
	if ending.Result != rules.Unfinished {
		if err := game.ReplayOutcome(rules.Outcome{Result: ending.Result}); err != nil {
			return err
		}
	}
	r.Game = game
	r.putTag(tagTermination, "")
	return nil
}

// partialDate matches a date of which some part is not known.
var partialDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d{4}\.(0[1-9]|1[0-2]|\?\?)\.\?\?$`)
})

func (r *Record) setDate(value string) error {
	value = strings.NewReplacer("-", ".", "/", ".").Replace(value)
	switch len(value) {
	case len("1992"):
		value += ".??.??"
	case len("1992.05"):
		value += ".??"
	}
	date, err := time.ParseInLocation(dateLayout, value, time.Local)
	switch {
	case err == nil:
		value = ""
	case value != "" && !partialDate().MatchString(value):
		return errors.New("write a date as 1992.05.31, or only its year or its year and month")
	}
	r.Date = date
	r.putTag(tagDate, value)
	return nil
}

func (r *Record) setChapterTag(name, value string) error {
	chapter := r.Chapter()
	switch {
	case isOneOf(name, TagOrientation) && isOneOf(value, "", rules.White.String()):
		chapter.Orientation = rules.White
	case isOneOf(name, TagOrientation) && isOneOf(value, rules.Black.String()):
		chapter.Orientation = rules.Black
	case isOneOf(name, TagOrientation):
		return errors.New("the orientation is white or black")
	case value == "":
		return errors.New("a name cannot be empty")
	case isOneOf(name, TagStudyName):
		chapter.Study = value
	default:
		chapter.Name = value
	}
	r.SetChapter(chapter)
	return nil
}
