// Package career draws the player's results: the ladder of opponents in each game,
// and the page of progress.
package career

import (
	"errant/play/career"
	"errant/rules"
	"errant/tui/ui"
)

// page is what the two screens share.
type page struct {
	env    *ui.Env
	career *career.Career
	tabs   *ui.GameTabs
	ui.Background
}

func newPage(env *ui.Env, record *career.Career) *page {
	record.Load()
	return &page{env: env, career: record, tabs: ui.NewGameTabs(rules.Games(), record.Latest())}
}

// standing returns the player's results in the game whose tab is open.
func (p *page) standing() *career.Standing { return p.career.Standing(p.tabs.Game()) }

// drawTabsAndWarning draws the tabs and any warning, and returns the area that is left.
func (p *page) drawTabsAndWarning(c *ui.Canvas, body ui.Rect) ui.Rect {
	const heightForGap = 16
	p.tabs.Draw(c, body.CutTop(1))
	if body.H >= heightForGap {
		body.CutTop(1)
	}
	if err := p.career.Warning(); err != nil {
		c.Warning(&body, body.H/4, err)
	}
	return body
}
