package career

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/play/matchup"
	"errant/tui/ui"
	"errant/tui/widget/portrait"
)

// ladder lists an even match, and below it the opponents from the strongest down.
type ladder struct {
	*page
	list  ui.List
	moved bool // the cursor is where the player put it
}

// caughtUp means that the library's games have been counted.
type caughtUp struct{}

// NewLadder returns the screen of the ladders.
func NewLadder(env *ui.Env, record *career.Career) ui.Screen {
	l := &ladder{page: newPage(env, record)}
	l.list = ui.List{Len: 1 + len(l.standing().Ladder), Item: l.item, Preview: true}
	l.goToNext()
	return l
}

// Init implements ui.Starter.
func (l *ladder) Init() tea.Cmd {
	return l.Run(l.env, func(ctx context.Context) tea.Msg {
		l.career.CatchUp(ctx)
		return caughtUp{}
	})
}

func (l *ladder) goToNext() {
	standing := l.standing()
	l.list.Cursor = len(standing.Ladder) - slices.Index(standing.Ladder, standing.Next())
}

func (l *ladder) rung(row int) career.Rung {
	standing := l.standing()
	if row == 0 {
		return standing.EvenMatch()
	}
	return standing.Ladder[len(standing.Ladder)-row]
}

func (l *ladder) item(row int) ui.Item {
	if row == 0 {
		return ui.Item{Label: "Play someone at my level"}
	}
	rung, mark := l.rung(row), "  "
	if rung.Beaten {
		mark = "✓ "
	}
	return ui.Item{Label: mark + string(rung.Opponent), Detail: fmt.Sprintf("%s %5d", l.standing().Status(rung), rung.Rating)}
}

// Update implements ui.Screen.
func (l *ladder) Update(msg tea.Msg) tea.Cmd {
	before := l.list.Cursor
	switch {
	case l.left(msg):
	case l.tabs.Update(msg), msg == ui.ShownMsg{}, msg == caughtUp{} && !l.moved:
		l.goToNext()
	case !l.list.Update(msg):
		l.moved = l.moved || l.list.Cursor != before
	case l.list.Cursor == 0:
		l.env.Open(ui.Challenge{Variant: l.tabs.Game(), Opponent: matchup.Even})
	default:
		l.env.Open(ui.Challenge{Variant: l.tabs.Game(), Opponent: l.rung(l.list.Cursor).Opponent})
	}
	return nil
}

// Draw implements ui.Screen.
func (l *ladder) Draw(c *ui.Canvas) {
	const listWidth, gap, leastCard, widestCard = 30, 3, 36, 48
	body := l.drawFrame(c, c.Page("Ladder", ui.TabsKey, ui.Tip("↑↓", "move"), ui.Bind("enter", "play"), ui.Back))
	standing, rung := l.standing(), l.rung(l.list.Cursor)
	card := func(width int) []string {
		words := []string{c.Styles.Title.Render(string(rung.Opponent)) + c.Styles.Muted.Render(fmt.Sprintf(" · %d", rung.Rating))}
		words = append(words, ui.Wrap(rung.Opponent.Description(), width-portrait.Indent)...)
		return portrait.Beside(rung.Opponent, c.Styles, append(words, c.Styles.Muted.Render(rung.Tally.String()))...)
	}
	if body.W < listWidth+gap+leastCard {
		c.Lines(body.CutBottom(portrait.Height), card(body.W)...)
		l.list.Draw(c, body)
		return
	}
	l.list.Draw(c, body.CutLeft(listWidth))
	body.CutLeft(gap)
	body.W = min(body.W, widestCard)
	lines := card(body.W)
	c.Lines(body.CutTop(len(lines)+1), lines...)
	for _, paragraph := range []struct {
		style ui.Style
		text  string
	}{
		{c.Styles.Plain, standing.Outlook(rung)},
		{c.Styles.Bold, standing.Headline()},
		{c.Styles.Plain, standing.Totals()},
		{c.Styles.Muted, "Nobody is locked. The ratings are errant's own, and are not measured against people."},
	} {
		if len(ui.Wrap(paragraph.text, body.W)) <= body.H {
			body.CutTop(c.Text(body, paragraph.style, paragraph.text) + 1)
		}
	}
}
