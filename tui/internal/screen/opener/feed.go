package opener

import (
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/library"
)

const feedSize = 256

// A feed carries games from the command that reads them to the screen.
type feed struct {
	games chan library.Game
	stop  chan struct{}
}

type batchMsg struct {
	feed  *feed
	games []library.Game
	last  bool
}

func (f *feed) fill(source library.Source) tea.Cmd {
	return func() tea.Msg {
		defer close(f.games)
		for g := range source.Games() {
			select {
			case f.games <- g:
			case <-f.stop:
				return nil
			}
		}
		return nil
	}
}

// drain gathers games for a moment, so that a small file arrives all at once
// and a large one does not cost a frame a game.
func (f *feed) drain() tea.Msg {
	const moment = 50 * time.Millisecond
	batch, timeout := batchMsg{feed: f}, time.After(moment)
	for {
		select {
		case g, ok := <-f.games:
			if batch.last = !ok; batch.last {
				return batch
			}
			batch.games = append(batch.games, g)
		case <-timeout:
			return batch
		}
	}
}
