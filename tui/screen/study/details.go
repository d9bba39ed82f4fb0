package study

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/widget/form"
)

// details is the page on which a study's name, and a chapter's name and tags, are edited.
type details struct {
	*Screen
	back page // what it returns to; nil for the board
	form *form.Form

	fields                           []tagField
	chapterName, bottomSide, another *form.Row
}

// A tagField is the row of one tag, with the value that it had at first.
type tagField struct {
	row *form.Row
	was saves.Tag
}

func (s *Screen) showDetails() { s.page = s.newDetails() }

func (s *Screen) newDetails() *details {
	p := &details{Screen: s, back: s.page}
	var rows []*form.Row
	addField := func(label string, tag saves.Tag, note string) *form.Row {
		row := &form.Row{Label: label, Field: ui.NewField(max(saves.MaxTagLength, len(tag.Value))), Note: note}
		row.Field.Set(tag.Value)
		rows = append(rows, row)
		p.fields = append(p.fields, tagField{row: row, was: saves.Tag{Name: tag.Name, Value: row.Field.Value()}})
		return row
	}
	chapter := s.study.Chapter(s.study.ChapterIndex())
	studyName, chapterName := s.study.Name(), chapter.Name
	if saved, _ := s.study.Saved(); s.study.Replay().IsBlank() && !saved {
		studyName, chapterName = "", "" // These can be typed without first erasing the defaults.
	}
	addField("Study", saves.Tag{Name: saves.TagStudyName, Value: studyName}, "The name that Saved games lists it by.").Field.Placeholder = s.study.Name()
	p.chapterName = addField("Chapter", saves.Tag{Name: saves.TagChapterName, Value: chapterName}, "")
	p.chapterName.Field.Placeholder = chapter.Name
	p.bottomSide = &form.Row{
		Label: "Side", Options: []string{rules.White: rules.White.Title(), rules.Black: rules.Black.Title()}, Chosen: int(chapter.Orientation),
		Note: "It is at the bottom of the board, and is the side that you practise.",
	}
	rows = append(rows, p.bottomSide)
	for _, tag := range s.study.Tags() {
		const longestLabel = 14
		addField(ui.Clip(tag.Name, longestLabel), tag, "A tag that is left empty is removed.")
	}
	p.another = &form.Row{Label: "Another tag", Field: ui.NewField(2 * saves.MaxTagLength), Note: "Its name and its value, as in: Annotator Ann"}
	p.form = form.New(append(rows, p.another, &form.Row{Label: "Save"})...)
	return p
}

// changedTags returns the tags that differ from what they were.
func (p *details) changedTags() (tags []saves.Tag) {
	for _, field := range p.fields {
		if value := field.row.Field.Value(); value != field.was.Value {
			tags = append(tags, saves.Tag{Name: field.was.Name, Value: value})
		}
	}
	if side := rules.Color(p.bottomSide.Chosen); side != p.study.Replay().Orientation() {
		tags = append(tags, saves.Tag{Name: saves.TagOrientation, Value: side.String()})
	}
	if typed := strings.TrimSpace(p.another.Field.Value()); typed != "" {
		name, value, _ := strings.Cut(typed, " ")
		tags = append(tags, saves.Tag{Name: name, Value: value})
	}
	return tags
}

func (p *details) update(msg tea.Msg) {
	if ui.Is(msg, ui.Back) {
		p.page = p.back
		return
	}
	if event := p.form.Update(msg); event != form.Submitted {
		return
	}
	if len(strings.Fields(p.another.Field.Value())) == 1 {
		p.form.Problem = "Give the new tag a value after its name."
		return
	}
	if err := p.study.SetTags(p.changedTags()...); err != nil {
		p.form.Problem = ui.Sentence(err.Error())
		return
	}
	p.page = p.back
}

func (p *details) draw(c *ui.Canvas) {
	p.form.Draw(c, c.Page("Details", ui.UpDown, ui.Enter.As("saves"), ui.Back.As("cancels")))
}
