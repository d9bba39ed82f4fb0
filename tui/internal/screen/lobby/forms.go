package lobby

import (
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/matchup"
	"errant/tui/internal/screen/newgame"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/form"
)

// newGameForm asks for the terms of a game, and leads into its room.
func (l *lobby) newGameForm(title string, computer bool) ui.Screen {
	f := matchup.Hosted(title, computer)
	return newgame.New(l.env, f, func() error {
		choices, err := f.Choices()
		if err != nil {
			return err
		}
		return l.enter(l.guest.Create(choices))
	})
}

// codeForm asks for a code, and leads into its room.
type codeForm struct {
	*lobby
	code *ui.Field
	rows *form.Form
}

func (l *lobby) newCodeForm() ui.Screen {
	code := &form.Row{Label: "Code", Field: ui.NewField(32), Note: "A game's code, or your rejoin code. If both seats are taken, you watch."}
	return &codeForm{lobby: l, code: code.Field, rows: form.New(code, &form.Row{Label: "Join"})}
}

func (f *codeForm) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		f.env.Pop()
	case f.rows.Update(msg) == form.Submitted:
		if err := f.enter(f.guest.Join(f.code.Value())); err != nil {
			f.rows.Problem = ui.Sentence(err.Error())
		}
	}
	return nil
}

func (f *codeForm) Draw(c *ui.Canvas) {
	f.rows.Draw(c, c.Page("Join by code", ui.Bind("enter", "join"), ui.Back))
}
