package play

import (
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/portrait"
)

// freshEnding is how long after the end of a game Enter does not press the default
// button, since that Enter was probably meant for the board.
const freshEnding = time.Second

// isStrayEnter reports whether a message is an Enter that would leave an ending unseen.
func (s *Screen) isStrayEnter(msg tea.Msg) bool {
	return ui.Is(msg, ui.Enter) && !s.current.entry.Typing() && s.current.state.Over() && time.Since(s.endedAt) < freshEnding
}

// drawEnding draws who won and how, the opponent's reaction, and the new rating. It
// cuts those rows from the top of the area.
func (s *Screen) drawEnding(c *ui.Canvas, area *ui.Rect) {
	state := s.current.state
	lines := []string{s.banner(c.Styles, area.W)}
	result := s.session.Result()
	if area.W < entry.WidePanel {
		if result != nil {
			lines = append(lines, result.Short)
		}
		c.Centred(area.CutTop(len(lines)), lines...)
		return
	}
	ending := state.Ending()
	if state.HasResult() {
		ending += ", " + state.View.Outcome().Result.String()
	}
	lines = append(lines, ui.Wrap(ending, area.W)...)
	if result != nil {
		lines = append(lines, ui.Styled(c.Styles.Muted, ui.Wrap(result.Text, area.W))...)
	}
	c.Centred(area.CutTop(len(lines)), lines...)

	reaction := s.reaction(c.Styles, *area)
	if area.H > len(reaction) && reaction != nil {
		area.CutTop(1)
	}
	c.Lines(area.CutTop(len(reaction)), reaction...)
	area.CutTop(1)
}

// banner returns the verdict, which for a win is on a bar as wide as the panel.
func (s *Screen) banner(styles *ui.Styles, width int) string {
	verdict := s.session.Verdict()
	style := styles.Bold
	if s.session.Won() {
		verdict = "★ " + verdict + " ★"
		style = styles.Success
	}
	if ui.Width(verdict) > width {
		verdict = s.session.Verdict()
	}
	indent := strings.Repeat(" ", max(width-ui.Width(verdict), 0)/2)
	return style.Render(ui.Pad(indent+verdict, width))
}

// reaction returns the computer's remark, beside its face if the area has room.
func (s *Screen) reaction(styles *ui.Styles, area ui.Rect) []string {
	remark := s.session.Remark()
	if remark == "" {
		return nil
	}
	opponent, _ := s.session.Opponent()
	remark = "“" + remark + "”"
	text := slices.Concat([]string{styles.Bold.Render(string(opponent))}, ui.Wrap(remark, area.W-portrait.Indent))
	if card := portrait.Beside(opponent, styles, text...); len(card) <= area.H {
		return card
	}
	return ui.Wrap(string(opponent)+": "+remark, area.W)
}
