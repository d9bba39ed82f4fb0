// Package study is the screen on which a record is stepped through, varied,
// annotated, analysed and reviewed.
package study

import (
	"errors"
	"math"
	"unicode/utf8"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/compose"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/widget/entry"
	"errant/tui/widget/help"
	"errant/tui/widget/movelist"
)

// longestComment is the most characters that can be edited.
const longestComment = 4000

// The prompt is always live, so no bare letter is a command.
var shortcuts = map[string]key.Binding{
	"analyse":  ui.Bind("ctrl+a", "analyse"),
	"lines":    ui.Bind("ctrl+l", "lines"),
	"line":     key.NewBinding(key.WithKeys("shift+right"), key.WithHelp("", "into the line")), // too long a key for the list of commands
	"openings": ui.Bind("ctrl+o", "openings"),
	"review":   ui.Bind("ctrl+r", "review"),
	"previous": ui.Bind("[", "previous mistake"),
	"next":     ui.Bind("]", "next mistake"),
	"practise": ui.Bind("ctrl+p", "practise them"),
	"hint":     ui.Bind("ctrl+g", "show the best"),
	"ghosts":   ui.Bind("ctrl+g", "ghosts"),
	"comment":  ui.Bind("ctrl+t", "comment"),
	"delete":   ui.Bind("ctrl+x", "delete"),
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
	comment  *ui.Field // nil unless one is being written

	moves  movelist.List
	listed *study.Listing
}

// The messages that the screen sends itself.
type (
	reported func()       // by the study's slow work
	clicked  func() error // what a click on the panel does
)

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
		{Word: "comment", Does: "writes or changes the comment on the move", When: s.study.CanEdit, Do: s.editComment},
		{Word: "play", Does: "starts a new game from here", When: func() bool { return s.study.Local() && !replay.Secret() }, Do: s.playOn},
		{Word: "practise", Does: "sets all of your mistakes as puzzles", When: s.study.CanPractise, Do: just(s.practise)},
		{Word: "continue", Does: "goes on with the game", When: func() bool { return replay.Secret() && !replay.ReadOnly }, Do: just(s.resume)},
		{Word: "export", Does: "writes the game or the position to a file or the clipboard", When: s.study.Local, Do: just(func() {
			s.open(ui.Export{Replay: s.study.Worked(), Position: s.study.Board().Setup()})
		})},
		{Word: "edit", Does: "takes the position to the board editor", When: s.study.Local, Do: just(func() { s.open(ui.Edit{Setup: s.study.Position()}) })},
		{Word: "info", Does: "shows the game's details, and the whole of a long comment", Do: just(s.showInfo)},
		{Word: "flip", Does: "turns the board", Do: just(func() { s.entry.Flipped = !s.entry.Flipped })},
		// While a glyph is asked for, the key of help is an answer.
		{Word: "help", Does: "shows this page", When: func() bool { return s.entry.Question() == nil }, Do: just(s.showHelp)},
	}
}

func (s *Screen) open(route ui.Route) {
	s.study.Pause()
	s.env.Open(route)
}

func (s *Screen) practise() {
	s.study.Practise(func(list []puzzles.Puzzle) { s.open(ui.Practice{Title: "Your mistakes", Puzzles: list}) })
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

func (s *Screen) editComment() error {
	if utf8.RuneCountInString(s.study.Comment()) > longestComment {
		return errors.New("this comment is too long to be edited here")
	}
	s.comment = ui.NewField(longestComment)
	s.comment.Set(s.study.Comment())
	return nil
}

// Init implements ui.Starter.
func (s *Screen) Init() tea.Cmd { return s.withWork(s.await) }

// Close implements ui.Closer.
func (s *Screen) Close() {
	if s.comment != nil { // what has been typed is work too
		s.study.SetComment(s.comment.Value())
	}
	if notice := s.study.Close(); notice != "" {
		s.env.Tell("Two versions", notice)
	}
}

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

// Gathers implements ui.Gatherer.
func (s *Screen) Gathers() ui.Gathering { return ui.ManyLines }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) (cmd tea.Cmd) {
	switch apply, isReport := msg.(reported); {
	case isReport:
		apply()
		cmd = s.await
	case msg == ui.ShownMsg{}:
		s.study.Resume()
	case s.comment != nil:
		s.write(msg)
	case !s.click(msg) && !s.browse(msg):
		s.study.Deducing = s.env.Settings.Tracker
		cmd = s.entry.Update(msg)
	}
	if s.steering != s.study.View() {
		s.steering = nil
	}
	if s.comment != nil || s.entry.Busy() {
		s.study.Stay()
	}
	return s.withWork(cmd)
}

// write takes the keys while a comment is being written.
func (s *Screen) write(msg tea.Msg) {
	switch {
	case ui.Is(msg, ui.Enter):
		s.study.SetComment(s.comment.Value())
		s.comment = nil
	case ui.Is(msg, ui.Back):
		s.comment = nil
	default:
		s.comment.Update(msg)
	}
}

// click takes a click on the panel, and reports whether the message was one.
func (s *Screen) click(msg tea.Msg) bool {
	switch msg := msg.(type) {
	case movelist.Clicked:
		s.study.GoTo(int(msg))
	case clicked:
		s.study.Refuse(msg())
	default:
		return false
	}
	return true
}

// browse takes the keys that move through the game, unless a move is being
// made, and reports whether it used the message.
func (s *Screen) browse(msg tea.Msg) bool {
	const page = 10
	k, _ := msg.(tea.KeyMsg)
	rows := map[tea.KeyType]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -page, tea.KeyPgDown: page}[k.Type]
	switch inLine := s.study.Preview() != nil; {
	case s.entry.Busy():
		return false
	case ui.Is(msg, ui.Back):
		s.back()
	case s.arrowsAreTaken():
		return false
	case ui.Is(msg, ui.Enter) && inLine:
		s.study.Refuse(s.study.Enter("add"))
	case ui.Is(msg, ui.Enter, ui.Next):
		s.steering = s.study.View()
		return ui.Is(msg, ui.Enter)
	case ui.Is(msg, ui.Left, backKey), ui.Wheel(msg) < 0:
		s.study.Step(-1)
	case ui.Is(msg, ui.Space) && !inLine && s.study.Best() != nil:
		s.study.Refuse(s.study.Play(s.study.Best()))
	case ui.Is(msg, ui.Right, ui.Space), ui.Wheel(msg) > 0, inLine && ui.Is(msg, shortcuts["line"]):
		s.study.Step(1)
	case ui.Is(msg, ui.First):
		s.study.Step(-math.MaxInt)
	case ui.Is(msg, ui.Last):
		s.study.Step(math.MaxInt)
	case rows != 0 && inLine:
		s.study.SwitchLine(rows)
	case rows != 0:
		s.study.GoTo(s.moves.PositionRowsAway(rows))
	default:
		s.beginWord(k)
		return false
	}
	return true
}

var backKey = ui.Bind("shift+left", "back")

// beginWord types the command that a key implies: a number is to be gone to, and
// a glyph to be marked with.
func (s *Screen) beginWord(k tea.KeyMsg) {
	word := ""
	switch {
	case len(k.Runes) != 1:
	case '1' <= k.Runes[0] && k.Runes[0] <= '9':
		word = "go "
	case k.Runes[0] == '!':
		word = "mark "
	}
	if word != "" {
		s.entry.Update(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)})
	}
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
