package lobby

import (
	"context"
	"errors"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/tui/ui"
)

// listInterval is the least time between two refreshes of a list, each of which
// queries the database. On a busy server something changes all the time.
const listInterval = 200 * time.Millisecond

// changedMsg tells a screen to read the club again.
type changedMsg struct{}

// A watcher wakes a screen when the club changes. A screen that is covered stops it,
// or every player would be redrawn whenever anyone came or went.
type watcher struct{ cancel context.CancelFunc }

// watch returns a command that sends changedMsg after the change, but not before
// minDelay has passed. It also does so after a minute, so that the time left in
// correspondence games stays right.
func (w *watcher) watch(env *ui.Env, change club.Change, minDelay time.Duration) tea.Cmd {
	w.stop()
	ctx, cancel := context.WithTimeout(env.Context, time.Minute)
	w.cancel = cancel
	earliest := time.Now().Add(minDelay)
	return func() tea.Msg {
		change.Wait(ctx)
		select {
		case <-time.After(time.Until(earliest)):
		case <-ctx.Done():
		}
		if errors.Is(ctx.Err(), context.Canceled) {
			return nil
		}
		return changedMsg{}
	}
}

// woke reports whether msg is this watcher's. It is false for a message that was on
// its way when the watcher stopped.
func (w *watcher) woke(msg tea.Msg) bool { return msg == changedMsg{} && w.cancel != nil }

func (w *watcher) stop() {
	if w.cancel != nil {
		w.cancel()
		w.cancel = nil
	}
}
