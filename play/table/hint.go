package table

import (
	"context"
	"errors"

	"errant/ai"
	"errant/play/terms"
	"errant/rules"
)

// ErrNoHints refuses a hint where [State.NoHints] is set.
var ErrNoHints = errors.New("there are no hints in a game between two people online")

// Hint suggests an action from view, which is the seat's own or a draft made from it.
func (s *Seat) Hint(ctx context.Context, view *rules.View) (rules.Action, error) {
	state := s.State()
	switch {
	case !state.Playing():
		return rules.Action{}, ErrSpectator
	case state.Over():
		return rules.Action{}, ErrOver
	case state.NoHints:
		return rules.Action{}, ErrNoHints
	case !state.MustAct():
		return rules.Action{}, ErrNotYourTurn
	}
	var hint rules.Action
	err := s.table.runSearch(ctx, hintSearch, s, func() (err error) {
		hint, err = ai.Hint(ctx, view)
		return err
	})
	if err != nil {
		return rules.Action{}, err
	}
	if ctx.Err() != nil {
		return rules.Action{}, ctx.Err()
	}
	return hint, s.table.unrateForHint(state.Round)
}

// unrateForHint saves that the game of this round is no longer rated, before the
// hint can be seen.
func (t *Table) unrateForHint(round int) error {
	return t.do(func() error {
		if round != t.round || t.over() {
			return nil
		}
		wasRated := terms.Unrate(t.record, terms.Hint)
		if !wasRated {
			return nil
		}
		err := t.saveWithClocks()
		t.runClock()
		t.publish()
		return err
	})
}
