package ui

import tea "github.com/charmbracelet/bubbletea"

// A Button sends its message to the screen when clicked.
type Button struct {
	Label string
	Msg   tea.Msg
}

// NoFocus draws a row of buttons that only the mouse presses.
const NoFocus = -1

// Buttons draws buttons from the left of an area, on as many of its lines as
// they need, with the focus on the one at that index.
func (c *Canvas) Buttons(area Rect, focus int, buttons ...Button) {
	for i, at := range placeButtons(area.W, buttons) {
		if at.Y >= area.H {
			return
		}
		at.X, at.Y = at.X+area.X, at.Y+area.Y
		face := c.Styles.Muted.Render("[") + " " + buttons[i].Label + " " + c.Styles.Muted.Render("]")
		if i == focus {
			face = c.Styles.Selected.Render("[▸" + buttons[i].Label + " ]")
		}
		c.Lines(at, face)
		c.OnClick(at, buttons[i].Msg)
	}
}

// ButtonsHeight is the number of lines that the buttons need at a width.
func ButtonsHeight(width int, buttons ...Button) int {
	if len(buttons) == 0 {
		return 0
	}
	return placeButtons(width, buttons)[len(buttons)-1].Y + 1
}

func placeButtons(width int, buttons []Button) []Rect {
	places := make([]Rect, len(buttons))
	x, y := 0, 0
	for i, b := range buttons {
		w := min(Width(b.Label)+len("[  ]"), width)
		if x > 0 && x+w > width {
			x, y = 0, y+1
		}
		places[i] = Rect{x, y, w, 1}
		x += w + 1
	}
	return places
}
