package ui

import tea "github.com/charmbracelet/bubbletea"

// A Choice is a button of a dialog.
type Choice struct {
	Label string
	// Key also presses the button. It may be the zero Binding.
	Key Binding
	// Do runs when the button is pressed. It may be nil.
	Do func() tea.Cmd
}

// A Dialog is a question with a button for each answer. Esc dismisses it.
type Dialog struct {
	Title, Text string
	// Verbatim is shown below Text for the user to copy, so the box widens to keep it on one line.
	Verbatim string
	Choices  []Choice
	Focus    int
}

// choiceClickedMsg is a click on one of a dialog's buttons.
type choiceClickedMsg struct {
	dialog *Dialog
	index  int
}

// Notice returns a dialog with only an OK button.
func Notice(title, text string) *Dialog {
	return &Dialog{Title: title, Text: text, Choices: []Choice{{Label: "OK"}}}
}

// Confirm returns a dialog that asks before calling do. The focus starts on
// Cancel, so that a stray Enter does no harm. The keys y and n also answer it.
func Confirm(title, text, yesLabel string, do func() tea.Cmd) *Dialog {
	return &Dialog{Title: title, Text: text, Focus: 1, Choices: []Choice{
		{Label: yesLabel + " (y)", Key: YesKey, Do: do},
		{Label: "Cancel", Key: NoKey},
	}}
}

// Update reports whether the message answered or dismissed the dialog, and
// returns the command of the chosen answer.
func (d *Dialog) Update(msg tea.Msg) (cmd tea.Cmd, done bool) {
	for i, choice := range d.Choices {
		if d.presses(msg, i) {
			if choice.Do != nil {
				cmd = choice.Do()
			}
			return cmd, true
		}
	}
	switch {
	case Is(msg, Left, Up, Previous):
		d.Focus = Cycle(d.Focus, -1, len(d.Choices))
	case Is(msg, Right, Down, Next):
		d.Focus = Cycle(d.Focus, 1, len(d.Choices))
	}
	return nil, Is(msg, Back)
}

// presses reports whether the message presses the i-th button: by a click, by
// the button's own key, or by Enter while it has the focus.
func (d *Dialog) presses(msg tea.Msg, i int) bool {
	if click, ok := msg.(choiceClickedMsg); ok {
		return click.dialog == d && click.index == i
	}
	return Is(msg, d.Choices[i].Key) || i == d.Focus && Is(msg, Enter)
}

// Buttons returns the dialog's choices, for a screen that draws them itself.
func (d *Dialog) Buttons() []Button {
	buttons := make([]Button, len(d.Choices))
	for i, choice := range d.Choices {
		buttons[i] = Button{Label: choice.Label, Msg: choiceClickedMsg{dialog: d, index: i}}
	}
	return buttons
}

// Draw shows the dialog in a box in the middle of the area. Nothing that was
// drawn before it can then be clicked.
func (d *Dialog) Draw(c *Canvas, area Rect) {
	const (
		usualWidth   = 56
		extraColumns = 4 // the border and a space, on each side
		extraRows    = 3 // the borders, and a blank line above the buttons
	)
	boxWidth := max(usualWidth, Width(d.Verbatim)+extraColumns)
	text := d.Text
	if d.Verbatim != "" {
		text += "\n" + d.Verbatim
	}
	c.clickZones = nil
	buttons := d.Buttons()
	textWidth := min(area.W, boxWidth) - extraColumns
	buttonRows := ButtonsHeight(textWidth, buttons...)
	inside := c.Box(area.Centre(boxWidth, len(Wrap(text, textWidth))+buttonRows+extraRows), d.Title)
	c.Buttons(inside.CutBottom(buttonRows), d.Focus, buttons...)
	c.Text(inside, c.Styles.Plain, text)
}
