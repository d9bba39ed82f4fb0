package play

import (
	"time"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
)

const (
	tenth = time.Second / 10
	// Below this a clock's face shows tenths.
	lowTime = 10 * time.Second
)

// The ticker redraws the screen while a clock or a spinner moves or the curtain
// is about to fall, and at no other time.
type ticker struct {
	due   time.Time // zero while no tick is on its way
	frame int
}

type tick struct{ due time.Time }

func (t *ticker) arrived(msg tick) {
	if msg.due.Equal(t.due) {
		t.due = time.Time{}
		t.frame++
	}
}

func (s *Screen) nextTick() tea.Cmd {
	state := s.here.state
	left := state.Clocks.Left[state.ToAct]
	wait, falling := s.session.Falling()
	switch {
	case falling:
	case state.PerTurn > 0 && state.Clocks.Running:
		wait = left%time.Minute + time.Millisecond
	case state.Thinking, s.here.entry.Working(), state.Clocks.Running && left <= lowTime:
		wait = tenth
	case state.Clocks.Running:
		wait = left%time.Second + time.Millisecond
	default:
		return nil
	}
	due := time.Now().Add(wait)
	if t := s.ticker; !t.due.IsZero() && t.due.Before(due.Add(tenth)) {
		return nil
	}
	s.ticker.due = due
	return func() tea.Msg {
		select {
		case <-time.After(time.Until(due)):
			return tick{due}
		case <-s.env.Context.Done(): // A minute's wait must not outlive the connection.
			return nil
		}
	}
}

// spinner is in ASCII, since many fonts lack the Braille dots of the others.
func (s *Screen) spinner() string {
	return spinner.Line.Frames[s.ticker.frame%len(spinner.Line.Frames)]
}
