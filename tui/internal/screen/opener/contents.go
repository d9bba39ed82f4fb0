// Package opener has the screens that bring a record in: the file picker, the
// paste box, and the list of the games that a file or a paste holds.
package opener

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/sys/text"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
	"errant/tui/internal/widget/caption"
)

var rereadKey = ui.Bind("r", "read as another game")

// Contents reads a file in the background. It gives way to the viewer if the
// file holds one game, and otherwise lists the games, good and bad.
type Contents struct {
	env    *ui.Env
	source ui.OpenFile
	games  []game
	list   ui.List
	feed   *feed // nil once all is read
}

// A game is kept as clean PGN, which is far smaller than a record.
type game struct {
	saves.Summary
	pgn []byte
	err error
}

// NewContents returns the screen for a file, or for text that stands for one.
func NewContents(env *ui.Env, source ui.OpenFile) *Contents {
	return &Contents{env: env, source: source}
}

// Init implements ui.Screen.
func (s *Contents) Init() tea.Cmd {
	s.Close()
	s.games, s.list = nil, ui.List{}
	records := saves.ReadFile(s.source.Path, s.source.Options)
	if s.source.Text != nil {
		records = saves.Read(bytes.NewReader(s.source.Text), s.source.Options)
	}
	s.feed = &feed{games: make(chan game, feedSize), stop: make(chan struct{})}
	return tea.Batch(s.feed.fill(records), s.feed.drain)
}

// Close implements ui.Closer.
func (s *Contents) Close() {
	if s.feed != nil {
		close(s.feed.stop)
		s.feed = nil
	}
}

// Update implements ui.Screen.
func (s *Contents) Update(msg tea.Msg) tea.Cmd {
	if batch, ok := msg.(batchMsg); ok {
		return s.take(batch)
	}
	switch {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, rereadKey):
		s.askHowToRead()
	case s.list.Update(msg):
		s.choose(s.games[s.list.Cursor], s.env.Open)
	}
	return nil
}

func (s *Contents) take(batch batchMsg) tea.Cmd {
	if batch.feed != s.feed {
		return nil // from an earlier reading
	}
	s.games = append(s.games, batch.games...)
	s.list.Len = len(s.games)
	if !batch.last {
		return s.feed.drain
	}
	s.Close()
	if len(s.games) == 1 && (s.games[0].err == nil || errors.Is(s.games[0].err, saves.ErrUnclearLetters)) {
		s.choose(s.games[0], s.env.Redirect)
	}
	return nil
}

func (s *Contents) choose(g game, open func(ui.Route)) {
	switch {
	case errors.Is(g.err, saves.ErrUnclearLetters):
		s.askLetters()
	case g.err != nil:
		s.askHowToRead()
	default:
		view := ui.View{}
		if s.source.Text == nil && len(s.games) == 1 && s.feed == nil && s.source.Options == (saves.ReadOptions{}) {
			view.Path = s.source.Path
		}
		for record, err := range saves.Read(bytes.NewReader(g.pgn), saves.ReadOptions{}) {
			if view.Record = record; err != nil {
				s.env.Tell("Cannot open this game", ui.Sentence(err.Error()))
				return
			}
		}
		open(view)
	}
}

func (s *Contents) askLetters() {
	letters := func(label string, letters rules.Letters) ui.Choice {
		return ui.Choice{Label: label, Do: func() tea.Cmd {
			s.source.Options.Letters = &letters
			return s.Init()
		}}
	}
	s.env.Ask(&ui.Dialog{
		Title:   "What does K stand for?",
		Text:    "This Knightmate game can be read in two ways. In print, K is mostly the commoner; engines use it for the royal knight.",
		Choices: []ui.Choice{letters("Commoner", rules.InventorLetters), letters("Royal knight", rules.EngineLetters)},
	})
}

func (s *Contents) askHowToRead() {
	dialog := &ui.Dialog{Title: "Read it as which game?"}
	for _, variant := range rules.Variants() {
		dialog.Choices = append(dialog.Choices, ui.Choice{Label: variant.String(), Do: func() tea.Cmd {
			s.source.Options.Variant = &variant
			return s.Init()
		}})
	}
	s.env.Ask(dialog)
}

// Draw implements ui.Screen.
func (s *Contents) Draw(c *ui.Canvas) {
	title := "Pasted text"
	if s.source.Path != "" {
		title = text.Line(filepath.Base(s.source.Path))
	}
	if s.feed != nil {
		title += " · reading…"
	}
	if len(s.games) == 0 {
		c.Page(title, ui.Back)
		return
	}
	keys := []key.Binding{ui.Bind("enter", "view"), rereadKey, ui.Back}
	selected := s.games[s.list.Cursor]
	if selected.err != nil {
		keys = keys[1:]
	}
	body := c.Page(title, keys...)
	if selected.err != nil && len(s.games) == 1 {
		c.Text(body, c.Styles.Error, s.reason(selected))
		return
	}
	if detail := body.CutBottom(4); selected.err != nil {
		c.Text(detail, c.Styles.Error, s.reason(selected))
	} else {
		c.Text(detail.CutBottom(2), c.Styles.Plain, caption.Sentence(selected.Summary))
	}
	s.list.Item = func(i int) ui.Item { return s.item(i, body.W) }
	s.list.Draw(c, body)
}

func (s *Contents) item(i, width int) ui.Item {
	g := s.games[i]
	if g.err != nil {
		return ui.Item{Label: fmt.Sprintf("%d. %s", i+1, s.reason(g))}
	}
	detail := caption.Columns(g.Summary, width)
	return ui.Item{Label: ui.Clip(fmt.Sprintf("%d. %s", i+1, caption.Players(g.Players)), width-len(detail)-5), Detail: detail}
}

// reason leaves out the file's name, which is in the title.
func (s *Contents) reason(g game) string {
	return "✗ " + ui.Sentence(strings.TrimPrefix(g.err.Error(), text.Line(s.source.Path)+": "))
}
