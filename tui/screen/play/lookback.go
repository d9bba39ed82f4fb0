package play

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
)

var (
	earlierKey = ui.Bind("shift+left", "earlier")
	laterKey   = ui.Bind("shift+right", "later")
)

// lookBack steps through the positions that this player has seen, and reports
// whether it used the message. Any other key or click only returns to the game,
// so that no move is chosen on an old board; typing goes on to the prompt.
func (p *place) lookBack(msg tea.Msg) bool {
	k, isKey := msg.(tea.KeyMsg)
	_, _, clicked := ui.Click(msg)
	switch {
	case ui.Is(msg, earlierKey):
		if p.past().Earlier() != nil {
			p.ago++
		}
	case ui.Is(msg, laterKey):
		p.ago = max(p.ago-1, 0)
	case p.ago > 0 && (isKey || clicked):
		p.ago = 0
		return clicked || k.Type != tea.KeyRunes
	default:
		return false
	}
	return true
}

func (p *place) past() *rules.View {
	view := p.state.View
	for range p.ago {
		view = view.Earlier()
	}
	return view
}
