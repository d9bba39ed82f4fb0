package career

import (
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/chart"
)

// progress is the rating's graph, the results and the commonest mistake.
type progress struct {
	*page
	pager  ui.Pager
	faults faults // nil until the reviews have been read
}

type faults map[rules.Variant]career.Mistakes

// NewProgress returns the screen of the player's progress.
func NewProgress(env *ui.Env, record *career.Career) ui.Screen {
	return &progress{page: newPage(env, record)}
}

// Init implements ui.Starter.
func (p *progress) Init() tea.Cmd {
	return p.Run(p.env, func(ctx context.Context) tea.Msg {
		p.career.CatchUp(ctx)
		return faults(p.career.Mistakes(ctx))
	})
}

// Update implements ui.Screen.
func (p *progress) Update(msg tea.Msg) tea.Cmd {
	switch found, read := msg.(faults); {
	case read:
		p.faults = found
	case p.left(msg):
	case p.tabs.Update(msg):
		p.pager.Top = 0
	default:
		p.pager.Update(msg)
	}
	return nil
}

// Draw implements ui.Screen.
func (p *progress) Draw(c *ui.Canvas) {
	const leastChart, mostChart = 5, 12
	body := p.drawFrame(c, c.Page("Your record", ui.TabsKey, ui.Tip("↑↓", "scroll"), ui.Back))
	standing, width := p.standing(), body.W-2
	rest := ui.Wrap(standing.Totals(), width)
	if p.faults != nil && standing.Tally.Games() > 0 {
		rest = append(rest, ui.Wrap(p.faults[standing.Variant].String(), width)...)
	}
	rest = slices.Concat(rest, p.table(c.Styles, width, standing.BySideRows(), standing.ByOpponentRows()))
	if rivalries := p.career.Rivalries(); len(rivalries) > 0 {
		rest = append(rest, "", c.Styles.Bold.Render("At one keyboard, in all games"))
		for _, rivalry := range rivalries {
			rest = append(rest, ui.Wrap(rivalry.String(), width)...)
		}
	}
	lines := ui.Styled(c.Styles.Bold, ui.Wrap(standing.Headline(), width))
	if standing.Rated() > 0 {
		height := min(max(body.H-len(lines)-len(rest)-1, leastChart), mostChart)
		lines = append(lines, chart.Ratings(standing.Ratings, width, height, c.Styles, p.env.ASCII)...)
	}
	p.pager.Draw(c, body, slices.Concat(lines, []string{""}, rest))
}

// table has a line for each row of the groups: its name, a bar for the share of
// the points, and the counts.
func (p *progress) table(styles *ui.Styles, width int, groups ...[]career.Row) (lines []string) {
	const nameWidth, widestBar, heading = 17, 30, "  won drawn  lost"
	bar := min(width-nameWidth-len(heading), widestBar)
	if bar < widestBar/4 {
		bar = 0
	}
	for _, row := range slices.Concat(groups...) {
		t := row.Tally
		lines = append(lines, ui.Pad(row.Name, nameWidth)+chart.Gauge(t.Share(), bar, styles.Good, styles.Muted, p.env.ASCII)+
			fmt.Sprintf("%5d %5d %5d", t.Won, t.Drawn, t.Lost))
	}
	if lines == nil {
		return nil
	}
	return append([]string{styles.Muted.Render(ui.Pad("", nameWidth+bar) + heading)}, lines...)
}
