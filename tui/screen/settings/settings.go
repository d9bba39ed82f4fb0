// Package settings is the settings screen and its theme picker. Both show each
// change at once, on a sample board.
package settings

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/saves"
	"errant/tui/ui"
	"errant/tui/widget/form"
)

// columnWidth leaves an 80-column window room for the board that a game has there.
const columnWidth = 34

// A choice is a row of the form, bound to a setting.
type choice struct {
	label   string
	options []option
	get     func(saves.Settings) string
	set     func(*saves.Settings, string)
}

// An option is one value of a setting: as it is stored, as the form shows it, and its explanation.
type option struct {
	value, label, note string
	resolve            resolver // nil unless the option is automatic
}

// Screen is the settings form. It saves each change as it is made.
type Screen struct {
	env     *ui.Env
	form    *form.Form
	choices []choice // one for each row of the form
}

// New returns the settings screen.
func New(env *ui.Env) *Screen {
	s := &Screen{env: env}
	s.load()
	return s
}

// load builds the form from the settings and the themes as they are now.
func (s *Screen) load() {
	list, problems := s.env.Themes().List()
	s.choices = choices(list)
	rows := make([]*form.Row, len(s.choices))
	for i, c := range s.choices {
		rows[i] = &form.Row{Label: c.label}
		for _, o := range c.options {
			rows[i].Options = append(rows[i].Options, o.label)
		}
		value := c.get(s.env.Settings.Settings)
		rows[i].Chosen = max(slices.IndexFunc(c.options, func(o option) bool { return o.value == value }), 0)
	}
	s.form = form.New(rows...)
	if len(problems) > 0 {
		s.form.Problem = problems[0].Error()
	}
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	if _, ok := msg.(ui.ShownMsg); ok {
		s.load()
	}
	focus := s.form.Focus
	event := s.form.Update(msg)
	switch {
	case event == form.Changed:
		c, chosen := s.focused()
		if err := s.env.ChangeSettings(func(settings *saves.Settings) { c.set(settings, chosen.value) }); err != nil {
			s.form.Problem = "Not saved: " + err.Error()
		}
	case event == form.Submitted && s.isOnTheme():
		s.env.Push(newPicker(s.env))
	case event == form.Submitted, ui.Is(msg, ui.Back):
		s.env.Pop()
	case focus != s.form.Focus:
		s.form.Problem = ""
	}
	return nil
}

func (s *Screen) isOnTheme() bool { return s.form.Focus == s.form.Rows[0] }

// focused returns the row that has the focus, and its chosen option.
func (s *Screen) focused() (choice, option) {
	c := s.choices[slices.Index(s.form.Rows, s.form.Focus)]
	return c, c.options[s.form.Focus.Chosen]
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	list := ui.Enter.As("list").If(s.isOnTheme())
	body := drawPage(c, s.env, "Settings", columnWidth, ui.LeftRight, list, ui.Back)
	s.describeChosen()
	s.form.Draw(c, body)
}

// describeChosen gives each row the note of its chosen option. What an automatic one
// comes to depends on the window and on the other rows, so it is found for each frame.
func (s *Screen) describeChosen() {
	for i, row := range s.form.Rows {
		chosen := s.choices[i].options[row.Chosen]
		row.Note = chosen.note
		if chosen.resolve != nil {
			result, why := chosen.resolve(s.env)
			row.Options[row.Chosen] = chosen.label + ": " + result
			row.Note = why
		}
	}
}
