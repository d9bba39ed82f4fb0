// Package sandbox is a board for trying moves for both sides, with live
// analysis. Nothing that is played on it is saved.
package sandbox

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/compose"
	"errant/internal/play/matchup"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/screen/newgame"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/analysis"
	"errant/tui/internal/widget/entry"
)

var (
	undoKey = ui.Bind("ctrl+u", "undo")
	flipKey = ui.Bind("ctrl+f", "flip")
	playKey = ui.Bind("ctrl+p", "play on")
)

// Screen is the board.
type Screen struct {
	env      *ui.Env
	record   *saves.Record
	base     int // the length of the game that was given
	entry    *entry.Entry
	analysis analysis.Panel
}

// New returns a board at the end of a record of an open game, which it takes over.
func New(env *ui.Env, record *saves.Record, flipped bool) *Screen {
	s := &Screen{env: env, record: record, base: record.Game.Len()}
	s.entry = entry.New(env, compose.New(func(action rules.Action) error {
		return s.entry.Then(func() tea.Cmd { return s.act(action) })()
	}))
	s.entry.Flipped = flipped
	s.entry.Shortcuts = shortcuts
	s.entry.Commands = []compose.Command{
		{Word: "undo", Does: "takes a turn back", Do: s.entry.Then(s.undo)},
		{Word: "flip", Does: "turns the board", Do: s.entry.Then(s.flip)},
		{Word: "play", Does: "starts a game from here", Do: s.entry.Then(s.playOn)},
	}
	return s
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd { return s.changed() }

// Close implements ui.Closer.
func (s *Screen) Close() { s.analysis.Stop() }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	if _, shown := msg.(ui.ShownMsg); shown {
		return s.changed()
	}
	if ui.Is(msg, ui.Back) && !s.entry.Busy() {
		s.env.Pop()
		return nil
	}
	return tea.Batch(s.analysis.Update(msg), s.entry.Update(msg))
}

func (s *Screen) changed() tea.Cmd {
	game := s.record.Game
	s.entry.SetView(game.View(rules.Public), nil)
	return s.analysis.Start(s.env, game.Prefix(game.Len()))
}

func (s *Screen) act(action rules.Action) tea.Cmd {
	if err := s.record.Game.Apply(action); err != nil {
		s.entry.Refuse(err)
		return nil
	}
	return s.changed()
}

func (s *Screen) undo() tea.Cmd {
	if s.record.Game.Len() == s.base {
		s.entry.Say(compose.Quiet, "This is where you began.")
		return nil
	}
	s.record = s.record.Prefix(s.record.Game.Len() - 1)
	return s.changed()
}

func (s *Screen) flip() tea.Cmd {
	s.entry.Flipped = !s.entry.Flipped
	return nil
}

func (s *Screen) playOn() tea.Cmd {
	if s.record.Game.Outcome().Over() {
		s.entry.Say(compose.Error, "The game is over here.")
		return nil
	}
	s.analysis.Stop()
	s.env.Push(newgame.Local(s.env, matchup.PlayOn(matchup.MatchOf(s.record.Clone(), nil), s.env.Settings)))
	return nil
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	layout, view := entry.Arrange(s.env), s.record.Game.View(rules.Public)
	c.Lines(layout.Title, c.Styles.Title.Render(view.Variant().Title())+c.Styles.Muted.Render(" · trying moves"))
	scene := s.entry.Scene()
	if !s.entry.Busy() {
		scene.Hint = s.analysis.Best()
	}
	s.entry.DrawBoard(c, layout.Board, scene)

	s.analysis.Draw(c, &layout.Side)
	s.drawTried(c, layout.Side, view)
	status := s.entry.Status(view.Turn().Title() + " to move")
	if view.Outcome().Over() {
		status = compose.Message{Text: ui.Sentence(view.Outcome().String())}
	}
	s.entry.DrawTalk(c, layout.Talk, compose.Message{}, status)
	s.entry.DrawPrompt(c, layout.Prompt)
	keys := s.entry.Keys()
	if !s.entry.Busy() {
		keys = append(keys[:min(len(keys), 1)], undoKey, playKey, flipKey, ui.Back)
	}
	c.Help(layout.Help, keys...)
}

func (s *Screen) drawTried(c *ui.Canvas, area ui.Rect, view *rules.View) {
	tried := analysis.Notation(view.Log()[s.base:], s.env.Letters())
	if tried == "" {
		c.Text(area, c.Styles.Muted, "Move for both sides. Nothing here is saved.")
		return
	}
	lines := ui.Wrap(tried, area.W)
	c.Lines(area, lines[max(len(lines)-area.H, 0):]...)
}

var shortcuts = map[string]key.Binding{"undo": undoKey, "flip": flipKey, "play": playKey}
