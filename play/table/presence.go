package table

import (
	"errors"
	"time"

	"errant/rules"
)

var errNoClaim = errors.New("the win can be claimed only in a game with a running clock, when the opponent has been gone for a while")

// SetAway tells the table that a remote player has lost their connection, or
// has it back. Their clock runs either way.
func (s *Seat) SetAway(away bool) {
	t := s.table
	_ = s.asPlayer(func(rules.Color) error { // spectators and closed tables are not missed
		switch {
		case away == s.away():
			return nil
		case away:
			s.awaySince, s.grace = time.Now(), t.after(t.opts.Grace, t.publish)
		default:
			s.awaySince = time.Time{}
			s.grace.Stop()
		}
		t.publish()
		return nil
	})
}

// ClaimWin ends a game that the opponent has left. It is recorded as abandoned.
func (s *Seat) ClaimWin() error {
	return s.asPlayer(func(me rules.Color) error {
		if !s.table.over() && !s.canClaimWin() {
			return errNoClaim
		}
		return s.table.conclude(rules.Outcome{Result: rules.WinFor(me), Reason: rules.Abandonment}, me.Other().Title()+" left the game.")
	})
}

func (s *Seat) away() bool { return !s.awaySince.IsZero() }

func (s *Seat) canClaimWin() bool {
	me, playing := s.side.Color()
	if !playing || s.view.Outcome().Over() || !s.table.record.Control.Timed() {
		return false
	}
	opponent := s.table.players[me.Other()]
	return opponent.away() && time.Since(opponent.awaySince) >= s.table.opts.Grace
}
