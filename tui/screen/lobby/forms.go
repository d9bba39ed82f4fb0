package lobby

import (
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/play/matchup"
	"errant/tui/screen/newgame"
	"errant/tui/ui"
	"errant/tui/widget/form"
)

// gameForm asks for the terms of a game, and leads into its room. If the club has
// reached a limit, the form says so for as long as that is true.
type gameForm struct {
	*newgame.Screen
	lobby   *lobby
	refused *matchup.Choices // the terms that the club last refused
	watcher watcher
}

func (l *lobby) newGameForm(asked *matchup.Form) ui.Screen {
	f := &gameForm{lobby: l}
	f.Screen = newgame.New(l.env, asked, func() error {
		f.watcher.stop()
		f.refused = nil
		choices, err := asked.Choices()
		if err != nil {
			return err
		}
		err = l.enter(l.guest.Create(choices))
		// Any other error, such as a failed save, stays on the form until the next try.
		if club.IsLimit(err) {
			f.refused = &choices
		}
		return err
	})
	return f
}

func (f *gameForm) Close() { f.watcher.stop() }

func (f *gameForm) Update(msg tea.Msg) (cmd tea.Cmd) {
	if msg != (changedMsg{}) {
		cmd = f.Screen.Update(msg)
	}
	if f.refused == nil {
		return cmd
	}
	free, change := f.lobby.guest.CanCreate(*f.refused)
	if !free {
		return tea.Batch(cmd, f.watcher.watch(f.lobby.env, change, listInterval))
	}
	f.refused = nil
	f.ClearProblem()
	return cmd
}

// textForm asks for one line of text.
type textForm struct {
	*lobby
	title string
	field *ui.Field
	rows  *form.Form
	// submit must close the form, unless it returns an error.
	submit func(text string) error
	tries  int
}

func (l *lobby) newTextForm(title string, question *form.Row, button string, submit func(text string) error) *textForm {
	return &textForm{lobby: l, title: title, field: question.Field, rows: form.New(question, &form.Row{Label: button}), submit: submit}
}

// problemDuration is how long a refusal shows. The club changes meanwhile, and the
// wait after too many wrong codes is then over.
const problemDuration = 10 * time.Second

// problemExpiredMsg hides the refusal of the try with this number.
type problemExpiredMsg int

func (l *lobby) newCodeForm() ui.Screen {
	code := &form.Row{Label: "Code", Field: ui.NewField(32), Note: "The code of a game or a tournament, or your rejoin code. If both seats are taken, you watch."}
	return l.newTextForm("Join by code", code, "Join", func(code string) error {
		if tournament, err := l.guest.Tournament(code); err == nil {
			l.env.Replace(l.newTournament(tournament.Code))
			return nil
		}
		return l.enter(l.guest.Join(code))
	})
}

func (f *textForm) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		f.env.Pop()
	case msg == problemExpiredMsg(f.tries):
		f.rows.Problem = ""
	default:
		if event := f.rows.Update(msg); event == form.Submitted {
			return f.try()
		}
	}
	return nil
}

// try submits the text, and shows any refusal.
func (f *textForm) try() tea.Cmd {
	err := f.submit(f.field.Value())
	if err == nil {
		return nil
	}
	f.tries++
	f.rows.Problem = ui.Sentence(err.Error())
	return f.after(problemDuration, problemExpiredMsg(f.tries))
}

func (f *textForm) Draw(c *ui.Canvas) {
	button := f.rows.Rows[1].Label
	f.rows.Draw(c, c.Page(f.title, ui.Enter.As(strings.ToLower(button)), ui.Back))
}
