package library

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/saves"
	"errant/tui/internal/widget/caption"
)

// A batch is the games that are read between two frames.
const (
	batchSize = 64 // enough for the tallest window
	batchTime = 10 * time.Millisecond
)

// A game is one file of the folder, which may not have been read yet.
type game struct {
	saves.Summary
	read  bool
	err   error
	words string // what a filter searches, in lower case
}

func readGame(listing saves.Listing) game {
	summary, err := listing.Summarize()
	g := game{Summary: summary, read: true, err: err}
	words := []string{filepath.Base(listing.Path), listing.Modified.Format("2006-01-02 2 January Monday")}
	if err != nil {
		words = append(words, "damaged")
	} else {
		words = append(words, caption.Players(summary.Players), caption.Standing(summary), caption.Sentence(summary), summary.Variant.String())
	}
	g.words = strings.ToLower(strings.Join(words, " "))
	return g
}

// A shelf is the folder's games, read a batch at a time in the background so
// that a long list opens as soon as a short one.
type shelf struct {
	store   *saves.Store
	games   []*game
	listed  bool
	partial bool // the folder may hold more
	unread  int
	busy    bool
	err     error
}

type listedMsg struct {
	listings []saves.Listing
	partial  bool
	err      error
}

type batchMsg map[*game]game

// glance lists only enough games to fill the screen, since dating every file of
// a large folder would hold up the first frame.
func (s *shelf) glance() tea.Cmd {
	return func() tea.Msg {
		listings, err := s.store.Latest(batchSize)
		return listedMsg{listings, true, err}
	}
}

func (s *shelf) list() tea.Cmd {
	return func() tea.Msg {
		listings, err := s.store.List()
		return listedMsg{listings, false, err}
	}
}

// restock takes a new listing, and keeps what is known of the unchanged files.
func (s *shelf) restock(msg listedMsg) {
	known := make(map[string]*game, len(s.games))
	for _, g := range s.games {
		known[g.Path] = g
	}
	s.games, s.listed, s.partial, s.err = make([]*game, len(msg.listings)), true, msg.partial, msg.err
	for i, listing := range msg.listings {
		g := known[listing.Path]
		if g == nil || !g.Modified.Equal(listing.Modified) {
			g = &game{Summary: saves.Summary{Listing: listing}}
		}
		s.games[i] = g
	}
	s.count()
}

// readMore reads the next batch, beginning with those of the games in sight.
func (s *shelf) readMore(inSight []*game) tea.Cmd {
	if s.busy || s.unread == 0 {
		return nil
	}
	s.busy = true
	var wanted []*game
	var listings []saves.Listing
	for _, games := range [][]*game{inSight, s.games} {
		for _, g := range games {
			if !g.read && len(wanted) < batchSize && !slices.Contains(wanted, g) {
				wanted, listings = append(wanted, g), append(listings, g.Listing)
			}
		}
	}
	return func() tea.Msg {
		batch, start := batchMsg{}, time.Now()
		for i, g := range wanted {
			if batch[g] = readGame(listings[i]); time.Since(start) > batchTime {
				break
			}
		}
		return batch
	}
}

// take stores a batch. After the first, it is time to list the whole folder.
func (s *shelf) take(batch batchMsg) tea.Cmd {
	for g, read := range batch {
		*g = read
	}
	s.busy = false
	if s.count(); s.partial {
		s.partial = false
		return s.list()
	}
	return nil
}

func (s *shelf) count() {
	s.unread = 0
	for _, g := range s.games {
		if !g.read {
			s.unread++
		}
	}
}
