package viewer

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"errant/internal/play/session"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
	"errant/tui/internal/widget/caption"
	"errant/tui/internal/widget/entry"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	layout, view := entry.Arrange(s.env), s.view()
	c.Lines(layout.Title, s.title(c, layout.Title.W))

	scene := boardview.SceneOf(view)
	scene.Flipped, scene.Hint = s.flipped, s.analysis.Best()
	if s.env.Settings.Tracker && !view.Outcome().Over() {
		scene.Track(view.Tracker())
	}
	c.Board(layout.Board, s.env.Look.Render(scene, layout.Board.W, layout.Board.H))

	s.drawPanel(c, layout.Side, view)
	s.drawTalk(c, layout.Talk, view)
	if s.jump != "" {
		c.Lines(layout.Prompt, "Go to move "+s.jump+c.Styles.Accent.Render("_"))
	} else {
		c.Help(layout.Prompt, backKey, forwardKey, startKey, endKey, ui.Tip("12 enter", "jumps to move 12"), moreKey)
	}
	var keys []key.Binding
	for _, command := range s.commands() {
		keys = append(keys, command.key)
	}
	c.Help(layout.Help, append(keys, ui.Bind("esc", "leave"))...)
}

func (s *Screen) title(c *ui.Canvas, width int) string {
	record := s.source.Record
	if s.source.ReadOnly {
		return c.Styles.Warning.Render("! Read-only: open in another errant")
	}
	title, aside := record.Game.Variant().Title(), ""
	color, isPlayer := s.seat.Color()
	switch {
	case record.HasSecrets():
		aside = "ghosts hidden"
	case isPlayer:
		aside = "as " + color.Title() + " saw it"
	case record.Game.Variant().Hidden():
		aside = "everything shown"
	}
	if aside != "" {
		aside = " · " + aside
	}
	result := ""
	if outcome := record.Game.Outcome(); outcome.Over() && ui.Width(title+aside)+len(" 1/2-1/2") <= width {
		result = outcome.Result.String()
	}
	return ui.Spread(c.Styles.Title.Render(title)+c.Styles.Muted.Render(aside), result, width)
}

func (s *Screen) drawPanel(c *ui.Canvas, area ui.Rect, view *rules.View) {
	near := rules.White
	if s.flipped {
		near = rules.Black
	}
	c.Lines(area.CutTop(1), s.playerLine(c, view, near.Other(), area.W))
	c.Lines(area.CutBottom(1), s.playerLine(c, view, near, area.W))
	if rule := c.Styles.Muted.Render(strings.Repeat("─", area.W)); area.H > 10 {
		c.Lines(area.CutTop(1), rule)
		c.Lines(area.CutBottom(1), rule)
	}
	s.analysis.Draw(c, &area)
	s.drawMoves(c, area)
}

func (s *Screen) playerLine(c *ui.Canvas, view *rules.View, color rules.Color, width int) string {
	name := caption.Player(s.source.Record.Players, color)
	if name != color.Title() && width >= roomy {
		name = color.Title() + " · " + name
	}
	if view.Turn() == color && !view.Outcome().Over() {
		name = c.Styles.Title.Render("▸ " + name)
	} else {
		name = "  " + name
	}
	clock := ""
	if note, ok := s.timeline.clock(s.at, color); ok && width >= roomy {
		clock = c.Styles.Muted.Render(session.FormatClock(note.Clock))
	}
	return ui.Spread(name, clock, width)
}

// drawTalk says what has just happened, and gives the record's comment on it.
func (s *Screen) drawTalk(c *ui.Canvas, area ui.Rect, view *rules.View) {
	note := s.timeline.note(s.at)
	comment := strings.TrimSpace(note.Symbols() + " " + note.Comment)
	news, style := s.news(view), c.Styles.Muted
	if view.Outcome().Over() {
		style = c.Styles.Bold
	}
	if comment == "" {
		c.Text(area, style, news)
		return
	}
	lines := ui.Wrap(comment[:min(len(comment), 4*area.W*area.H)], area.W)
	if len(lines) < area.H {
		c.Lines(area.CutTop(1), style.Render(ui.Clip(news, area.W)))
	}
	if len(lines) > area.H {
		last := &lines[area.H-1]
		*last = ui.Spread(*last, c.Styles.Muted.Render("(i for the rest)"), area.W)
	}
	c.Lines(area, lines...)
}

func (s *Screen) news(view *rules.View) string {
	heard, ok := view.Last()
	news := heard.String()
	if !ok {
		news = "The starting position."
	}
	switch tracker := view.Tracker(); {
	case view.Outcome().Over():
		return ui.Sentence(view.Outcome().String()) + " " + news
	case s.source.Record.HasSecrets() && s.at == s.timeline.last():
		return news + " The game is unfinished, so this is only what both players have heard."
	case tracker != nil && tracker.Approximate():
		return news + " The tracker is approximate."
	case tracker != nil && tracker.Count() > 1:
		return fmt.Sprintf("%s The enemy's ghosts could stand in %d ways.", news, tracker.Count())
	}
	return news
}
