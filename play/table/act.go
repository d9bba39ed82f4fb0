package table

import (
	"time"

	"errant/rules"
)

// Act plays an action that was chosen from the state with this token. When it
// returns, the action is saved or the seat's state has a warning. An error
// changes nothing.
func (s *Seat) Act(token Token, action rules.Action) error {
	return s.asPlayer(func(me rules.Color) error { return s.act(me, token, action) })
}

func (s *Seat) act(me rules.Color, token Token, action rules.Action) error {
	t := s.table
	game := t.record.Game
	switch {
	case t.over():
		return ErrOver
	case token != s.token:
		return ErrStale
	case me != game.ToAct():
		return ErrNotYourTurn
	}
	if err := game.Apply(action); err != nil {
		return err
	}
	if action.Kind == rules.Allow && !t.over() {
		s.allowInSecret()
		return nil
	}

	t.punchClock(me)
	if game.ToAct() != me {
		t.spell = time.Now()
	}
	if s.computer == nil {
		t.fault = ""
	}
	t.lapseOffers(s, action)
	t.commit()
	return nil
}

// allowInSecret follows a declined block. The mover must not learn that there
// was anything to decline, so it touches nothing that other seats can see: no
// clock, offer, token or warning, and nobody else wakes up.
func (s *Seat) allowInSecret() {
	s.unsaved = s.table.write()
	s.look()
	s.publish()
	s.table.drive()
}

// Resign gives the game to the opponent.
func (s *Seat) Resign() error {
	return s.asPlayer(func(me rules.Color) error {
		return s.table.conclude(resignationOf(me), "")
	})
}

func resignationOf(loser rules.Color) rules.Outcome {
	return rules.Outcome{Result: rules.WinFor(loser.Other()), Reason: rules.Resignation}
}

func (t *Table) conclude(outcome rules.Outcome, notice string) error {
	if t.over() {
		return ErrOver
	}
	if err := t.record.Game.Conclude(outcome); err != nil {
		return err
	}
	t.finish(notice)
	return nil
}

// finish commits an ending that came from off the board.
func (t *Table) finish(notice string) {
	t.resetOffers(notice)
	t.commit()
}
