package lobby

import (
	"time"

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
	code  *ui.Field
	rows  *form.Form
	tries int
}

// problemLife is how long a refusal shows. The hall changes meanwhile, and the
// wait after too many wrong codes is then over.
const problemLife = 10 * time.Second

// expired ends the refusal of a try.
type expired int

func (l *lobby) newCodeForm() ui.Screen {
	code := &form.Row{Label: "Code", Field: ui.NewField(32), Note: "A game's code, or your rejoin code. If both seats are taken, you watch."}
	return &codeForm{lobby: l, code: code.Field, rows: form.New(code, &form.Row{Label: "Join"})}
}

func (f *codeForm) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		f.env.Pop()
	case msg == expired(f.tries):
		f.rows.Problem = ""
	case f.rows.Update(msg) == form.Submitted:
		if err := f.enter(f.guest.Join(f.code.Value())); err != nil {
			f.tries++
			f.rows.Problem = ui.Sentence(err.Error())
			return f.expire(expired(f.tries))
		}
	}
	return nil
}

// expire is a timer that does not outlive the connection.
func (f *codeForm) expire(try expired) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-time.After(problemLife):
			return try
		case <-f.env.Context.Done():
			return nil
		}
	}
}

func (f *codeForm) Draw(c *ui.Canvas) {
	f.rows.Draw(c, c.Page("Join by code", ui.Bind("enter", "join"), ui.Back))
}
