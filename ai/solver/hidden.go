package solver

import (
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// hiddenSearch puts the questions about a Ghostrider task to a [ghostProver].
type ghostSearch struct{ prover *ghostProver }

func (s ghostSearch) budget() *Budget { return s.prover.budget }

// MatesAnywhere reports whether an action forces mate within so many turns, in
// all the placements that a Ghostrider player's view allows.
func MatesAnywhere(b *Budget, view *rules.View, action rules.Action, turns int) bool {
	for _, placement := range view.Tracker().Placements() {
		if game, err := view.Suppose(placement); err == nil && game.Pending() == (view.Phase() == rules.BlockOffer) {
			t := NewTask(game, Mate, turns)
			t.tracker = view.Tracker()
			return !t.tracker.Approximate() && t.Works(b, action) && b.Err() == nil
		}
	}
	return false
}

// truth returns a task with its true world alone.
func (t Task) trueNode() node {
	state := t.game.GhostState()
	w := world{Position: state.Position, origin: state.Position.Ghosts(t.player.Other())}
	if state.Pending != nil {
		w.reply = reply{move: *state.Pending, made: true}
	}
	return node{[]world{w}, state.Refusals, t.turns}
}

// known returns a task with a world for each possible placement, the true one first.
func (s ghostSearch) possibleWorlds(t Task) node {
	n, tracker := t.trueNode(), t.tracker
	if tracker == nil {
		tracker = t.View().Tracker()
	}
	if tracker.Count() == 0 {
		s.prover.budget.err = ErrTooHard // There are too many to list.
	}
	truth := n.worlds[0]
	sight := truth.Sight(t.player)
	for _, placement := range tracker.Placements() {
		w := world{Position: sight.With(placement), origin: placement}
		if placement == truth.origin || !s.prover.budget.spend(worldCost) || w.CheckGhosts() != nil {
			continue
		}
		if !t.game.Pending() || w.setPending(truth.reply.move) {
			n.worlds = append(n.worlds, w)
		}
	}
	return n
}

// offers makes a move the world's pending one, with the reveals that it needs.
// It reports false if the move could not have been made there.
func (w *world) setPending(a ghost.Attempt) bool {
	mover := w.Sight(w.Turn)
	if a.Reveals = 0; !mover.Reach(a.From).Has(a.To) {
		return false
	}
	a, safe := mover.WithNeededReveals(a)
	w.reply = reply{move: a, made: true}
	return safe && w.Judge(a) == ghost.Stands
}

func (s ghostSearch) reached(t Task) bool {
	p := t.game.GhostState().Position
	over, reached := t.ended()
	switch {
	case t.goal == Ghost && p.Ghosts(t.player.Other()).Count() < s.prover.startGhosts:
		return true
	case over || t.game.Pending():
		return reached
	case t.goal == Material && t.PlayerActs():
		return s.keptAfterReply(t)
	case t.goal == Material:
		return s.prover.gainIsSecure(&p)
	default:
		return t.goal == Survive && t.turns == 0
	}
}

// keptAfterReply reports whether the opponent's last move answered the gain, and leaves it.
func (s ghostSearch) keptAfterReply(t Task) bool {
	if t.game.Len() == 0 {
		return false
	}
	before, now := t.game.Prefix(t.game.Len()-1).GhostState(), t.game.GhostState()
	square := t.game.Entry(t.game.Len() - 1).Action.Move.To
	if before.Pending != nil {
		square = before.Pending.To
	}
	plies := func(p *ghost.Position) int { return 2*p.MoveNumber + int(p.Turn) }
	replied := before.Position.Turn != t.player && plies(&before.Position) >= plies(&t.ghostStart)
	return replied && ghostBalance(&before.Position, t.player) >= s.prover.target && s.prover.survivesExchange(&now.Position, square)
}

func (s ghostSearch) forced(t Task) bool {
	if over, reached := t.ended(); over {
		return reached
	}
	return s.hasWorkingAction(s.possibleWorlds(t), t.game.Pending())
}

// decides reports whether the player has a good action, which is a block or its
// absence if a move is on offer.
func (s ghostSearch) hasWorkingAction(n node, offered bool) bool {
	if offered {
		return s.prover.forcedAfterReply(n, observation{offer: n.worlds[0].reply.move})
	}
	return s.prover.attack(n)
}

func (s ghostSearch) forcedKnowingTruth(t Task) bool {
	switch n := t.trueNode(); {
	case t.game.Outcome().Over():
		return s.reached(t)
	case t.PlayerActs():
		return s.reached(t) || s.hasWorkingAction(n, t.game.Pending())
	case t.game.Pending():
		return t.turns > 0 && s.prover.attemptWorks(n, n.worlds[0].reply.move)
	default:
		return s.prover.defend(n)
	}
}

func (s ghostSearch) exactTest(t Task) actionTest {
	n := s.possibleWorlds(t)
	return func(action rules.Action) bool {
		s.prover.failedWorld = n.worlds[0]
		switch action.Kind {
		case rules.Allow:
			return s.prover.allowWorks(n)
		case rules.Block:
			return s.prover.blockWorks(n, action.Square.Set())
		case rules.Reveal:
			return s.prover.attack(n.withRevealed(t.player, action.Square.Set()))
		default:
			return n.turns > 0 && s.prover.attemptWorks(n, ghost.Attempt{
				From: action.Move.From, To: action.Move.To, Promotion: action.Move.Promotion.Orthodox(),
				Claim: action.Claim, Reveals: action.Reveals,
			})
		}
	}
}

// trials leaves an attempt that is sure to be refused for last.
func (s ghostSearch) stagedTests(t Task) []actionTest {
	works, n := s.exactTest(t), s.possibleWorlds(t)
	useful := func(action rules.Action) bool {
		a := ghost.Attempt{From: action.Move.From, To: action.Move.To, Claim: action.Claim}
		for _, w := range n.worlds {
			if action.Kind != rules.Reveal && (action.Kind != rules.Play || !isRefusal(w.Judge(a))) {
				return works(action)
			}
		}
		return false
	}
	return []actionTest{useful, works}
}

func (s ghostSearch) counterexample(t Task) (Task, []rules.Action) {
	culprit := s.prover.failedWorld
	if game, err := t.View().Suppose(culprit.origin); err == nil {
		t.game = game
	}
	switch a := culprit.reply.move; {
	case !culprit.reply.made:
		return t, nil
	case culprit.reply.block != 0:
		return t, []rules.Action{{Kind: rules.Block, Square: culprit.reply.block.First()}}
	default:
		move := rules.Move{From: a.From, To: a.To, Promotion: ghostPromotions[a.Promotion]}
		return t, []rules.Action{{Move: move, Claim: a.Claim, Reveals: a.Reveals}}
	}
}

var ghostPromotions = [board.RoleCount]rules.Role{
	board.Knight: rules.Ghost, board.Bishop: rules.Bishop, board.Rook: rules.Rook, board.Queen: rules.Queen,
}

// settled takes a pending move as made, as its mover does.
func (s ghostSearch) settledBalance(t Task, c rules.Color) int {
	state, last := t.game.GhostState(), t.game.Entry(t.game.Len()-1).Action.Move.To
	p := state.Position
	if state.Pending != nil {
		p.Play(*state.Pending)
	}
	const turns = 3 // There are many actions to weigh.
	balance := s.prover.exchange(&p, last, -MateWorth, MateWorth, turns)
	if p.Turn != c {
		return -balance
	}
	return balance
}
