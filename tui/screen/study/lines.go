package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/play/study"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/movelist"
)

const scoreWidth = len("+0.35")

// drawAnalysis draws a heading, and a row or two for each line.
func (s *Screen) drawAnalysis(c *ui.Canvas, area ui.Rect, a *study.Analysis, rowsEach int) {
	heading, depth := "Analysis", ""
	if belief, believed := s.study.Belief(); believed {
		heading = likeliestGhosts(belief, area.W)
	} else if a.Depth > 0 && area.W >= entry.WidePanel {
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

// likeliestGhosts lists the squares that most probably hold a ghost, as many as fit.
func likeliestGhosts(belief [64]float64, width int) string {
	const roundsToZero = 0.005
	text := "Ghosts:"
	for {
		square := slices.Index(belief[:], slices.Max(belief[:]))
		next := fmt.Sprintf(" %s %.0f%%", rules.Square(square), 100*belief[square])
		if belief[square] < roundsToZero || len(text+next) > width {
			return text
		}
		text += next
		belief[square] = 0
	}
}

// drawLine draws a line's title and as many of its moves as fit. A click shows the line on the board.
func (s *Screen) drawLine(c *ui.Canvas, area ui.Rect, line *study.Line, titleWidth int) {
	if area.H == 0 {
		return
	}
	c.OnClick(area, s.showLineAction(line, 0))
	title := area.CutLeft(max(titleWidth, ui.Width(line.Title)))
	c.Lines(title, c.Styles.Title.Render(line.Title))
	if line.Worst == "" && line.Gamble == "" {
		s.drawMovesOf(c, area, line, 0)
		return
	}
	const moveWidth = len(" Qxd7+ ")
	move := area.CutLeft(max(moveWidth, len(line.Moves[0].Text)+2))
	c.Lines(move, " "+line.Moves[0].Text)
	c.Text(area, c.Styles.Muted, cmp.Or(line.Gamble, "worst "+line.Worst))
}

// showLineAction returns the click that shows a line on the board, at one of its moves.
func (s *Screen) showLineAction(line *study.Line, step int) clickMsg {
	return compose.Just(func() { s.study.ShowLine(line, step) })
}

// drawMovesOf draws a line as running text, from one of its moves on.
func (s *Screen) drawMovesOf(c *ui.Canvas, area ui.Rect, line *study.Line, from int) {
	row := area.CutTop(1)
	preview := s.study.Preview()
	for i := from; i < len(line.Moves); i++ {
		move := movelist.Move(line.Moves[i])
		text := move.Text
		needsNumber := i == from || move.By == rules.White && line.Moves[i-1].By == rules.Black
		if needsNumber && area.W > len("12.Nbd2,Qxf7+") {
			text = move.NumberText() + text
		}
		mark, style := " ", c.Styles.Plain
		if preview != nil && preview.Line() == line && preview.Step == i {
			mark, style = "▸", c.Styles.Selected
		}
		if len(text) >= row.W && i > from {
			row = area.CutTop(1)
			if row.H == 0 {
				return
			}
		}
		cell := row.CutLeft(len(text) + 1)
		c.Lines(cell, style.Render(mark+text))
		c.OnClick(cell, s.showLineAction(line, i))
	}
}

// drawPreview draws the line that is on the board, starting at the page that has the current move.
func (s *Screen) drawPreview(c *ui.Canvas, area ui.Rect, p *study.Preview) {
	line := p.Line()
	heading := strings.TrimSuffix(fmt.Sprintf(" · line %d of %d · %s", p.Index+1, len(p.Lines), line.Supposing), " · ")
	c.Lines(area.CutTop(1), c.Styles.Title.Render(line.Title)+c.Styles.Muted.Render(heading))
	if len(line.Moves) == 1 {
		c.Text(area.CutBottom(area.H-1), c.Styles.Muted, s.study.News(nil))
	}
	const widestMove = len(" 12.Nbd2,Qxf7+")
	movesPerPage := max(area.H*(area.W/widestMove), 1)
	s.drawMovesOf(c, area, line, p.Step/movesPerPage*movesPerPage)
}

// drawExplorer lists the turns played from this position in the book and in the
// player's own games. A click plays one.
func (s *Screen) drawExplorer(c *ui.Canvas, area ui.Rect, openings []study.ExplorerRow, reading bool) {
	const turnWidth = len("Nf3, exd5 ")
	heading := c.Styles.Muted.Render(ui.Pad("Openings", turnWidth) + " book")
	rightHeading := "your games"
	if reading {
		rightHeading = "reading…"
	}
	if area.W < entry.WidePanel {
		heading = c.Styles.Muted.Render("Openings")
		rightHeading = ""
	}
	c.Lines(area.CutTop(1), ui.Spread(heading, c.Styles.Muted.Render(rightHeading), area.W))
	if len(openings) == 0 && !reading {
		c.Text(area, c.Styles.Muted, "Neither the book nor your games reach this position.")
	}
	first := 0 // The list scrolls to the line that is on the board.
	if p := s.study.Preview(); p != nil {
		first = max(slices.IndexFunc(openings, func(o study.ExplorerRow) bool { return o.Line == p.Line() })+1-area.H, 0)
	}
	for _, opening := range openings[first:min(first+area.H, len(openings))] {
		row := area.CutTop(1)
		style := c.Styles.Plain
		if p := s.study.Preview(); p != nil && p.Line() == opening.Line {
			style = c.Styles.Selected
		}
		results := ""
		if opening.Games > 0 && area.W >= entry.WidePanel {
			results = fmt.Sprint(opening.Games, c.Styles.Muted.Render(" "+opening.String()))
		}
		turn := rules.ScreenNotation(opening.Line.Moves[0].Text)
		text := style.Render(turn) + ui.Pad("", min(turnWidth, area.W-scoreWidth)-len(turn)) + fmt.Sprintf("%*s", scoreWidth, opening.Line.Title)
		c.Lines(row, ui.Spread(text, results, area.W))
		c.OnClick(row, clickMsg(func() error { return s.study.Play(opening.Line) }))
	}
}
