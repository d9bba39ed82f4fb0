package lobby

import (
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

func (l *lobby) newGameForm(title string, computer bool) ui.Screen {
	asked := matchup.Hosted(title, computer)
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

// codeForm asks for a code, and leads into its room.
type codeForm struct {
	*lobby
	code  *ui.Field
	rows  *form.Form
	tries int
}

// problemDuration is how long a refusal shows. The club changes meanwhile, and the
// wait after too many wrong codes is then over.
const problemDuration = 10 * time.Second

// problemExpiredMsg hides the refusal of the try with this number.
type problemExpiredMsg int

func (l *lobby) newCodeForm() ui.Screen {
	code := &form.Row{Label: "Code", Field: ui.NewField(32), Note: "A game's code, or your rejoin code. If both seats are taken, you watch."}
	return &codeForm{lobby: l, code: code.Field, rows: form.New(code, &form.Row{Label: "Join"})}
}

func (f *codeForm) Update(msg tea.Msg) tea.Cmd {
	switch {
	case ui.Is(msg, ui.Back):
		f.env.Pop()
	case msg == problemExpiredMsg(f.tries):
		f.rows.Problem = ""
	default:
		if event := f.rows.Update(msg); event == form.Submitted {
			return f.join()
		}
	}
	return nil
}

// join enters the room with the typed code, or shows why not.
func (f *codeForm) join() tea.Cmd {
	err := f.enter(f.guest.Join(f.code.Value()))
	if err == nil {
		return nil
	}
	f.tries++
	f.rows.Problem = ui.Sentence(err.Error())
	return f.expireProblem(problemExpiredMsg(f.tries))
}

// expireProblem sends its message after problemDuration, unless the connection ends first.
func (f *codeForm) expireProblem(try problemExpiredMsg) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-time.After(problemDuration):
			return try
		case <-f.env.Context.Done():
			return nil
		}
	}
}

func (f *codeForm) Draw(c *ui.Canvas) {
	f.rows.Draw(c, c.Page("Join by code", ui.Enter.As("join"), ui.Back))
}
