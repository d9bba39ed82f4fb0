package tui

import (
	"strings"

	tea "github.com/charmbracelet/bubbletea"
)

// frameRate is a little under Bubble Tea's 60, since its ticks are all that a waiting game costs.
const frameRate = 50

// restful keeps a waiting program cheap. Handed the view that is already on the
// screen, Bubble Tea copies and compares all of it on every tick from then on.
// So a repeated view gets an invisible difference, and is dealt with once.
type restful struct {
	tea.Model
	last    string
	repeats int
}

func (r *restful) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	r.Model, cmd = r.Model.Update(msg)
	return r, cmd
}

func (r *restful) View() string {
	// Several messages may come between two ticks, so there are several differences.
	const plainStyle, differences = "\x1b[m", 8
	if view := r.Model.View(); view != r.last {
		r.last, r.repeats = view, 0
	} else {
		r.repeats++
	}
	return r.last + strings.Repeat(plainStyle, r.repeats%differences)
}
