package library

import (
	"math"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
)

// A batch is the games that are read between two frames.
const (
	batchSize = 64 // enough for the tallest window
	batchTime = 10 * time.Millisecond
)

// all is more games than any folder holds.
const all = math.MaxInt

type game = library.Item

// A shelf is the folder's games, read a batch at a time in the background so
// that a long list opens as soon as a short one.
type shelf struct {
	library *library.Library
	games   []*game
	listed  bool
	partial bool // the folder may hold more
	unread  int
	busy    bool
	err     error
}

type listedMsg struct {
	games   []*game
	partial bool
	err     error
}

type batchMsg map[*game]game

// list lists at most so many games. A batch of them comes first, since dating
// every file of a large folder would hold up the first frame.
func (s *shelf) list(most int) tea.Cmd {
	return func() tea.Msg {
		games, err := s.library.Latest(most)
		return listedMsg{games, most != all, err}
	}
}

// restock takes a new listing, and keeps what is known of the unchanged files.
func (s *shelf) restock(msg listedMsg) {
	known := make(map[string]*game, len(s.games))
	for _, g := range s.games {
		known[g.Path] = g
	}
	s.games, s.listed, s.partial, s.err = msg.games, true, msg.partial, msg.err
	for i, g := range s.games {
		if old := known[g.Path]; old != nil && old.Modified.Equal(g.Modified) {
			s.games[i] = old
		}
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
	var copies []game
	for _, games := range [][]*game{inSight, s.games} {
		for _, g := range games {
			if !g.Known && len(wanted) < batchSize && !slices.Contains(wanted, g) {
				wanted, copies = append(wanted, g), append(copies, *g)
			}
		}
	}
	return func() tea.Msg {
		batch, start := batchMsg{}, time.Now()
		for i, g := range wanted {
			if batch[g] = copies[i].Read(); time.Since(start) > batchTime {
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
		return s.list(all)
	}
	return nil
}

func (s *shelf) count() {
	s.unread = 0
	for _, g := range s.games {
		if !g.Known {
			s.unread++
		}
	}
}
