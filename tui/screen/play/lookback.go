package play

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
)

// lookBack steps through the positions that this player has seen, and reports
// whether it used the message. Any other key or click only returns to the game,
// so that no move is chosen on an old board. A typed character also reaches the prompt.
func (p *seat) lookBack(msg tea.Msg) bool {
	k, isKey := msg.(tea.KeyMsg)
	_, _, clicked := ui.Click(msg)
	switch {
	case ui.Is(msg, ui.EarlierKey):
		if p.shownView().Earlier() != nil {
			p.stepsBack++
		}
	case ui.Is(msg, ui.LaterKey):
		p.stepsBack = max(p.stepsBack-1, 0)
	case p.stepsBack > 0 && (isKey || clicked):
		p.stepsBack = 0
		return clicked || k.Type != tea.KeyRunes
	default:
		return false
	}
	return true
}

// shownView returns the view that is on the board, which is an earlier one while looking back.
func (p *seat) shownView() *rules.View {
	view := p.state.View
	for range p.stepsBack {
		view = view.Earlier()
	}
	return view
}
