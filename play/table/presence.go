package table

import (
	"errors"
	"time"

	"errant/rules"
)

var errNoClaim = errors.New("the win can be claimed only in a game with a running clock, when the opponent has been gone for a while")

// SetAway tells the table that a remote player has lost their connection, or
// has it back. Their clock runs either way. It does nothing for a spectator.
func (s *Seat) SetAway(away bool) {
	t := s.table
	t.doIfOpen(func() {
		if s == t.spectator || away == s.away() {
			return
		}
		if away {
			s.awaySince = time.Now()
			s.graceTimer = t.after(t.opts.Grace, t.publish)
		} else {
			s.awaySince = time.Time{}
			s.graceTimer.Stop()
		}
		t.publish()
	})
}

// SetWatchers tells the table how many people are watching.
func (t *Table) SetWatchers(count int) {
	t.doIfOpen(func() {
		if count != t.watchers {
			t.watchers = count
			t.publish()
		}
	})
}

// ClaimWin ends a game that the opponent has left. It is recorded as abandoned.
func (s *Seat) ClaimWin() error {
	return s.asPlayer(func(me rules.Color) error {
		if !s.table.over() && !s.canClaimWin() {
			return errNoClaim
		}
		win := rules.Outcome{Result: rules.WinFor(me), Reason: rules.Abandonment}
		return s.table.conclude(win, me.Other().Title()+" left the game.")
	})
}

func (s *Seat) away() bool { return !s.awaySince.IsZero() }

func (s *Seat) canClaimWin() bool {
	t := s.table
	me, playing := s.side.Color()
	if !playing || t.over() || !t.record.Control.Timed() {
		return false
	}
	opponent := t.players[me.Other()]
	return opponent.away() && time.Since(opponent.awaySince) >= t.opts.Grace
}
