// Package study is the screen on which a record is stepped through, tried out,
// analysed and reviewed.
package study

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/ai"
	"errant/internal/play/compose"
	"errant/internal/play/study"
	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/entry"
	"errant/tui/internal/widget/help"
	"errant/tui/internal/widget/movelist"
)

// The prompt is always live, so no bare letter is a command.
var shortcuts = map[string]key.Binding{
	"analyse":  ui.Bind("ctrl+a", "analyse"),
	"review":   ui.Bind("ctrl+r", "review"),
	"previous": ui.Bind("[", "previous mistake"),
	"next":     ui.Bind("]", "next mistake"),
	"hint":     ui.Bind("ctrl+g", "show the best"),
	"ghosts":   ui.Bind("ctrl+g", "ghosts"),
	"undo":     ui.Bind("ctrl+u", "undo"),
	"flip":     ui.Bind("ctrl+f", "flip"),
	"export":   ui.Bind("ctrl+e", "export"),
	"help":     help.Key,
}

// Screen draws a study, and passes it the keys and the mouse.
type Screen struct {
	env   *ui.Env
	study *study.Study
	entry *entry.Entry
	// steering is the view on which the arrows move the cursor, and not through the game.
	steering *rules.View

	moves movelist.List
}

// reported is news from the study's slow work, to be applied.
type reported func()

// New returns the screen of a record.
func New(env *ui.Env, route ui.Study, stores study.Stores) *Screen {
	s := &Screen{env: env, study: study.New(env.Context, route.Replay, route.Task, stores)}
	s.entry = entry.New(env, s.study.Composer)
	player, _ := route.Replay.Player()
	s.entry.Flipped, s.entry.Shortcuts = route.Flipped || player == rules.Black, shortcuts
	s.entry.Commands = append(s.entry.Commands, s.commands()...)
	return s
}

func (s *Screen) commands() []compose.Command {
	replay, just := s.study.Replay(), compose.Just
	return []compose.Command{
		{Word: "play", Does: "starts a new game from here", When: func() bool { return !replay.Secret() }, Do: s.playOn},
		{Word: "continue", Does: "goes on with the game", When: func() bool { return replay.Secret() && !replay.ReadOnly }, Do: just(s.resume)},
		{Word: "export", Does: "writes the game or the position to a file or the clipboard", Do: just(func() {
			s.open(ui.Export{Replay: replay, Position: s.study.Board().Setup()})
		})},
		{Word: "edit", Does: "takes the position to the board editor", Do: just(func() { s.open(ui.Edit{Setup: s.study.Position()}) })},
		{Word: "info", Does: "shows the game's details, and the whole of a long comment", Do: just(s.showInfo)},
		{Word: "flip", Does: "turns the board", Do: just(func() { s.entry.Flipped = !s.entry.Flipped })},
		{Word: "help", Does: "shows this page", Do: just(s.showHelp)},
	}
}

func (s *Screen) open(route ui.Route) {
	s.study.Pause()
	s.env.Open(route)
}

func (s *Screen) playOn() error {
	match, err := s.study.PlayOn()
	if err == nil {
		s.open(ui.PlayOn{From: match})
	}
	return err
}

func (s *Screen) resume() {
	if replay := s.study.Replay(); replay.Path != "" {
		s.env.Redirect(ui.Resume{Path: replay.Path})
	} else {
		s.env.Redirect(ui.Play{Match: replay.Match()})
	}
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd { return s.withWork(s.await) }

// Close implements ui.Closer.
func (s *Screen) Close() { s.study.Close() }

func (s *Screen) await() tea.Msg {
	if apply := s.study.Await(); apply != nil {
		return reported(apply)
	}
	return nil
}

// withWork adds to a command whatever slow work the study has left to be run.
func (s *Screen) withWork(cmd tea.Cmd) tea.Cmd {
	for _, work := range s.study.Work() {
		cmd = tea.Batch(cmd, func() tea.Msg { work(); return nil })
	}
	return cmd
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch msg := msg.(type) {
	case reported:
		msg()
		cmd = s.await
	case ui.ShownMsg:
		s.study.Resume()
	case movelist.Clicked:
		s.study.GoTo(int(msg))
	case *ai.Verdict:
		s.study.GoToVerdict(msg)
	default:
		if !s.browse(msg) {
			cmd = s.entry.Update(msg)
		}
	}
	if s.steering != s.study.View() {
		s.steering = nil
	}
	return s.withWork(cmd)
}

// browse takes the keys that move through the game, unless a move is being
// made, and reports whether it used the message.
func (s *Screen) browse(msg tea.Msg) bool {
	const page = 10
	k, _ := msg.(tea.KeyMsg)
	switch {
	case s.entry.Busy():
		return false
	case ui.Is(msg, ui.Back):
		s.back()
	case s.arrowsAreTaken():
		return false
	case ui.Is(msg, ui.Enter, ui.Next):
		s.steering = s.study.View()
		return ui.Is(msg, ui.Enter)
	case len(k.Runes) == 1 && '1' <= k.Runes[0] && k.Runes[0] <= '9':
		s.entry.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune("go ")})
		return false
	case ui.Is(msg, ui.Left), ui.Wheel(msg) < 0:
		s.study.GoTo(s.study.Place() - 1)
	case ui.Is(msg, ui.Right, ui.Space), ui.Wheel(msg) > 0:
		s.study.GoTo(s.study.Place() + 1)
	case ui.Is(msg, ui.First):
		s.study.GoTo(0)
	case ui.Is(msg, ui.Last):
		s.study.GoTo(s.study.Moves())
	case ui.Is(msg, ui.Up, ui.Down, ui.PageUp, ui.PageDown):
		rows := map[tea.KeyType]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -page, tea.KeyPgDown: page}
		s.study.GoTo(s.moves.Across(rows[k.Type]))
	default:
		return false
	}
	return true
}

// arrowsAreTaken reports whether they steer the cursor, or choose an answer.
func (s *Screen) arrowsAreTaken() bool {
	return s.steering != nil || s.study.Retry() != nil || s.entry.Asked() != nil
}

func (s *Screen) back() {
	if !s.study.Leave() && s.steering == nil {
		s.env.Pop()
	}
	s.steering = nil
}
