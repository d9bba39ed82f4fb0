package study

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/boardscene"
	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
)

// A chapterList is the page that lists a study's chapters, over buttons that act on the
// one under the cursor. That is always the chapter that the study shows.
type chapterList struct {
	*Screen
	list    ui.List
	buttons []ui.Button
	focus   int // of the buttons
}

func (s *Screen) showChapters() {
	p := &chapterList{Screen: s}
	p.list = ui.List{Preview: true, Item: p.item}
	button := func(label string, do func() error) ui.Button { return ui.Button{Label: label, Msg: clickMsg(do)} }
	moveBy := func(places int) func() error {
		return func() error { return s.study.MoveChapter(s.study.ChapterIndex() + places) }
	}
	p.buttons = []ui.Button{
		button("Open", compose.Just(p.close)),
		button("Practise", s.practiseChapter),
		button("Add", p.add),
		button("Rename", compose.Just(p.rename)),
		button("Tags", compose.Just(s.showDetails)),
		button("Up", moveBy(-1)),
		button("Down", moveBy(1)),
		button("Delete", compose.Just(p.askDelete)),
	}
	s.page = p
}

func (p *chapterList) item(i int) ui.Item {
	return ui.Item{Label: fmt.Sprintf("%d. %s", i+1, p.study.Chapter(i).Name)}
}

func (p *chapterList) close() { p.page = nil }

func (p *chapterList) add() error {
	p.close()
	return p.study.Enter("chapter add")
}

func (p *chapterList) rename() {
	details := p.newDetails()
	details.form.Focus = details.chapterName
	p.page = details
}

func (p *chapterList) askDelete() {
	name := p.study.Chapter(p.study.ChapterIndex()).Name
	p.env.Ask(ui.Confirm("Delete this chapter?", name, "Delete", func() tea.Cmd {
		return p.Update(clickMsg(p.study.DeleteChapter))
	}))
}

// syncList puts the cursor on the chapter that the study shows.
func (p *chapterList) syncList() {
	p.list.Len = p.study.ChapterCount()
	p.list.Cursor = p.study.ChapterIndex()
}

func (p *chapterList) update(msg tea.Msg) {
	p.syncList()
	if ui.Is(msg, ui.Enter) {
		msg = p.buttons[p.focus].Msg
	}
	pasted, isPaste := ui.PastedText(msg)
	action, isAction := msg.(clickMsg)
	switch {
	case isAction:
		p.study.Hush()
		p.study.Refuse(action())
	case isPaste:
		p.study.Refuse(p.study.Import(pasted))
	case ui.Is(msg, ui.Back):
		p.close()
	case ui.Is(msg, ui.Left, ui.Previous):
		p.focus = ui.Cycle(p.focus, -1, len(p.buttons))
	case ui.Is(msg, ui.Right, ui.Next):
		p.focus = ui.Cycle(p.focus, 1, len(p.buttons))
	case ui.Is(msg, ui.Delete):
		p.askDelete()
	case ui.Is(msg, ui.UndoKey):
		p.study.Refuse(p.study.Enter("undo"))
	default:
		chosen := p.list.Update(msg)
		if p.list.Cursor != p.study.ChapterIndex() {
			p.study.OpenChapter(p.list.Cursor)
		}
		if chosen {
			p.close()
		}
	}
}

func (p *chapterList) draw(c *ui.Canvas) {
	const minListWidth, gap, maxMessageRows = 30, 2, 3
	p.syncList()
	title := text.Count(p.list.Len, "chapter")
	if name := p.study.Name(); name != "" {
		title = name + " · " + title
	}
	body := c.Page(title, ui.UpDown.As("chapter"), ui.LeftRight.As("button"), ui.Enter, ui.UndoKey, ui.HelpText("paste a game to add it"), ui.Back)
	c.Buttons(body.CutBottom(ui.ButtonsHeight(body.W, p.buttons...)), p.focus, p.buttons...)

	message, style := p.study.Said().Text, c.Styles.Plain
	if warning := p.warning(); warning != "" {
		message, style = "! "+warning, c.Styles.Warning
	} else if p.study.Said().Tone == compose.Error {
		message, style = "✗ "+message, c.Styles.Error
	}
	c.Text(body.CutBottom(min(max(len(ui.Wrap(message, body.W)), 1), maxMessageRows)), style, message)

	room := body.W - minListWidth - gap
	if width, height := p.env.Look.Size(room, body.H); width <= room && height <= body.H {
		chapter := p.study.Chapter(p.list.Cursor)
		scene := boardscene.Scene{Pieces: chapter.Start.Board, Flipped: chapter.Orientation == rules.Black}
		side := body
		body = side.CutLeft(side.W - width - gap)
		side.CutLeft(gap)
		c.Board(side, p.env.Look.Render(scene, width, height))
	}
	p.list.Draw(c, body)
}
