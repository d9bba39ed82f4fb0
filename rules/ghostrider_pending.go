package rules

import "errant/rules/ghost"

// Offer is the enemy's move that a Ghostrider player may block.
type Offer struct {
	Move   Move
	Text   string  // the move in notation
	Blocks Squares // the player's hidden ghosts that it passes over
}

// Offer returns the move to block or allow, in [BlockOffer]. The view shows the
// board before that move.
func (v *View) Offer() (Offer, bool) {
	if s, ok := v.stance.(*ghostStance); ok && s.offer != nil {
		return *s.offer, true
	}
	return Offer{}, false
}

func (o *Offer) vet(a Action) (Action, error) {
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

// offered returns the view of a player who is asked to block.
func (v *View) offered(prompt stance) *View {
	asked := *v
	asked.stance = prompt
	return &asked
}

// assuming returns the view after a move that passed over a square, for a seat
// that has yet to hear what came of it. The referee has no part in it, so it is
// the same whether the move is pending or not.
func (v *View) assuming(a Action) *View {
	before := v.stance.(*ghostStance)
	news := before.preview(a)
	after := &ghostStance{sight: before.sight.After(attemptOf(a)), plays: before.plays}
	if !before.plays {
		// Reveals that came with the move may change a check, and are not out yet.
		news.Check, news.GhostCheck = false, false
	}
	return v.next(after, news)
}

// Suppose returns the Ghostrider game as it would stand if the enemy's ghosts,
// revealed ones included, were on placement. The game starts from there, with
// this turn's refusals and any move on offer, but with no earlier history.
func (v *View) Suppose(placement Squares) (*Game, error) {
	s, ok := v.stance.(*ghostStance)
	if !ok || !s.plays {
		return nil, illegalf("only a player of a running Ghostrider game has ghosts to guess")
	}
	state := &ghostReferee{position: s.sight.With(placement), refusals: s.refusals}
	if err := state.position.CheckGhosts(); err != nil {
		return nil, err
	}
	game := gameFrom(state.stance(AllSeeing).setup(), state)
	if s.offer == nil {
		return game, nil
	}
	action, _ := state.prompt().vet(Action{Move: s.offer.Move}) // This adds the reveals that it needs.
	if err := game.Apply(action); err != nil {
		return nil, err
	}
	return game, nil
}

// settle adds to a move's announcement what it took and the checks that it gave.
func (a *Announcement) settle(taken ghost.Captures, after *ghost.Visible) {
	a.Captured, a.GhostsTaken = Ghostrider.Role(taken.Body), taken.Ghosts
	a.moveToken.capture = a.moveToken.capture || taken.Ghosts != 0
	a.Check, a.GhostCheck = after.Checkers(after.Turn) != 0, after.GhostCheck
}
