package library

import (
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

// feedSize is how many games the reading of a file may be ahead of the screen.
const feedSize = 256

// A feed carries games from the command that reads them to the screen.
type feed struct {
	games chan game
	stop  chan struct{}
}

type fedMsg struct {
	feed  *feed
	games []*game
	last  bool
}

// Contents returns the screen for a file, or for text that stands for one. It
// gives way to the study if there is one game, and otherwise lists them all.
func Contents(env *ui.Env, source ui.OpenFile) *Screen {
	s := New(env, nil)
	s.source = (*library.Source)(&source)
	return s
}

func (s *Screen) readSource() tea.Cmd {
	s.Close()
	f, source := &feed{make(chan game, feedSize), make(chan struct{})}, *s.source
	s.feed, s.shelf, s.shown, s.list.Len = f, shelf{}, nil, 0
	return tea.Batch(f.drain, func() tea.Msg {
		defer close(f.games)
		for g := range source.Games() {
			select {
			case f.games <- g:
			case <-f.stop:
				return nil
			}
		}
		return nil
	})
}

// drain gathers games for a moment, so that a small file arrives all at once
// and a large one does not cost a frame a game.
func (f *feed) drain() tea.Msg {
	const moment = 50 * time.Millisecond
	batch, timeout := fedMsg{feed: f}, time.After(moment)
	for {
		select {
		case g, ok := <-f.games:
			if batch.last = !ok; batch.last {
				return batch
			}
			batch.games = append(batch.games, &g)
		case <-timeout:
			return batch
		}
	}
}

// Close implements ui.Closer.
func (s *Screen) Close() {
	if s.feed != nil {
		close(s.feed.stop)
		s.feed = nil
	}
}

func (s *Screen) takeFed(batch fedMsg) tea.Cmd {
	if batch.feed != s.feed {
		return nil // from an earlier reading
	}
	if s.shelf.games, s.shelf.listed = append(s.shelf.games, batch.games...), batch.last; !batch.last {
		return s.feed.drain
	}
	s.Close()
	if games := s.shelf.games; len(games) == 1 && (games[0].Err == nil || errors.Is(games[0].Err, saves.ErrUnclearLetters)) {
		s.choose(games[0], s.env.Redirect)
	}
	return nil
}

func (s *Screen) choose(g *game, open func(ui.Route)) {
	switch replay, err := g.Open(); {
	case errors.Is(err, saves.ErrUnclearLetters):
		s.askLetters(nil)
	case err != nil:
		s.askHowToRead()
	default:
		if s.source.IsPlainFile() && len(s.shelf.games) == 1 && s.feed == nil {
			replay.Path = s.source.Path
		}
		if g.Reading.Ambiguous {
			s.askLetters(func() { open(ui.Study{Replay: replay}) })
		} else {
			open(ui.Study{Replay: replay})
		}
	}
}

// askLetters offers both readings of a game. One that has been read in engine
// letters comes with the way to show that reading.
func (s *Screen) askLetters(showAsRead func()) {
	letters := func(label string, letters rules.Letters) ui.Choice {
		return ui.Choice{Label: label, Do: func() tea.Cmd {
			s.source.Options.Letters = &letters
			return s.Init()
		}}
	}
	dialog := &ui.Dialog{
		Title:   "What does K stand for?",
		Text:    "This Knightmate game can be read in two ways. In print, K is mostly the commoner; engines use it for the royal knight.",
		Choices: []ui.Choice{letters("Commoner", rules.InventorLetters), letters("Royal knight", rules.EngineLetters)},
	}
	if showAsRead != nil {
		dialog.Text += " Its Variant tag suggests an engine."
		dialog.Focus, dialog.Choices[1].Do = 1, func() tea.Cmd { showAsRead(); return nil }
	}
	s.env.Ask(dialog)
}

func (s *Screen) askHowToRead() {
	dialog := &ui.Dialog{Title: "Read it as which game?"}
	for _, variant := range rules.Variants() {
		dialog.Choices = append(dialog.Choices, ui.Choice{Label: variant.String(), Do: func() tea.Cmd {
			s.source.Options.Variant = &variant
			return s.Init()
		}})
	}
	s.env.Ask(dialog)
}
