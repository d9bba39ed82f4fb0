package entry

import (
	"slices"
	"strings"

	"errant/rules"
	"errant/tui/ui"
)

// Layout is where things go on a screen with a board and a prompt.
type Layout struct {
	Title, Board, Side ui.Rect
	// Talk is for the status, messages and questions.
	Talk         ui.Rect
	Prompt, Help ui.Rect
}

const (
	talkLines, mostTalkLines = 3, 5
	// The side panel gives up width to the board only to save it from the smallest size.
	narrowSide, fullSide, widestSide = 12, 30, 46
	// A small board still leaves the panel this many lines, if the window has them.
	sideLines = 18
	// From this width the talk seldom needs a third line, so a board with drawn
	// pieces may have it. See MakeRoom for when the talk does need it.
	wideTalk = 90
)

// Arrange divides the window, giving the board all that it can use.
func Arrange(env *ui.Env) Layout {
	height := env.Height - talkLines - 3
	if env.Width >= wideTalk && env.Look.IsDrawn(env.Width-fullSide-4, height+1) {
		height++
	}
	w, h := env.Look.Size(env.Width-fullSide-4, height)
	if smallest, _ := env.Look.Size(0, 0); w == smallest {
		w, h = env.Look.Size(env.Width-narrowSide-2, height)
	}
	margin, gap := 0, 1
	if env.Width-w-fullSide >= 4 {
		margin, gap = 1, 2
	}
	side := min(env.Width-w-gap-2*margin, widestSide)
	tall := max(h, min(sideLines, height-1))
	talk := min(env.Height-tall-3, mostTalkLines)
	all := ui.Rect{W: env.Width, H: env.Height}.Centre(w+gap+side, tall+talk+3)

	l := Layout{Title: all.CutTop(1), Help: all.CutBottom(1), Prompt: all.CutBottom(1), Talk: all.CutBottom(talk)}
	if talk > talkLines && margin > 0 { // a spare line is better spent under the title
		all.Y++
		l.Talk.CutTop(1)
	}
	l.Board = all.CutLeft(w)
	l.Board.H = h
	all.CutLeft(gap)
	l.Side = all
	return l
}

// MakeRoom is called with the number of lines that the messages need. If they
// gave a line to the board and now need it, the prompt moves down and takes the
// help line's place. The board and its coordinates are never covered.
func (l *Layout) MakeRoom(lines int) {
	if lines > l.Talk.H && l.Talk.H < talkLines {
		l.Talk.H++
		l.Prompt = l.Help
		l.Help = ui.Rect{}
	}
}

// DrawPlayers draws each player's lines at their own end of the side panel, and
// takes those from it. It rules them off if enough is left, and reports that.
func (e *Entry) DrawPlayers(c *ui.Canvas, panel *ui.Rect, lines func(rules.Color) []string) (ruled bool) {
	top, bottom := lines(rules.Black), lines(rules.White)
	if e.Flipped {
		top, bottom = bottom, top
	}
	if ruled = panel.H-len(top)-len(bottom) > 8; ruled {
		rule := c.Styles.Muted.Render(strings.Repeat("─", panel.W))
		top, bottom = append(top, rule), append(bottom, rule)
	}
	slices.Reverse(bottom)
	c.Lines(panel.CutTop(len(top)), top...)
	c.Lines(panel.CutBottom(len(bottom)), bottom...)
	return ruled
}
