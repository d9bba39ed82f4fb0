package form

import (
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

type screen struct {
	*Form
	submitted int
}

func (*screen) Init() tea.Cmd { return nil }

func (s *screen) Update(msg tea.Msg) tea.Cmd {
	if s.Form.Update(msg) == Submitted {
		s.submitted++
	}
	return nil
}

func (s *screen) Draw(c *ui.Canvas) { s.Form.Draw(c, c.Page("Form", ui.Enter)) }

func TestFormSkipsHiddenRowsAndTakesTheMouse(t *testing.T) {
	side := &Row{Label: "Side", Options: []string{"White", "Black", "Either"}}
	name := &Row{Label: "Name", Field: ui.NewField(10)}
	s := &screen{Form: New(side, &Row{Label: "Level", Options: []string{"1"}, Hidden: true}, name, &Row{Label: "Start"})}
	d := uitest.Show(t, uitest.NewEnv(), s)
	d.Press("left", "down", "A", "l")
	d.Want("‹ Either ›", "▸ Name Al_")
	d.WantNo("Level")
	d.Click("‹")
	d.Want("▸ Side ‹ Black ›")
	d.Click("Start")
	if s.submitted != 1 {
		t.Errorf("submitted %d times", s.submitted)
	}
}
