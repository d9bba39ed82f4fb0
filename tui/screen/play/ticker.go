package play

import (
	"context"
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"

	"errant/tui/ui"
)

const (
	tenth = time.Second / 10
	// Below this a clock shows tenths of a second.
	lowTime = 10 * time.Second
)

// The ticker redraws the screen while a clock or a spinner moves or the curtain
// is about to fall, and at no other time.
type ticker struct {
	due   time.Time // zero while no tick is pending
	frame int       // counts the ticks, for the spinner
	timer ui.Background
}

// A tickMsg carries the time it was set for, so that one that was superseded can be ignored.
type tickMsg struct{ due time.Time }

func (t *ticker) arrived(msg tickMsg) {
	if msg.due.Equal(t.due) {
		t.due = time.Time{}
		t.frame++
	}
}

// nextTick returns a timer for the next moment at which the screen changes by
// itself, or nil if there is none or its timer is running.
func (s *Screen) nextTick() tea.Cmd {
	state := s.current.state
	left := state.Clocks.Left[state.ToAct]
	wait, falling := s.session.Falling()
	switch {
	case falling: // Wait until the curtain falls.
	case state.PerTurn > 0 && state.Clocks.Running: // A correspondence clock shows no seconds.
		wait = left%time.Minute + time.Millisecond
	case state.Thinking, s.current.entry.Working(), state.Clocks.Running && left <= lowTime:
		wait = tenth
	case state.Clocks.Running:
		wait = left%time.Second + time.Millisecond
	default:
		return nil
	}
	return s.ticker.setFor(s.env, time.Now().Add(wait))
}

// setFor returns the timer for a tick, and cancels any other. It returns nil if the
// pending tick will do, because it is imminent or is for about the same time.
func (t *ticker) setFor(env *ui.Env, due time.Time) tea.Cmd {
	if !t.due.IsZero() && (time.Until(t.due) <= tenth || t.due.Sub(due).Abs() <= tenth) {
		return nil
	}
	t.timer.Cancel()
	t.due = due
	return t.timer.Run(env, func(ctx context.Context) tea.Msg {
		select {
		case <-time.After(time.Until(due)):
			return tickMsg{due: due}
		case <-ctx.Done(): // A minute's wait must not outlive the connection.
			return nil
		}
	})
}

// spinner returns the current frame of an ASCII spinner. Many fonts lack the
// Braille dots that the library's other spinners use.
func (s *Screen) spinner() string {
	return spinner.Line.Frames[s.ticker.frame%len(spinner.Line.Frames)]
}
