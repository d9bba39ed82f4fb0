package career

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/tui/ui"
	"errant/tui/widget/portrait"
)

// ladder is the screen that lists the opponents from the strongest down.
type ladder struct {
	*page
	list        ui.List
	cursorMoved bool // The player has moved the cursor, so it must not jump.
}

// gamesCountedMsg means that the saved games have been added to the results.
type gamesCountedMsg struct{}

// NewLadder returns the screen of the ladders.
func NewLadder(env *ui.Env, record *career.Career) ui.Screen {
	l := &ladder{page: newPage(env, record)}
	l.list = ui.List{Len: len(l.standing().Ladder), Item: l.item, Preview: true}
	l.selectNextOpponent()
	return l
}

// Init implements ui.Starter.
func (l *ladder) Init() tea.Cmd {
	return l.Run(l.env, func(ctx context.Context) tea.Msg {
		l.career.CatchUp(ctx)
		return gamesCountedMsg{}
	})
}

// selectNextOpponent puts the cursor on the opponent that the player should try next.
func (l *ladder) selectNextOpponent() {
	standing := l.standing()
	l.list.Cursor = len(standing.Ladder) - 1 - slices.Index(standing.Ladder, standing.Next())
}

// rung returns the opponent on a row, with the player's results against them.
func (l *ladder) rung(row int) career.Rung {
	standing := l.standing()
	return standing.Ladder[len(standing.Ladder)-1-row]
}

func (l *ladder) item(row int) ui.Item {
	rung := l.rung(row)
	mark := "  "
	if rung.Beaten {
		mark = "✓ "
	}
	return ui.Item{Label: mark + string(rung.Opponent), Detail: fmt.Sprintf("%s  rated %4d", l.standing().Status(rung), rung.Rating)}
}

// Update implements ui.Screen.
func (l *ladder) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		l.env.Pop()
		return nil
	case msg == ui.ShownMsg{}, msg == gamesCountedMsg{} && !l.cursorMoved:
		l.selectNextOpponent()
		return nil
	}
	if l.tabs.Update(msg) {
		l.selectNextOpponent()
		return nil
	}
	before := l.list.Cursor
	if chosen := l.list.Update(msg); chosen {
		l.env.Open(ui.Challenge{Variant: l.tabs.Game(), Opponent: l.rung(l.list.Cursor).Opponent})
	} else if l.list.Cursor != before {
		l.cursorMoved = true
	}
	return nil
}

// Draw implements ui.Screen.
func (l *ladder) Draw(c *ui.Canvas) {
	const listWidth, gap, minCardWidth, maxCardWidth = 34, 3, 36, 48
	body := l.drawTabsAndWarning(c, c.Page("Opponents", ui.TabsKey, ui.UpDown, ui.Enter.As("play"), ui.Back))
	standing, rung := l.standing(), l.rung(l.list.Cursor)
	card := func(width int) []string {
		text := []string{c.Styles.Title.Render(string(rung.Opponent)) + c.Styles.Muted.Render(fmt.Sprintf(", rated %d", rung.Rating))}
		text = append(text, ui.Wrap(rung.Opponent.Description(), width-portrait.Indent)...)
		return portrait.Beside(rung.Opponent, c.Styles, append(text, c.Styles.Muted.Render(rung.Tally.String()))...)
	}
	if body.W < listWidth+gap+minCardWidth {
		c.Lines(body.CutBottom(portrait.Height), card(body.W)...)
		l.list.Draw(c, body)
		return
	}
	l.list.Draw(c, body.CutLeft(listWidth))
	body.CutLeft(gap)
	body.W = min(body.W, maxCardWidth)
	lines := card(body.W)
	c.Lines(body.CutTop(len(lines)+1), lines...)
	for _, paragraph := range []struct {
		style ui.Style
		text  string
	}{
		{style: c.Styles.Bold, text: standing.Headline()},
		{style: c.Styles.Plain, text: standing.Totals()},
		{style: c.Styles.Muted, text: "You can play any of them. The ratings are errant's own, and are not measured against people."},
	} {
		if len(ui.Wrap(paragraph.text, body.W)) <= body.H {
			body.CutTop(c.Text(body, paragraph.style, paragraph.text) + 1)
		}
	}
}
