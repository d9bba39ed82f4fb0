// Package analysis is a panel that shows, live, what the computer makes of a position.
package analysis

import (
	"context"
	"fmt"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/rules"
	"errant/tui/internal/ui"
)

// patience ends the search of a position that is left on the screen.
const patience = time.Minute

// A Panel analyses one position at a time. The zero value is idle.
type Panel struct {
	current *search
	latest  report
}

type search struct {
	cancel  context.CancelFunc
	reports chan report
}

type report struct {
	ai.Analysis
	search *search
	line   string // in notation
	err    error
}

// Start analyses the last position of a game, which it keeps for itself.
func (p *Panel) Start(env *ui.Env, game *rules.Game) tea.Cmd {
	p.Stop()
	if game.Outcome().Over() {
		return nil
	}
	ctx, cancel := context.WithTimeout(env.Context, patience)
	s, letters := &search{cancel: cancel, reports: make(chan report)}, env.Letters()
	p.current = s
	send := func(r report) {
		r.search = s
		select {
		case s.reports <- r:
		case <-ctx.Done():
		}
	}
	run := func() tea.Msg {
		defer close(s.reports)
		err := ai.Analyse(ctx, game.View(rules.Public), func(a ai.Analysis) {
			send(report{Analysis: a, line: Notation(foresee(game, a.Line), letters)})
		})
		if err != nil {
			send(report{err: err})
		}
		return nil
	}
	return tea.Batch(run, s.next)
}

func (s *search) next() tea.Msg { return <-s.reports }

// Stop ends the search, and empties the panel.
func (p *Panel) Stop() {
	if p.current != nil {
		p.current.cancel()
	}
	*p = Panel{}
}

// Update takes the search's reports, and ignores other messages.
func (p *Panel) Update(msg tea.Msg) tea.Cmd {
	if r, ok := msg.(report); ok && r.search != nil && r.search == p.current {
		p.latest = r
		return p.current.next
	}
	return nil
}

// Best returns the squares of the best turn so far.
func (p *Panel) Best() (squares rules.Squares) {
	if len(p.latest.Line) == 0 {
		return 0
	}
	best := p.latest.Line[0]
	if best.HasStep() {
		squares = best.Step.From.Set().With(best.Step.To)
	}
	if best.HasMove() {
		squares = squares.With(best.Move.From).With(best.Move.To)
	}
	return squares
}

// Draw takes the lines that it needs from the bottom of an area.
func (p *Panel) Draw(c *ui.Canvas, from *ui.Rect) {
	if p.current == nil {
		return
	}
	area := from.CutBottom(min(max(from.H/3, 2), 6))
	if from.H > 6 {
		from.CutBottom(1)
	}
	switch r := p.latest; {
	case r.err != nil:
		c.Text(area, c.Styles.Muted, ui.Sentence(r.err.Error()))
	case r.search == nil:
		c.Lines(area, c.Styles.Muted.Render("Thinking…"))
	default:
		const gaugeWidth = 10
		head := c.Styles.Title.Render(ui.Pad(r.Score.String(), len("-10.00")))
		if area.W >= 26 {
			white := int(r.Score.Expected()*gaugeWidth + 0.5)
			head += " [" + strings.Repeat("#", white) + c.Styles.Muted.Render(strings.Repeat("-", gaugeWidth-white)) + "]"
		}
		depth := fmt.Sprintf("depth %d", r.Depth)
		if ui.Width(head)+len(depth) >= area.W {
			depth = fmt.Sprintf("d%d", r.Depth)
		}
		c.Lines(area.CutTop(1), ui.Spread(head, c.Styles.Muted.Render(depth), area.W))
		c.Text(area, c.Styles.Plain, r.line)
	}
}

// foresee returns what would be announced if a line were played.
func foresee(game *rules.Game, line []rules.Action) []rules.Announcement {
	ahead := game.Prefix(game.Len())
	for _, action := range line {
		if ahead.Apply(action) != nil {
			break // at a draw that the search played through
		}
	}
	return ahead.View(rules.Public).Log()[game.Len():]
}

// Notation writes a line of play, with no space inside a turn so that none is wrapped.
func Notation(line []rules.Announcement, letters rules.Letters) string {
	words := make([]string, len(line))
	for i, a := range line {
		switch words[i] = a.Notation(letters); {
		case a.By == rules.White && (i == 0 || line[i-1].EndsTurn()):
			words[i] = fmt.Sprintf("%d.%s", a.Number, words[i])
		case i == 0:
			words[i] = fmt.Sprintf("%d...%s", a.Number, words[i])
		}
	}
	return strings.Join(words, " ")
}
