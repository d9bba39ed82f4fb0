package entry

import (
	"slices"
	"strings"

	"errant/rules"
	"errant/tui/ui"
)

// Layout is where things go on a screen with a board and a prompt.
type Layout struct {
	Title, Board ui.Rect
	// Panel is beside the board.
	Panel ui.Rect
	// Messages is below the board, for the status, messages and questions.
	Messages     ui.Rect
	Prompt, Help ui.Rect
}

const (
	fixedRows                        = 3 // the title, the prompt and the help line
	usualMessageRows, maxMessageRows = 3, 5
	// The panel shrinks below its usual width only to save the board from its smallest size.
	minPanelWidth, usualPanelWidth, maxPanelWidth = 12, 30, 46
	// Beside a small board the panel still gets this many rows, if the window has them.
	minPanelRows = 18
	// From this width the messages seldom need a third row, so a board with large
	// pieces may have it. See MakeRoom for when they do need it.
	wideWindow = 90
)

// Arrange divides the window, giving the board as much as it can use.
func Arrange(env *ui.Env) Layout {
	const usualSpacing, minSpacing = 4, 2 // columns for the margins and the gap
	maxBoardWidth := env.Width - usualPanelWidth - usualSpacing
	maxBoardHeight := env.Height - usualMessageRows - fixedRows
	if env.Width >= wideWindow && env.Look.HasLargePieces(maxBoardWidth, maxBoardHeight+1) {
		maxBoardHeight++
	}
	boardWidth, boardHeight := env.Look.Size(maxBoardWidth, maxBoardHeight)
	if smallest, _ := env.Look.Size(0, 0); boardWidth == smallest {
		boardWidth, boardHeight = env.Look.Size(env.Width-minPanelWidth-minSpacing, maxBoardHeight)
	}
	margin, gap := 0, 1
	if env.Width-boardWidth-usualPanelWidth >= usualSpacing {
		margin, gap = 1, 2
	}
	panelWidth := min(env.Width-boardWidth-gap-2*margin, maxPanelWidth)
	panelHeight := max(boardHeight, min(minPanelRows, maxBoardHeight-1))
	messageRows := min(env.Height-panelHeight-fixedRows, maxMessageRows)
	window := ui.Rect{W: env.Width, H: env.Height}
	rest := window.Centre(boardWidth+gap+panelWidth, panelHeight+messageRows+fixedRows)

	var l Layout
	l.Title = rest.CutTop(1)
	l.Help = rest.CutBottom(1)
	l.Prompt = rest.CutBottom(1)
	l.Messages = rest.CutBottom(messageRows)
	if messageRows > usualMessageRows && margin > 0 { // A spare row looks better under the title.
		rest.Y++
		l.Messages.CutTop(1)
	}
	l.Board = rest.CutLeft(boardWidth)
	l.Board.H = boardHeight
	rest.CutLeft(gap)
	l.Panel = rest
	return l
}

// MakeRoom is called with the number of rows that the messages need. If they
// gave a row to the board and now need it, the prompt moves down and takes the
// help line's place. The board and its coordinates are never covered.
func (l *Layout) MakeRoom(rows int) {
	if rows > l.Messages.H && l.Messages.H < usualMessageRows {
		l.Messages.H++
		l.Prompt = l.Help
		l.Help = ui.Rect{}
	}
}

// WidePanel is the narrowest panel with room for sentences. A narrower one uses short forms.
const WidePanel = 26

// DrawPlayers draws each player's lines at their own end of the panel, and cuts
// those rows from it. If enough rows are left it adds dividing lines, and reports that.
func (e *Entry) DrawPlayers(c *ui.Canvas, panel *ui.Rect, lines func(rules.Color) []string) (hasDividers bool) {
	const minRowsBetween = 9
	top, bottom := lines(rules.Black), lines(rules.White)
	if e.Flipped {
		top, bottom = bottom, top
	}
	hasDividers = panel.H-len(top)-len(bottom) >= minRowsBetween
	if hasDividers {
		divider := c.Styles.Muted.Render(strings.Repeat("─", panel.W))
		top, bottom = append(top, divider), append(bottom, divider)
	}
	slices.Reverse(bottom)
	c.Lines(panel.CutTop(len(top)), top...)
	c.Lines(panel.CutBottom(len(bottom)), bottom...)
	return hasDividers
}
