package play

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/session"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
)

// A panelCache holds the title and the panel as last drawn. Most updates only type
// a letter or move a clock, and on a busy server it matters that they redraw no more than that.
type panelCache struct {
	// players has the names and the clocks, and rest has everything else.
	players, rest ui.DrawCache
	material      [2]material
	between       ui.Rect // the part of the panel between the two players

	// valid is true until an update may have changed more than a clock.
	valid bool
	// checked is true if an update has confirmed valid since the last frame. A frame
	// that no update led to may be for a new theme, so it does not use the cache.
	checked bool
}

// isMinorUpdate reports whether a message can affect the panel only through the game's state.
func isMinorUpdate(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case sessionChangedMsg, tickMsg, ui.FrameMsg:
		return true
	case tea.MouseMsg:
		return msg.Action == tea.MouseActionMotion
	case tea.KeyMsg:
		return msg.Type == tea.KeyRunes
	}
	return false
}

// equalButForClocks compares two states, apart from the clocks, which the next tick redraws.
func equalButForClocks(a, b session.State) bool {
	a.Clocks = b.Clocks
	return a == b
}

// afterUpdate records whether an update has left the panel unchanged.
func (cache *panelCache) afterUpdate(msg tea.Msg, unchanged bool) {
	cache.valid = cache.valid && unchanged
	cache.checked = cache.valid
	if _, isTick := msg.(tickMsg); isTick {
		cache.players.Invalidate()
	}
}

// drawTitleAndPanel draws them from the cache if it can, and otherwise refills it.
func (s *Screen) drawTitleAndPanel(c *ui.Canvas, layout entry.Layout) {
	cache := &s.current.cache
	width := layout.Panel.W
	if !cache.checked {
		cache.players.Invalidate()
		cache.rest.Invalidate()
		cache.material = [2]material{s.materialOf(rules.White), s.materialOf(rules.Black)}
	}
	cache.valid = true
	cache.checked = false
	c.DrawCached(&cache.players, func(c *ui.Canvas) {
		linesOf := func(color rules.Color) []string { return []string{s.playerLine(c, color, width)} }
		cache.between = layout.Panel
		s.current.entry.DrawPlayers(c, &cache.between, linesOf)
	})
	c.DrawCached(&cache.rest, func(c *ui.Canvas) {
		s.drawTitle(c, layout.Title)
		s.drawPanel(c, cache.between)
	})
}
