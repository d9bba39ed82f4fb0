package play

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// kept is the title and the panel as last drawn. Most updates only type a letter
// or move a clock, and on a busy server it matters that they draw no more than that.
type kept struct {
	players, rest ui.DrawCache
	// What the players' lines hold besides the clocks, and what they leave for the rest.
	trays   [2]string
	between ui.Rect
	ruled   bool

	// current holds until an update may have changed more than a clock. vouched says that
	// an update has found so since the last drawing: one with no update may be for a new look.
	current, vouched bool
}

// checkKept returns what, after an update, notes whether what is kept is still current.
func (s *Screen) checkKept(msg tea.Msg) func() {
	p := s.here
	k, _ := msg.(tea.KeyMsg)
	_, ticked := msg.(tick)
	before, minor := p.state, p.ago == 0 && (k.Type == tea.KeyRunes || msg == changed{} || ticked)
	return func() {
		before.Clocks = p.state.Clocks // which the next tick will show
		p.kept.current = p.kept.current && minor && p == s.here && p.state == before
		if p.kept.vouched = p.kept.current; ticked {
			p.kept.players.Invalidate()
		}
	}
}

func (s *Screen) drawKept(c *ui.Canvas, layout entry.Layout) {
	k, width := &s.here.kept, layout.Panel.W
	if !k.vouched {
		k.players.Invalidate()
		k.rest.Invalidate()
		k.trays = [2]string{s.tray(c, rules.White, width), s.tray(c, rules.Black, width)}
	}
	k.current, k.vouched = true, false
	c.DrawCached(&k.players, func(c *ui.Canvas) {
		k.between = layout.Panel
		k.ruled = s.here.entry.DrawPlayers(c, &k.between, func(color rules.Color) []string { return s.playerLines(c, color, width) })
	})
	c.DrawCached(&k.rest, func(c *ui.Canvas) {
		s.drawTitle(c, layout.Title)
		s.drawPanel(c, k.between, k.ruled)
	})
}
