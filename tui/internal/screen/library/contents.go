// Package opener has the screens that bring a record in: the file picker, the
// paste box, and the list of the games that a file or a paste holds.
package opener

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/library"
	"errant/internal/sys/text"
	"errant/rules"
	"errant/saves"
	"errant/tui/internal/ui"
)

var rereadKey = ui.Bind("r", "read as another game")

// Contents reads a file in the background. It gives way to the study if the
// file holds one game, and otherwise lists the games, good and bad.
type Contents struct {
	env    *ui.Env
	source library.Source
	games  []library.Game
	list   ui.List
	feed   *feed // nil once all is read
}

// NewContents returns the screen for a file, or for text that stands for one.
func NewContents(env *ui.Env, source ui.OpenFile) *Contents {
	return &Contents{env: env, source: library.Source(source)}
}

// Init implements ui.Screen.
func (s *Contents) Init() tea.Cmd {
	s.Close()
	s.games, s.list = nil, ui.List{}
	s.feed = &feed{games: make(chan library.Game, feedSize), stop: make(chan struct{})}
	return tea.Batch(s.feed.fill(s.source), s.feed.drain)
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
	if len(s.games) == 1 && (s.games[0].Err == nil || errors.Is(s.games[0].Err, saves.ErrUnclearLetters)) {
		s.choose(s.games[0], s.env.Redirect)
	}
	return nil
}

func (s *Contents) choose(g library.Game, open func(ui.Route)) {
	switch {
	case errors.Is(g.Err, saves.ErrUnclearLetters):
		s.askLetters()
	case g.Err != nil:
		s.askHowToRead()
	default:
		replay, err := g.Open()
		if err != nil {
			s.env.Tell("Cannot open this game", ui.Sentence(err.Error()))
			return
		}
		if s.source.IsPlainFile() && len(s.games) == 1 && s.feed == nil {
			replay.Path = s.source.Path
		}
		open(ui.Study{Replay: replay})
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
	if selected.Err != nil {
		keys = keys[1:]
	}
	body := c.Page(title, keys...)
	if selected.Err != nil && len(s.games) == 1 {
		c.Text(body, c.Styles.Error, s.reason(selected))
		return
	}
	if detail := body.CutBottom(4); selected.Err != nil {
		c.Text(detail, c.Styles.Error, s.reason(selected))
	} else {
		c.Text(detail.CutBottom(2), c.Styles.Plain, library.Sentence(selected.Summary))
	}
	s.list.Item = func(i int) ui.Item { return s.item(i, body.W) }
	s.list.Draw(c, body)
}

func (s *Contents) item(i, width int) ui.Item {
	g := s.games[i]
	if g.Err != nil {
		return ui.Item{Label: fmt.Sprintf("%d. %s", i+1, s.reason(g))}
	}
	detail := library.Columns(g.Summary, width)
	return ui.Item{Label: ui.Clip(fmt.Sprintf("%d. %s", i+1, library.Players(g.Players)), width-len(detail)-5), Detail: detail}
}

// reason leaves out the file's name, which is in the title.
func (s *Contents) reason(g library.Game) string {
	return "✗ " + ui.Sentence(strings.TrimPrefix(g.Err.Error(), text.Line(s.source.Path)+": "))
}
