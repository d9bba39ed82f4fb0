package lobby

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/matchup"
	"errant/tui/screen/newgame"
	"errant/tui/ui"
	"errant/tui/widget/form"
)

// gameForm asks for the terms of a game, and leads into its room. If the hall has
// no room for it, the form says so for as long as that is true.
type gameForm struct {
	*newgame.Screen
	lobby   *lobby
	refused *matchup.Choices // what the hall last turned down
	watcher watcher
}

func (l *lobby) newGameForm(title string, computer bool) ui.Screen {
	asked, f := matchup.Hosted(title, computer), &gameForm{lobby: l}
	f.Screen = newgame.New(l.env, asked, func() error {
		f.watcher.stop()
		choices, err := asked.Choices()
		if f.refused = nil; err != nil {
			return err
		}
		if err = l.enter(l.guest.Create(choices)); err != nil {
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
		return tea.Batch(cmd, f.watcher.watch(f.lobby.env, change))
	}
	f.refused = nil
	f.ClearProblem()
	return cmd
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
