package lobby

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

type button struct {
	label string
	press func() error
}

// pressedMsg is a click on the button with this label.
type pressedMsg string

// A buttonRow is buttons that the arrows, Tab and the mouse choose among.
type buttonRow struct {
	list  []button
	focus int
}

func (b *buttonRow) find(label string) int {
	return slices.IndexFunc(b.list, func(other button) bool { return other.label == label })
}

// set replaces the buttons. The focus stays on its button if that is among them.
func (b *buttonRow) set(buttons ...button) {
	focused := ""
	if len(b.list) > 0 {
		focused = b.list[b.focus].label
	}
	b.list = buttons
	b.focus = max(b.find(focused), 0)
}

// update returns the error of a button that was pressed.
func (b *buttonRow) update(msg tea.Msg) error {
	label, clicked := msg.(pressedMsg)
	switch {
	case len(b.list) == 0:
	case clicked && b.find(string(label)) >= 0:
		b.focus = b.find(string(label))
		return b.list[b.focus].press()
	case ui.Is(msg, ui.Enter):
		return b.list[b.focus].press()
	case ui.Is(msg, ui.Left, ui.Previous):
		b.focus = ui.Cycle(b.focus, -1, len(b.list))
	case ui.Is(msg, ui.Right, ui.Next):
		b.focus = ui.Cycle(b.focus, 1, len(b.list))
	}
	return nil
}

// draw cuts the lines that it uses from the top of an area.
func (b *buttonRow) draw(c *ui.Canvas, area *ui.Rect) {
	if len(b.list) == 0 {
		return
	}
	var buttons []ui.Button
	for _, each := range b.list {
		buttons = append(buttons, ui.Button{Label: each.label, Msg: pressedMsg(each.label)})
	}
	c.Buttons(area.CutTop(ui.ButtonsHeight(area.W, buttons...)), b.focus, buttons...)
	area.CutTop(1)
}
