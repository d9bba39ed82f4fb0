package ui

import tea "github.com/charmbracelet/bubbletea"

// A Choice is a button of a dialog. Do may be nil.
type Choice struct {
	Label string
	// Key presses the button too, if it is set: "y", "esc".
	Key string
	Do  func() tea.Cmd
}

// A Dialog is a question with a button for each answer. Esc dismisses it.
type Dialog struct {
	Title, Text string
	// Verbatim follows the text. It is to be copied, so the box widens to keep it on one line.
	Verbatim string
	Choices  []Choice
	Focus    int
}

type pressed struct {
	dialog *Dialog
	index  int
}

// Notice is a dialog that only tells.
func Notice(title, text string) *Dialog {
	return &Dialog{Title: title, Text: text, Choices: []Choice{{Label: "OK"}}}
}

// Confirm asks before doing something. The focus starts on Cancel, so that a
// stray Enter does no harm; y and n answer too.
func Confirm(title, text, yes string, do func() tea.Cmd) *Dialog {
	return &Dialog{Title: title, Text: text, Focus: 1, Choices: []Choice{
		{Label: yes + " (y)", Key: "y", Do: do},
		{Label: "Cancel", Key: "n"},
	}}
}

// Update reports whether the message answered or dismissed the dialog, and
// returns the command of the answer.
func (d *Dialog) Update(msg tea.Msg) (cmd tea.Cmd, done bool) {
	n := len(d.Choices)
	for i, choice := range d.Choices {
		p, clicked := msg.(pressed)
		byKey := choice.Key != "" && Is(msg, Bind(choice.Key, ""))
		if byKey || clicked && p == (pressed{d, i}) || i == d.Focus && Is(msg, Enter) {
			if choice.Do != nil {
				cmd = choice.Do()
			}
			return cmd, true
		}
	}
	switch {
	case Is(msg, Left, Up, Previous):
		d.Focus = (d.Focus + n - 1) % n
	case Is(msg, Right, Down, Next):
		d.Focus = (d.Focus + 1) % n
	}
	return nil, Is(msg, Back)
}

// Buttons are the dialog's choices, for a screen that lays it out itself.
func (d *Dialog) Buttons() []Button {
	buttons := make([]Button, len(d.Choices))
	for i, choice := range d.Choices {
		buttons[i] = Button{choice.Label, pressed{d, i}}
	}
	return buttons
}

// Draw shows the dialog in a box in the middle of the area. Nothing that was
// drawn before it can then be clicked.
func (d *Dialog) Draw(c *Canvas, area Rect) {
	const usual, margins = 56, 4
	widest, text := max(usual, Width(d.Verbatim)+margins), d.Text
	if d.Verbatim != "" {
		text += "\n" + d.Verbatim
	}
	c.zones = nil
	buttons := d.Buttons()
	width := min(area.W, widest) - margins
	rows := ButtonsHeight(width, buttons...)
	inside := c.Box(area.Centre(widest, len(Wrap(text, width))+rows+3), d.Title)
	c.Buttons(inside.CutBottom(rows), d.Focus, buttons...)
	c.Text(inside, c.Styles.Plain, text)
}
