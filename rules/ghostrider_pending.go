package rules

import "errant/rules/ghost"

// Offer is an enemy move that a Ghostrider player may block, because it passes over
// one of the player's hidden ghosts.
type Offer struct {
	Move   Move
	Text   string  // the move in notation
	Blocks Squares // the player's hidden ghosts that it passes over
}

// Offer returns the move to block or allow, if the phase is [BlockOffer]. The view
// shows the board before that move.
func (v *View) Offer() (Offer, bool) {
	if s, ok := v.state.(*ghostSeatState); ok && s.offer != nil {
		return *s.offer, true
	}
	return Offer{}, false
}

// validate checks that an action answers the offer, and returns it in canonical form.
func (o *Offer) validate(a Action) (Action, error) {
	switch {
	case a.Kind == Allow:
		return Action{Kind: Allow}, nil
	case a.Kind != Block:
		return a, illegalf("first block or allow %s", o.Text)
	case !o.Blocks.Has(a.Square):
		return a, illegalf("you can block %s only on %s", o.Text, listSquares(o.Blocks))
	default:
		return Action{Kind: Block, Square: a.Square}, nil
	}
}

// withOffer returns a copy of v for a player who must block or allow a move. The
// state holds the offer.
func (v *View) withOffer(state seatState) *View {
	asked := *v
	asked.state = state
	return &asked
}

// afterProvisional returns the view after a move that passed over a square, for a
// seat that must not know yet whether the move is pending. It plays the move as if
// it met no hidden ghost. It uses only v, so the result cannot leak the answer.
func (v *View) afterProvisional(a Action) *View {
	before := v.state.(*ghostSeatState)
	announced := before.preview(a)
	after := &ghostSeatState{sight: before.sight.After(attemptOf(a)), isPlayer: before.isPlayer}
	if !before.isPlayer {
		// An onlooker has not been told the move's reveals, which can change a check.
		announced.Check, announced.GhostCheck = false, false
	}
	return v.after(after, announced)
}

// Suppose returns a Ghostrider game in which the enemy ghosts, revealed ones
// included, stand on placement and all else is as the player sees it. The game starts
// at that position. It keeps this turn's refusals and any pending move, but has no
// earlier history.
func (v *View) Suppose(placement Squares) (*Game, error) {
	s, ok := v.state.(*ghostSeatState)
	if !ok || !s.isPlayer {
		return nil, illegalf("only a player of a running Ghostrider game has ghosts to guess")
	}
	state := &ghostTrueState{position: s.sight.With(placement), refusals: s.refusals}
	if err := state.position.CheckGhosts(); err != nil {
		return nil, err
	}
	game := newGameAt(state.knownTo(AllSeeing).setup(), state)
	if s.offer == nil {
		return game, nil
	}
	// validate adds the reveals that the move needs. Apply reports any other error.
	action, _ := state.knownToActor().validate(Action{Move: s.offer.Move})
	if err := game.Apply(action); err != nil {
		return nil, err
	}
	return game, nil
}

// addResults completes a move's announcement with its captures and checks.
func (a *Announcement) addResults(taken ghost.Captures, after *ghost.Visible) {
	a.Captured = Ghostrider.Role(taken.NonGhost)
	a.GhostsTaken = taken.Ghosts
	if taken.Ghosts != 0 {
		a.writtenMove.capture = true
	}
	a.Check = after.Checkers(after.Turn) != 0
	a.GhostCheck = after.GhostCheck
}
