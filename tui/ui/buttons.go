package ui

import tea "github.com/charmbracelet/bubbletea"

// A Button sends its message to the screen when clicked.
type Button struct {
	Label string
	Msg   tea.Msg
}

// NoFocus is the focus index for buttons that can only be clicked.
const NoFocus = -1

// Buttons draws buttons from the left of an area, wrapping onto more lines as
// needed. The button whose index is focus is highlighted.
func (c *Canvas) Buttons(area Rect, focus int, buttons ...Button) {
	for i, at := range placeButtons(area.W, buttons) {
		if at.Y >= area.H {
			return
		}
		at.X, at.Y = at.X+area.X, at.Y+area.Y
		label := c.Styles.Muted.Render("[") + " " + buttons[i].Label + " " + c.Styles.Muted.Render("]")
		if i == focus {
			label = c.Styles.Selected.Render("[▸" + buttons[i].Label + " ]")
		}
		c.Lines(at, label)
		c.OnClick(at, buttons[i].Msg)
	}
}

// ButtonsHeight returns the number of lines that the buttons need in a given width.
func ButtonsHeight(width int, buttons ...Button) int {
	if len(buttons) == 0 {
		return 0
	}
	return placeButtons(width, buttons)[len(buttons)-1].Y + 1
}

// placeButtons returns each button's area, relative to the top left of the first.
func placeButtons(width int, buttons []Button) []Rect {
	places := make([]Rect, len(buttons))
	x, y := 0, 0
	for i, b := range buttons {
		w := min(Width(b.Label)+len("[  ]"), width)
		if x > 0 && x+w > width {
			x, y = 0, y+1
		}
		places[i] = Rect{X: x, Y: y, W: w, H: 1}
		x += w + 1
	}
	return places
}
