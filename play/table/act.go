package table

import (
	"errors"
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
		return s.commitAllow()
	}

	t.pressClock(me)
	if game.ToAct() != me {
		t.turnStart = time.Now()
	}
	if s.computer == nil {
		t.failure = ""
	}
	t.expireOffers(s, action)
	s.sayRemark()
	return t.commit()
}

// commitAllow saves a player's choice not to block a Ghostrider move, and shows it
// to that player alone. The mover must not learn that there was a choice, so this
// changes no clock, offer, token or warning of another seat, and wakes nobody else.
func (s *Seat) commitAllow() error {
	t := s.table
	if t.opts.Host == nil {
		s.saveErr = t.writeFile()
	} else if err := t.saveAtHost(); err != nil {
		return err
	}
	s.updateView()
	s.publish()
	t.scheduleComputer()
	return nil
}

// Resign gives the game to the opponent.
func (s *Seat) Resign() error {
	return s.asPlayer(func(me rules.Color) error {
		return s.table.conclude(rules.Outcome{Result: rules.WinFor(me.Other()), Reason: rules.Resignation}, "")
	})
}

// ErrTooLateToAbort refuses [Seat.Abort] once the game is under way.
var ErrTooLateToAbort = errors.New("a game can be aborted only until both sides have moved")

// Abort ends a game without a result. It is allowed until both sides have moved.
func (s *Seat) Abort() error {
	return s.asPlayer(func(me rules.Color) error {
		t := s.table
		switch {
		case t.over():
			return ErrOver
		case t.opts.Tournament:
			return ErrTournament
		case BothSidesMoved(t.spectator.view):
			return ErrTooLateToAbort
		}
		t.aborted = true
		t.resetOffers(me.Title() + " called the game off.")
		return t.commit()
	})
}

// BothSidesMoved reports whether each side has completed a turn.
func BothSidesMoved(view *rules.View) bool {
	var moved [2]bool
	for _, announcement := range view.Log() {
		if announcement.EndsTurn() {
			moved[announcement.By] = true
		}
	}
	return moved[rules.White] && moved[rules.Black]
}

// conclude ends the game with an outcome that the position does not give, such
// as a resignation. The notice, if any, is shown to every seat.
func (t *Table) conclude(outcome rules.Outcome, notice string) error {
	if t.over() {
		return ErrOver
	}
	if err := t.record.Game.Conclude(outcome); err != nil {
		return err
	}
	t.resetOffers(notice)
	return t.commit()
}
