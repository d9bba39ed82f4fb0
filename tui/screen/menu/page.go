package menu

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

// An option is one choice of the menu.
type option struct {
	label, detail string
	about         string // shown below the menu while the cursor is here
	do            func()
}

// A page is the main menu, one of its groups, or a question.
type page struct {
	title string
	// rows are listed one below another, and bar side by side below them.
	rows, bar []option
	cursor    int // an index into the rows and then the bar
}

// clickedMsg is a click on the option with this index.
type clickedMsg int

func (p *page) options() []option { return slices.Concat(p.rows, p.bar) }

func (p *page) selected() option { return p.options()[p.cursor] }

// update moves the cursor, and reports whether its option was chosen.
func (p *page) update(msg tea.Msg) (chosen bool) {
	count := len(p.rows) + len(p.bar)
	if index, clicked := msg.(clickedMsg); clicked {
		p.cursor = min(int(index), count-1)
		return true
	}
	inBar := p.cursor >= len(p.rows)
	switch {
	case ui.Is(msg, ui.Up, ui.Previous), inBar && ui.Is(msg, ui.Left):
		p.cursor = ui.Cycle(p.cursor, -1, count)
	case ui.Is(msg, ui.Down, ui.Next), inBar && ui.Is(msg, ui.Right):
		p.cursor = ui.Cycle(p.cursor, 1, count)
	case ui.Is(msg, ui.First, ui.PageUp):
		p.cursor = 0
	case ui.Is(msg, ui.Last, ui.PageDown):
		p.cursor = count - 1
	default:
		p.cursor = max(min(p.cursor+ui.Wheel(msg), count-1), 0)
	}
	return ui.Is(msg, ui.Enter)
}
