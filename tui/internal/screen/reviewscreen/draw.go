package reviewscreen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"

	"errant/ai"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/boardview"
	"errant/tui/internal/widget/entry"
)

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	layout, current := entry.Arrange(s.env), s.current()
	title := c.Styles.Title.Render("Review") + c.Styles.Muted.Render(" · "+s.game.Variant().Title())
	c.Lines(layout.Title, ui.Spread(title, s.game.Outcome().Result.String(), layout.Title.W))
	scene := s.scene(current)
	c.Board(layout.Board, s.env.Look.Render(scene, layout.Board.W, layout.Board.H))
	s.drawSide(c, layout.Side)
	s.drawTalk(c, layout.Talk, current)
	c.Help(layout.Prompt, ui.Tip("←→", "turns"), ui.Tip("↑↓", "mistakes"), flipKey)
	c.Help(layout.Help, s.keys(current)...)
}

// scene is the board before a turn as its player saw it, with the turn marked.
func (s *Screen) scene(v *ai.Verdict) boardview.Scene {
	if v == nil {
		scene := boardview.SceneOf(s.game.ViewAt(0, rules.Public))
		scene.Flipped = s.flipped
		return scene
	}
	scene := boardview.SceneOf(v.Before)
	scene.Flipped = s.flipped
	scene.Played(v.Played)
	scene.Track(v.Before.Tracker())
	if s.showsBetter(v) {
		scene.Suggest(v.Best)
	}
	return scene
}

func (s *Screen) showsBetter(v *ai.Verdict) bool {
	return v.Grade() > ai.Sound && !s.hideBetter
}

func (s *Screen) keys(v *ai.Verdict) []key.Binding {
	switch {
	case v == nil:
		return []key.Binding{ui.Back}
	case v.Grade() == ai.Sound:
		return []key.Binding{retryKey, ui.Back}
	case s.hideBetter:
		return []key.Binding{retryKey, ui.Bind("b", "show better"), keepKey, ui.Back}
	default:
		return []key.Binding{retryKey, betterKey, keepKey, ui.Back}
	}
}

func (s *Screen) drawTalk(c *ui.Canvas, area ui.Rect, v *ai.Verdict) {
	switch {
	case s.message != "":
		c.Text(area, c.Styles.Plain, s.message)
	case s.turns == 0:
		c.Text(area, c.Styles.Muted, "No turn was played, so there is nothing to review.")
	case v != nil:
		var more []string
		if s.showsBetter(v) {
			more = append(more, "Better was "+notation(v, v.Best, s.env.Letters())+".")
		}
		if v.Before.Tracker() != nil {
			more = append(more, "Judged by what "+v.By().Title()+" could know.")
		}
		verdict := area
		if more != nil && area.H > 1 {
			verdict.CutBottom(1)
		}
		area.CutTop(c.Text(verdict, gradeStyle(c, v.Grade()), label(v, s.env.Letters())+" "+judgement(v)))
		c.Text(area, c.Styles.Plain, strings.Join(more, " "))
	}
}

func (s *Screen) drawSide(c *ui.Canvas, area ui.Rect) {
	if len(s.verdicts) < s.turns {
		s.drawProgress(c, area.CutBottom(1))
	}
	// An odd number of rows of bars puts equal chances in the middle of one.
	bars := min(max(area.H/3, 3), 9) | 1
	s.drawGraph(c, area.CutTop(bars+1))
	if area.H > 6 {
		for _, color := range [...]rules.Color{rules.White, rules.Black} {
			c.Lines(area.CutTop(1), s.tally(c, color))
		}
		area.CutTop(1)
	}
	s.drawFaults(c, area)
}

func (s *Screen) drawProgress(c *ui.Canvas, line ui.Rect) {
	count := fmt.Sprintf(" %d/%d", len(s.verdicts), s.turns)
	width := max(line.W-len(count)-2, 0)
	done := width * len(s.verdicts) / s.turns
	c.Lines(line, "["+c.Styles.Accent.Render(strings.Repeat("#", done))+c.Styles.Muted.Render(strings.Repeat("-", width-done))+"]"+count)
}

func (s *Screen) tally(c *ui.Canvas, color rules.Color) string {
	var counts [ai.Blunder + 1]int
	for i := range s.verdicts {
		if v := &s.verdicts[i]; v.By() == color {
			counts[v.Grade()]++
		}
	}
	parts := []string{color.Title()}
	for grade := ai.Blunder; grade > ai.Sound; grade-- {
		parts = append(parts, fmt.Sprintf("%2d %s", counts[grade], gradeStyle(c, grade).Render(grade.Mark())))
	}
	return strings.Join(parts, "  ")
}

// drawFaults lists the turns that were not sound, around the one shown.
func (s *Screen) drawFaults(c *ui.Canvas, area ui.Rect) {
	var faults []int
	for i := range s.verdicts {
		if s.verdicts[i].Grade() > ai.Sound {
			faults = append(faults, i)
		}
	}
	if len(faults) == 0 && s.turns > 0 && len(s.verdicts) == s.turns {
		c.Text(area, c.Styles.Good, "No mistakes.")
	}
	near, _ := slices.BinarySearch(faults, s.at)
	faults = faults[max(min(near-area.H/2, len(faults)-area.H), 0):]
	for row, turn := range faults[:min(len(faults), area.H)] {
		v := &s.verdicts[turn]
		line := "  " + gradeStyle(c, v.Grade()).Render(label(v, s.env.Letters()))
		if turn == s.at {
			line = c.Styles.Selected.Render(ui.Pad("▸ "+label(v, s.env.Letters()), area.W))
		}
		c.Lines(area.Row(row), line)
		c.OnClick(area.Row(row), goTo(turn))
	}
}

func gradeStyle(c *ui.Canvas, grade ai.Grade) ui.Style {
	return [...]ui.Style{c.Styles.Plain, c.Styles.Plain, c.Styles.Warning, c.Styles.Error}[grade]
}
