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

// progress is the screen with the rating's graph, the results and the commonest mistake.
type progress struct {
	*page
	pager    ui.Pager
	mistakes mistakesMsg // nil until the reviews have been read
}

// mistakesMsg is the player's mistakes in each game, from the saved reviews.
type mistakesMsg map[rules.Variant]career.Mistakes

// NewProgress returns the screen of the player's progress.
func NewProgress(env *ui.Env, record *career.Career) ui.Screen {
	return &progress{page: newPage(env, record)}
}

// Init implements ui.Starter.
func (p *progress) Init() tea.Cmd {
	return p.Run(p.env, func(ctx context.Context) tea.Msg {
		p.career.CatchUp(ctx)
		return mistakesMsg(p.career.Mistakes(ctx))
	})
}

// Update implements ui.Screen.
func (p *progress) Update(msg tea.Msg) tea.Cmd {
	if found, ok := msg.(mistakesMsg); ok {
		p.mistakes = found
		return nil
	}
	if ui.Is(msg, ui.Back) {
		p.env.Pop()
		return nil
	}
	if p.tabs.Update(msg) {
		p.pager.Top = 0
		return nil
	}
	p.pager.Update(msg)
	return nil
}

// Draw implements ui.Screen.
func (p *progress) Draw(c *ui.Canvas) {
	const minChartHeight, maxChartHeight = 5, 12
	body := p.drawTabsAndWarning(c, c.Page("Results", ui.TabsKey, ui.UpDown.As("scroll"), ui.Back))
	standing := p.standing()
	width := body.W - 2 // The pager needs two columns.
	belowChart := ui.Wrap(standing.Totals(), width)
	if p.mistakes != nil && standing.Tally.Games() > 0 {
		belowChart = append(belowChart, ui.Wrap(p.mistakes[standing.Variant].String(), width)...)
	}
	belowChart = slices.Concat(belowChart, p.resultsTable(c.Styles, width, standing.BySideRows(), standing.ByOpponentRows()))
	if rivalries := p.career.Rivalries(); len(rivalries) > 0 {
		belowChart = append(belowChart, "", c.Styles.Bold.Render("Between friends, in all games"))
		for _, rivalry := range rivalries {
			belowChart = append(belowChart, ui.Wrap(rivalry.String(), width)...)
		}
	}
	lines := ui.Styled(c.Styles.Bold, ui.Wrap(standing.Headline(), width))
	if standing.Placed() { // Until then the rating is not shown.
		height := min(max(body.H-len(lines)-len(belowChart)-1, minChartHeight), maxChartHeight)
		lines = append(lines, chart.Ratings(standing.Ratings[career.PlacingGames:], width, height, c.Styles, p.env.ASCII)...)
	}
	p.pager.Draw(c, body, slices.Concat(lines, []string{""}, belowChart))
}

// resultsTable returns a line for each row of the groups: its name, a bar for the share of
// the points, and the counts.
func (p *progress) resultsTable(styles *ui.Styles, width int, groups ...[]career.Row) (lines []string) {
	const nameWidth, maxBarWidth, heading = 17, 30, "  won drawn  lost"
	barWidth := min(width-nameWidth-len(heading), maxBarWidth)
	if barWidth < maxBarWidth/4 {
		barWidth = 0
	}
	for _, row := range slices.Concat(groups...) {
		t := row.Tally
		lines = append(lines, ui.Pad(row.Name, nameWidth)+chart.Gauge(t.Share(), barWidth, styles.Good, styles.Muted, p.env.ASCII)+
			fmt.Sprintf("%5d %5d %5d", t.Won, t.Drawn, t.Lost))
	}
	if lines == nil {
		return nil
	}
	return append([]string{styles.Muted.Render(ui.Pad("", nameWidth+barWidth) + heading)}, lines...)
}
