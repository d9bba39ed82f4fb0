// Package career draws the player's record: the ladder of opponents in each game,
// and the page of progress.
package career

import (
	tea "github.com/charmbracelet/bubbletea"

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

func (p *page) standing() *career.Standing { return p.career.Standing(p.tabs.Game()) }

// left reports whether the message leaves the screen, and does so.
func (p *page) left(msg tea.Msg) bool {
	if ui.Is(msg, ui.Back) {
		p.env.Pop()
	}
	return ui.Is(msg, ui.Back)
}

// drawFrame draws the tabs and any warning, and returns the room that is left.
func (p *page) drawFrame(c *ui.Canvas, body ui.Rect) ui.Rect {
	const roomy = 16
	if p.tabs.Draw(c, body.CutTop(1)); body.H >= roomy {
		body.CutTop(1)
	}
	if err := p.career.Warning(); err != nil {
		text := "! " + ui.Sentence(err.Error())
		c.Text(body.CutBottom(min(len(ui.Wrap(text, body.W)), body.H/4)), c.Styles.Warning, text)
	}
	return body
}
