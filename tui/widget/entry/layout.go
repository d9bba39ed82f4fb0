package entry

import (
	"slices"
	"sort"
	"strings"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/boardview"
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
	// From this width most messages fit in one row, and below it in two.
	wideWindow = 80
	// The columns for the margins and the gap between the board and the panel.
	usualSpacing, minSpacing = 4, 2
)

// Arrange divides the window. The board gets the largest size that leaves a row or
// two for the messages, which take more from the help line when they need it.
func Arrange(env *ui.Env) Layout {
	boardWidth, boardHeight := env.Look.Size(boardRoom(env.Look, env.Width, env.Height))
	margin, gap := 0, 1
	if env.Width-boardWidth-usualPanelWidth >= usualSpacing {
		margin, gap = 1, 2
	}
	panelWidth := min(env.Width-boardWidth-gap-2*margin, maxPanelWidth)
	panelHeight := max(boardHeight, min(minPanelRows, env.Height-fixedRows-usualMessageRows-1))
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

// boardRoom returns the most columns and rows that the board may have in a window.
func boardRoom(look *boardview.Look, windowWidth, windowHeight int) (width, height int) {
	height = windowHeight - fixedRows - 1
	if windowWidth < wideWindow {
		height--
	}
	for panel := usualPanelWidth; panel >= minPanelWidth; panel-- {
		width = windowWidth - panel - minSpacing
		if _, boardHeight := look.Size(width, height); boardHeight > boardview.MinHeight {
			break
		}
	}
	return width, height
}

// WindowForLargePieces returns the smallest window whose board has pieces that are
// several rows tall. The look must have such pieces.
func WindowForLargePieces(look *boardview.Look) (width, height int) {
	const huge = 300
	fits := func(width, height int) bool { return look.HasLargePieces(boardRoom(look, width, height)) }
	width = sort.Search(huge, func(width int) bool { return fits(width, huge) })
	height = sort.Search(huge, func(height int) bool { return fits(width, height) })
	return width, height
}

// MakeRoom is called with the number of rows that the messages need. If they
// gave rows to the board and now need one, the prompt moves down and takes the
// help line's place. The board and its coordinates are never covered.
func (l *Layout) MakeRoom(rows int) {
	if l.lacks(rows) && l.Help.H > 0 {
		l.Messages.H++
		l.Prompt = l.Help
		l.Help = ui.Rect{}
	}
}

// hidePrompt gives the prompt's row to the messages too, if MakeRoom did not find enough.
func (l *Layout) hidePrompt(rows int) {
	if l.lacks(rows) && l.Prompt.H > 0 {
		l.Messages.H++
		l.Prompt = ui.Rect{}
	}
}

// lacks reports whether the messages need a row that they gave to the board.
func (l *Layout) lacks(rows int) bool { return l.Messages.H < min(rows, usualMessageRows) }

// WidePanel is the narrowest panel with room for sentences. A narrower one uses short forms.
const WidePanel = 26

// DrawPlayers draws each player's lines at their own end of the panel, and cuts
// those rows from it. If enough rows are left it adds dividing lines.
func (e *Entry) DrawPlayers(c *ui.Canvas, panel *ui.Rect, lines func(rules.Color) []string) {
	const minRowsBetween = 9
	top, bottom := lines(rules.Black), lines(rules.White)
	if e.Flipped {
		top, bottom = bottom, top
	}
	if panel.H-len(top)-len(bottom) >= minRowsBetween {
		divider := c.Styles.Muted.Render(strings.Repeat("─", panel.W))
		top, bottom = append(top, divider), append(bottom, divider)
	}
	slices.Reverse(bottom)
	c.Lines(panel.CutTop(len(top)), top...)
	c.Lines(panel.CutBottom(len(bottom)), bottom...)
}
