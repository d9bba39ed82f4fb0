package ui_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// widget shows one widget on a page.
func widget(t *testing.T, update func(tea.Msg), draw func(*ui.Canvas, ui.Rect)) *uitest.Driver {
	return uitest.Show(t, uitest.NewEnv(), &probe{
		react: func(msg tea.Msg) tea.Cmd { update(msg); return nil },
		draw:  func(c *ui.Canvas) { draw(c, c.Page("Widget", ui.Enter)) },
	})
}

func TestListScrollsAndTakesTheMouse(t *testing.T) {
	asked := 0
	list := &ui.List{Len: 5000, Item: func(i int) ui.Item { asked++; return ui.Item{Label: fmt.Sprintf("row %d.", i)} }}
	var chosen []int
	d := widget(t, func(msg tea.Msg) {
		if list.Update(msg) {
			chosen = append(chosen, list.Cursor)
		}
	}, list.Draw)
	d.Press("up")
	d.Want("▸ row 4999.", "5000 of 5000")
	d.Click("row 4990.")
	d.Send(tea.MouseMsg{Button: tea.MouseButtonWheelUp})
	d.Click("enter")
	if !slices.Equal(chosen, []int{4990, 4989}) || asked > 500 {
		t.Errorf("chose %v, after asking for %d rows", chosen, asked)
	}
}

func TestFieldKeepsAPasteShortAndPrintable(t *testing.T) {
	field := ui.NewField(100)
	d := widget(t, func(msg tea.Msg) { field.Update(msg) }, func(c *ui.Canvas, r ui.Rect) { field.Draw(c, r.Row(0), true) })
	d.Paste(" a\r\x1b[2J\u202eb" + strings.Repeat("x", 1<<20))
	if got := field.Value(); !strings.HasPrefix(got, "a [2Jbx") || len(got) > 100 {
		t.Errorf("the field holds %.200q", got)
	}
	d.Want("xxx_")
}

func TestConfirmNeedsMoreThanEnter(t *testing.T) {
	for keys, want := range map[string]bool{"enter": false, "esc": false, "n": false, "y": true, "left enter": true} {
		env, done := uitest.NewEnv(), false
		below := &probe{}
		env.Ask(ui.Confirm("Delete", "Really?", "Delete", func() tea.Cmd { done = true; return nil }))
		d := uitest.Show(t, env, below)
		d.Want("Really?")
		d.Press(strings.Fields(keys)...)
		d.WantNo("Really?")
		if done != want || len(below.keys) > 0 {
			t.Errorf("%s: done is %v, and the screen below got %v", keys, done, below.keys)
		}
	}
}

func TestHelpKeepsItsLastKey(t *testing.T) {
	d := uitest.Show(t, uitest.NewEnv(), &probe{draw: func(c *ui.Canvas) {
		c.Page("", ui.Enter, ui.HelpText("something that takes many words"), ui.Back)
	}})
	d.Want("enter choose · something that takes many words · esc back")
	d.Resize(40, 16)
	d.Want("enter choose · esc back")
}
