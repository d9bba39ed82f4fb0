package saves

import (
	"cmp"
	"slices"
	"strings"

	"errant/rules"
	"errant/saves/pgn"
)

// The tags of a study's chapter, as Lichess names them.
const (
	TagStudyName   = "StudyName"
	TagChapterName = "ChapterName"
	TagOrientation = "Orientation"
)

// MaxChapters is the most games in one study.
const MaxChapters = 200

const tagEvent = "Event"

// eventSeparator stands between the two names in a chapter's Event tag.
const eventSeparator = ": "

// A Chapter is what a game's tags say of its place in a study, which is a file of games.
// The names are empty for a game that is not in one.
type Chapter struct {
	Study, Name string
	// Orientation is the side at the bottom of the board.
	Orientation rules.Color
}

// Tag returns the value of one of the record's other tags, or "".
func (r *Record) Tag(name string) string {
	if i := r.tagIndex(name); i >= 0 {
		return r.Tags[i].Value
	}
	return ""
}

func (r *Record) tagIndex(name string) int {
	return slices.IndexFunc(r.Tags, func(tag Tag) bool { return strings.EqualFold(tag.Name, name) })
}

// putTag sets one of the record's other tags, or removes it if the value is empty.
func (r *Record) putTag(name, value string) {
	i := r.tagIndex(name)
	switch {
	case i >= 0 && value == "":
		r.Tags = slices.Delete(r.Tags, i, i+1)
	case i >= 0:
		r.Tags[i].Value = value
	case value != "":
		r.Tags = append(r.Tags, Tag{Name: name, Value: value})
	}
}

// Chapter returns the record's names and orientation. A name that has no tag of its own is
// taken from the Event tag, where Lichess writes both.
func (r *Record) Chapter() Chapter {
	chapter := Chapter{Study: r.Tag(TagStudyName), Name: r.Tag(TagChapterName)}
	if strings.EqualFold(r.Tag(TagOrientation), rules.Black.String()) {
		chapter.Orientation = rules.Black
	}
	event := r.Tag(tagEvent)
	switch {
	case chapter.Name != "":
		if study, found := strings.CutSuffix(event, eventSeparator+chapter.Name); found {
			chapter.Study = cmp.Or(chapter.Study, study)
		}
	case chapter.Study != "":
		if name, found := strings.CutPrefix(event, chapter.Study+eventSeparator); found {
			chapter.Name = name
		}
	case isStudyAddress(r.Tag("Site")):
		if study, name, found := strings.Cut(event, eventSeparator); found {
			chapter.Study, chapter.Name = study, name
		}
	}
	return chapter
}

// isStudyAddress reports whether a Site tag is the address of a study on Lichess. In its
// older exports nothing else shows that a game is a chapter.
func isStudyAddress(site string) bool { return strings.Contains(site, "/study/") }

// SetChapter changes the tags that [Record.Chapter] reads. The Event tag, which other programs
// show, gets both names unless it says something else.
func (r *Record) SetChapter(chapter Chapter) {
	old := r.Chapter()
	event := r.Tag(tagEvent)
	if chapter.Study != "" && chapter.Name != "" && (event == "" || event == old.Study+eventSeparator+old.Name) {
		r.putTag(tagEvent, chapter.Study+eventSeparator+chapter.Name)
	}
	r.putTag(TagStudyName, chapter.Study)
	r.putTag(TagChapterName, chapter.Name)
	if chapter.Orientation != old.Orientation {
		r.putTag(TagOrientation, chapter.Orientation.String())
	}
}

// isLichessChapter reports whether a game is a chapter as Lichess exports it. No line of
// one is wrapped, and a single line break stands between a comment's paragraphs.
func isLichessChapter(written *pgn.Game) bool {
	_, named := written.Tag(TagChapterName)
	site, _ := written.Tag("Site")
	return !isSave(written) && (named || isStudyAddress(site.Value))
}
