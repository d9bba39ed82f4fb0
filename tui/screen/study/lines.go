package study

import (
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/play/study"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/movelist"
)

const scoreWidth = len("+0.35")

// drawAnalysis draws a heading, and a row or two for each line.
func (s *Screen) drawAnalysis(c *ui.Canvas, area ui.Rect, a *study.Analysis, rowsEach int) {
	heading, depth := "Analysis", ""
	if belief, believed := s.study.Belief(); believed {
		heading = likeliest(belief, area.W)
	} else if a.Depth > 0 && area.W >= roomy {
		depth = fmt.Sprint("depth ", a.Depth)
	}
	c.Lines(area.CutTop(1), c.Styles.Muted.Render(ui.Spread(heading, depth, area.W)))
	switch {
	case a.Err != nil:
		c.Text(area, c.Styles.Muted, ui.Sentence(a.Err.Error()))
	case len(a.Lines) == 0 && !s.study.Outcome().Over():
		c.Lines(area, c.Styles.Muted.Render("Thinking…"))
	}
	for _, line := range a.Lines {
		s.drawLine(c, area.CutTop(rowsEach), line, min(scoreWidth, len(a.Lines[0].Title)+1))
	}
}

// likeliest names as many as fit of the squares where a ghost is most believed to be.
func likeliest(belief [64]float64, width int) string {
	text := "Ghosts:"
	for {
		square := slices.Index(belief[:], slices.Max(belief[:]))
		next := fmt.Sprintf(" %s %.0f%%", rules.Square(square), 100*belief[square])
		if belief[square] < 0.005 || len(text+next) > width {
			return text
		}
		text, belief[square] = text+next, 0
	}
}

// drawLine draws a line's title and as many of its moves as fit, to be clicked.
func (s *Screen) drawLine(c *ui.Canvas, area ui.Rect, line *study.Line, titleWidth int) {
	if area.H == 0 {
		return
	}
	c.OnClick(area, s.shows(line, 0))
	title := area.CutLeft(max(titleWidth, ui.Width(line.Title)))
	c.Lines(title, c.Styles.Title.Render(line.Title))
	if line.Worst == "" {
		s.drawMovesOf(c, area, line, 0)
		return
	}
	const moveWidth = len(" Qxd7+ ")
	move := area.CutLeft(max(moveWidth, len(line.Moves[0].Text)+2))
	c.Lines(move, " "+line.Moves[0].Text)
	c.Text(area, c.Styles.Muted, "worst "+line.Worst)
}

func (s *Screen) shows(line *study.Line, step int) clicked {
	return compose.Just(func() { s.study.ShowLine(line, step) })
}

// drawMovesOf draws a line as running text, from one of its moves on.
func (s *Screen) drawMovesOf(c *ui.Canvas, area ui.Rect, line *study.Line, from int) {
	row, preview := area.CutTop(1), s.study.Preview()
	for i := from; i < len(line.Moves); i++ {
		move := movelist.Move(line.Moves[i])
		mark, text, style := " ", move.Text, c.Styles.Plain
		if area.W > len("12.Nbd2,Qxf7+") && (i == from || move.By == rules.White && line.Moves[i-1].By == rules.Black) {
			text = move.NumberText() + text
		}
		if preview != nil && preview.Line() == line && preview.Step == i {
			mark, style = "▸", c.Styles.Selected
		}
		if len(text) >= row.W && i > from {
			if row = area.CutTop(1); row.H == 0 {
				return
			}
		}
		cell := row.CutLeft(len(text) + 1)
		c.Lines(cell, style.Render(mark+text))
		c.OnClick(cell, s.shows(line, i))
	}
}

// drawPreview draws the line that is on the board, from far enough in to show its move.
func (s *Screen) drawPreview(c *ui.Canvas, area ui.Rect, p *study.Preview) {
	line := p.Line()
	heading := strings.TrimSuffix(fmt.Sprintf(" · line %d of %d · %s", p.Index+1, len(p.Lines), line.Supposing), " · ")
	c.Lines(area.CutTop(1), c.Styles.Title.Render(line.Title)+c.Styles.Muted.Render(heading))
	if len(line.Moves) == 1 {
		c.Text(area.CutBottom(area.H-1), c.Styles.Muted, s.study.News(nil))
	}
	const widestMove = len(" 12.Nbd2,Qxf7+")
	page := max(area.H*(area.W/widestMove), 1)
	s.drawMovesOf(c, area, line, p.Step/page*page)
}

// drawExplorer draws the turns from the position, of which a click plays one.
func (s *Screen) drawExplorer(c *ui.Canvas, area ui.Rect, openings []study.ExplorerRow, reading bool) {
	const turnWidth = len("Nf3, exd5 ")
	heading, yours := c.Styles.Muted.Render(ui.Pad("Openings", turnWidth)+" book"), "your games"
	if reading {
		yours = "reading…"
	}
	if area.W < roomy {
		heading, yours = c.Styles.Muted.Render("Openings"), ""
	}
	c.Lines(area.CutTop(1), ui.Spread(heading, c.Styles.Muted.Render(yours), area.W))
	if len(openings) == 0 && !reading {
		c.Text(area, c.Styles.Muted, "Neither the book nor your games come here.")
	}
	first := 0 // the list follows a line that is on the board
	if p := s.study.Preview(); p != nil {
		first = max(slices.IndexFunc(openings, func(o study.ExplorerRow) bool { return o.Line == p.Line() })+1-area.H, 0)
	}
	for _, opening := range openings[first:min(first+area.H, len(openings))] {
		row, tally, style := area.CutTop(1), "", c.Styles.Plain
		if p := s.study.Preview(); p != nil && p.Line() == opening.Line {
			style = c.Styles.Selected
		}
		if opening.Games > 0 && area.W >= roomy {
			tally = fmt.Sprint(opening.Games, c.Styles.Muted.Render(" "+opening.String()))
		}
		turn := rules.ScreenNotation(opening.Line.Moves[0].Text)
		text := style.Render(turn) + ui.Pad("", min(turnWidth, area.W-scoreWidth)-len(turn)) + fmt.Sprintf("%*s", scoreWidth, opening.Line.Title)
		c.Lines(row, ui.Spread(text, tally, area.W))
		c.OnClick(row, clicked(func() error { return s.study.Play(opening.Line) }))
	}
}
