package library

import (
	"context"
	"math"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/tui/ui"
)

// The limits of a batch, which is the games that are read between two frames.
const (
	batchSize = 64 // enough for the tallest window
	batchTime = 10 * time.Millisecond
)

// noLimit is more games than any folder holds.
const noLimit = math.MaxInt

type game = library.Item

// A gameList holds the screen's games. Saved games are listed first by name and
// date, and then read a batch at a time in the background, so that a long list
// opens as quickly as a short one.
type gameList struct {
	env        *ui.Env
	library    *library.Library
	background ui.Background

	all     []*game
	listed  bool
	partial bool // The folder may hold more games.
	unread  int
	reading bool // A batch is being read.
	err     error
}

// listedMsg is the result of listing the folder.
type listedMsg struct {
	games   []*game
	partial bool
	err     error
}

// batchMsg maps each game of a batch to its content.
type batchMsg map[*game]game

// list lists at most limit games. The screen starts with one batch, because
// finding the date of every file in a large folder would delay the first frame.
func (l *gameList) list(limit int) tea.Cmd {
	return l.background.Run(l.env, func(context.Context) tea.Msg {
		games, err := l.library.Latest(limit)
		return listedMsg{games: games, partial: limit != noLimit, err: err}
	})
}

// setListing takes a new listing, and keeps what has been read of unchanged files.
func (l *gameList) setListing(msg listedMsg) {
	previous := make(map[string]*game, len(l.all))
	for _, g := range l.all {
		previous[g.Path] = g
	}
	l.all = msg.games
	l.listed = true
	l.partial = msg.partial
	l.err = msg.err
	for i, g := range l.all {
		if old := previous[g.Path]; old != nil && old.Modified.Equal(g.Modified) {
			l.all[i] = old
		}
	}
	l.countUnread()
}

// readMore reads the next batch, starting with the games that are visible.
func (l *gameList) readMore(visible []*game) tea.Cmd {
	if l.reading || l.unread == 0 {
		return nil
	}
	l.reading = true
	var wanted []*game
	var copies []game // The job reads copies, since the screen goes on using the originals.
	for _, games := range [][]*game{visible, l.all} {
		for _, g := range games {
			if !g.Known && len(wanted) < batchSize && !slices.Contains(wanted, g) {
				wanted = append(wanted, g)
				copies = append(copies, *g)
			}
		}
	}
	return l.background.Run(l.env, func(context.Context) tea.Msg {
		batch := batchMsg{}
		start := time.Now()
		for i, g := range wanted {
			batch[g] = copies[i].Read()
			if time.Since(start) > batchTime {
				break
			}
		}
		return batch
	})
}

// storeBatch stores the games that were read. After the first batch it lists the whole folder.
func (l *gameList) storeBatch(batch batchMsg) tea.Cmd {
	for g, content := range batch {
		*g = content
	}
	l.reading = false
	l.countUnread()
	if !l.partial {
		return nil
	}
	l.partial = false
	return l.list(noLimit)
}

func (l *gameList) countUnread() {
	l.unread = 0
	for _, g := range l.all {
		if !g.Known {
			l.unread++
		}
	}
}
