package library

import (
	"fmt"
	"path/filepath"
	"strings"

	"errant/play/boardscene"
	"errant/play/library"
	"errant/rules"
	"errant/rules/text"
	"errant/tui/ui"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	// In a narrow window the first few keys get a help line of their own.
	const widthForOneHelpLine, firstKeys = 72, 3
	keys := s.keys()
	var upperKeys []ui.Binding
	if s.env.Width < widthForOneHelpLine && len(keys) > firstKeys+1 {
		upperKeys, keys = keys[:firstKeys], keys[firstKeys:]
	}
	body := c.Page(s.title(), keys...)
	if upperKeys != nil {
		c.Help(body.CutBottom(1), upperKeys...)
	}
	tabs := make([]ui.Button, s.tabCount())
	for tab := range s.tabCount() {
		tabs[tab] = ui.Button{Label: tab.String(), Msg: tab}
	}
	c.Buttons(body.CutTop(ui.ButtonsHeight(body.W, tabs...)), int(s.stage), tabs...)
	line := body.CutTop(1)
	if s.searching || s.search.Value() != "" {
		c.Lines(line.CutLeft(len("Find: ")), c.Styles.Accent.Render("Find:"))
		s.search.Draw(c, line, s.searching)
	}
	if len(s.shown) == 0 {
		c.Text(body.Centre(body.W-4, body.H-2), c.Styles.Muted, s.emptyListText())
		return
	}
	s.drawSelected(c, &body, s.selected())
	s.list.Item = func(i int) ui.Item { return s.item(s.shown[i], body.W) }
	s.list.Draw(c, body)
}

func (s *Screen) title() string {
	title := "Pasted text"
	switch {
	case s.source == nil:
		return "Saved games"
	case s.source.Path != "":
		title = text.Line(filepath.Base(s.source.Path))
	}
	if s.reader != nil {
		title += " · reading…"
	}
	return title
}

// item returns a game's row, with more details the wider the list is.
func (s *Screen) item(g *game, width int) ui.Item {
	const widthForProgress, widthForDate = minListWidth, 72
	item := ui.Item{Label: g.Name()}
	switch {
	case !g.Known:
		item.Label = "…"
	case g.Err != nil && s.source != nil:
		item.Label = s.errorText(g)
	case g.Err != nil:
		item = ui.Item{Label: "! " + item.Label, Detail: "damaged "}
	default:
		item.Detail, _, _ = strings.Cut(g.Variant.Title(), " ")
		if width >= widthForProgress {
			item.Detail = fmt.Sprintf("%-11s %-8s", item.Detail, library.Progress(g.Summary))
		}
		if g.Chapters > 1 {
			item.Detail = fmt.Sprintf("%-*s", len(item.Detail), g.Progress())
		}
	}
	if s.source != nil {
		item.Label = fmt.Sprintf("%d. %s", g.Number, item.Label)
	} else if width >= widthForDate {
		item.Detail += g.Modified.Format("  _2 Jan 2006")
	}
	item.Label = ui.Clip(item.Label, width-ui.Width(item.Detail)-ui.ItemPadding)
	return item
}

// minListWidth is what the list keeps beside a board.
const minListWidth = 48

// drawSelected draws the selected game's board and details to the right of the list or,
// in a small window, only the details below it. It cuts their space from the body.
func (s *Screen) drawSelected(c *ui.Canvas, body *ui.Rect, g *game) {
	const gap, detailRows, detailWidth = 2, 4, 26
	room := ui.Rect{W: body.W - minListWidth - gap, H: body.H - detailRows}
	width, height := s.env.Look.Size(room.W, room.H)
	if width > room.W || height > room.H {
		s.drawDetail(c, body.CutBottom(max(3, body.H/4)), g)
		return
	}
	side := *body
	*body = side.CutLeft(side.W - max(width, min(detailWidth, room.W)) - gap)
	side.CutLeft(gap)
	if g.Known && g.Err == nil {
		scene := boardscene.Scene{Pieces: g.Position.Board, Flipped: g.Orientation() == rules.Black}
		c.Board(side.CutTop(height), s.env.Look.Render(scene, width, height))
	}
	s.drawDetail(c, side, g)
}

// drawDetail describes the selected game.
func (s *Screen) drawDetail(c *ui.Canvas, area ui.Rect, g *game) {
	switch {
	case g.Err != nil:
		c.Text(area, c.Styles.Error, s.errorText(g))
	case g.Known:
		about := library.Sentence(g.Summary)
		if g.Chapter.Name != "" {
			about = g.Chapter.Name + ". " + g.Variant.Title() + "."
		}
		area.CutTop(c.Text(area, c.Styles.Plain, about))
		if s.source == nil {
			c.Lines(area, ui.Styled(c.Styles.Muted, []string{g.Modified.Format("2 Jan 2006, 15:04"), text.Line(filepath.Base(g.Path))})...)
		}
	}
}

// errorText returns a game's error without the part of its path that the user already knows.
func (s *Screen) errorText(g *game) string {
	prefix := filepath.Dir(g.Path) + string(filepath.Separator)
	if s.source != nil {
		prefix = text.Line(s.source.Path) + ": "
	}
	return "✗ " + ui.Sentence(text.Line(strings.TrimPrefix(g.Err.Error(), prefix)))
}

func (s *Screen) emptyListText() string {
	switch {
	case s.games.err != nil:
		return ui.Sentence(s.games.err.Error())
	case !s.games.listed:
		return ""
	case len(s.games.all) == 0:
		return "No games yet. Each game that you play is kept here, move by move."
	case s.games.unread > 0:
		return fmt.Sprintf("Looking through %d more games…", s.games.unread)
	}
	return "No game matches."
}

func (s *Screen) keys() []ui.Binding {
	g := s.selected()
	switch {
	case s.searching:
		return []ui.Binding{ui.Enter.As("done"), ui.Next.As("next tab"), ui.Back.As("clear")}
	case g == nil:
		return []ui.Binding{ui.OpenFileKey, ui.FindKey, ui.Next.As("next tab"), ui.Back}
	case s.source != nil:
		return []ui.Binding{ui.Enter.As("view"), ui.VariantKey, ui.FindKey, ui.ExportKey, ui.Next.As("next tab"), ui.Back}
	case g.CanResume():
		return []ui.Binding{ui.Enter.As("continue"), ui.ViewKey, ui.FindKey, ui.ExportKey, ui.Delete, ui.OpenFileKey, ui.Next.As("next tab"), ui.Back}
	}
	return []ui.Binding{ui.Enter.As("view"), ui.FindKey, ui.ExportKey, ui.Delete, ui.OpenFileKey, ui.Next.As("next tab"), ui.Back}
}
