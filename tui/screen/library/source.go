package library

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
)

// maxReadAhead is how many games may be parsed before the screen has taken them.
const maxReadAhead = 256

// A sourceReader reads the games of a file or a paste in the background.
type sourceReader struct {
	// One job parses the games, and others collect them in batches for the screen.
	background ui.Background
	games      chan game
}

// sourceBatchMsg is the next games of the source.
type sourceBatchMsg struct {
	reader *sourceReader
	games  []*game
	isLast bool
}

// Contents returns the screen for a file or for pasted text. It lists the games,
// or is replaced by the study screen if there is only one.
func Contents(env *ui.Env, source ui.OpenFile) *Screen {
	s := New(env, nil)
	s.source = (*library.Source)(&source)
	return s
}

// readSource empties the list, and starts to read the source from its beginning.
func (s *Screen) readSource() tea.Cmd {
	s.stopReading()
	s.games.all = nil
	s.games.listed = false
	s.shown = nil
	s.list.Len = 0

	reader := &sourceReader{games: make(chan game, maxReadAhead)}
	s.reader = reader
	source := *s.source
	parse := reader.background.Run(s.env, func(ctx context.Context) tea.Msg {
		defer close(reader.games)
		for g := range source.Games() {
			select {
			case reader.games <- g:
			case <-ctx.Done():
				return nil
			}
		}
		return nil
	})
	return tea.Batch(reader.nextBatch(s.env), parse)
}

// nextBatch collects games for a moment, so that a small file arrives all at once
// and a large one does not cost a frame for each game.
func (r *sourceReader) nextBatch(env *ui.Env) tea.Cmd {
	const collectingTime = 50 * time.Millisecond
	return r.background.Run(env, func(context.Context) tea.Msg {
		batch := sourceBatchMsg{reader: r}
		timeout := time.After(collectingTime)
		for {
			select {
			case g, open := <-r.games:
				if !open {
					batch.isLast = true
					return batch
				}
				batch.games = append(batch.games, &g)
			case <-timeout:
				return batch
			}
		}
	})
}

func (s *Screen) stopReading() {
	if s.reader != nil {
		s.reader.background.Cancel()
		s.reader = nil
	}
}

// addSourceBatch adds games to the list. If the source turns out to hold a single
// game or a single study, it opens that.
func (s *Screen) addSourceBatch(batch sourceBatchMsg) tea.Cmd {
	if batch.reader != s.reader {
		return nil // It comes from an earlier reading.
	}
	s.games.all = append(s.games.all, batch.games...)
	if !batch.isLast {
		return s.reader.nextBatch(s.env)
	}
	s.games.listed = true
	s.stopReading()
	games := s.games.all
	switch {
	case len(games) == 1 && (games[0].Err == nil || errors.Is(games[0].Err, saves.ErrUnclearLetters)):
		s.openFromSource(games[0], s.env.Redirect)
	case len(games) > 1 && len(library.StudyOf(games, games[0])) == len(games):
		s.openFromSource(games[0], s.env.Redirect)
	}
	return nil
}

// openFromSource opens a game on the study screen, first asking how to read it if that is unclear.
func (s *Screen) openFromSource(g *game, open func(ui.Route)) {
	if s.reader != nil && g.Chapter.Name != "" {
		s.env.Tell("Still reading", "A chapter opens with the rest of its study, once the whole file has been read.")
		return
	}
	replay, err := g.OpenAmong(s.games.all)
	if errors.Is(err, saves.ErrUnclearLetters) {
		s.askLetters(nil)
		return
	}
	if err != nil {
		s.askVariant()
		return
	}
	if isWholeFile := s.source.IsPlainFile() && len(s.games.all) == len(replay.Chapters()) && s.reader == nil; isWholeFile {
		replay.Path = s.source.Path
	}
	route := ui.Study{Replay: replay, ListsChapters: len(s.games.all) == len(replay.Chapters())}
	if g.Reading.Ambiguous {
		s.askLetters(func() { open(route) })
	} else {
		open(route)
	}
}

// askLetters asks which piece K means in a Knightmate game, and reads the source
// again. If the game has already been read with the engines' letters, showAsRead shows it.
func (s *Screen) askLetters(showAsRead func()) {
	choice := func(label string, letters rules.Letters) ui.Choice {
		return ui.Choice{Label: label, Do: func() tea.Cmd {
			s.source.Options.Letters = &letters
			return s.Init()
		}}
	}
	dialog := &ui.Dialog{
		Title:   "What does K stand for?",
		Text:    "This Knightmate game can be read in two ways. In print, K is mostly the commoner; engines use it for the royal knight.",
		Choices: []ui.Choice{choice("Commoner", rules.InventorLetters), choice("Royal knight", rules.EngineLetters)},
	}
	if showAsRead != nil {
		dialog.Text += " Its Variant tag suggests an engine."
		const royalKnight = 1
		dialog.Focus = royalKnight
		dialog.Choices[royalKnight].Do = func() tea.Cmd {
			showAsRead()
			return nil
		}
	}
	s.env.Ask(dialog)
}

// askVariant asks which variant the source holds, and reads it again.
func (s *Screen) askVariant() {
	dialog := &ui.Dialog{Title: "Read it as which game?"}
	for _, variant := range rules.Variants() {
		dialog.Choices = append(dialog.Choices, ui.Choice{Label: variant.String(), Do: func() tea.Cmd {
			s.source.Options.Variant = &variant
			return s.Init()
		}})
	}
	s.env.Ask(dialog)
}
