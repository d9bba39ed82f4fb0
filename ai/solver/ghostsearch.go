package solver

import (
	"errant/rules"
	"errant/rules/ghost"
)

// ghostSearch implements search for Ghostrider, with a [ghostProver]. It converts a
// task into the prover's worlds: the positions that the player cannot tell from the
// true one.
type ghostSearch struct{ prover *ghostProver }

func (s ghostSearch) budget() *Budget { return s.prover.budget }

// MatesInEveryPlacement reports whether an action forces mate within a number of turns,
// wherever a Ghostrider player's view allows the enemy ghosts to be.
func MatesInEveryPlacement(b *Budget, view *rules.View, action rules.Action, turns int) bool {
	// A task needs a game. Any placement that fits the view will do, since the task's
	// tracker makes the search cover them all.
	for _, placement := range view.Tracker().Placements() {
		game, err := view.Suppose(placement)
		if err != nil || game.Pending() != (view.Phase() == rules.BlockOffer) {
			continue
		}
		t := NewTask(game, Mate, turns)
		t.tracker = view.Tracker()
		return !t.tracker.Approximate() && t.Works(b, action) && b.Err() == nil
	}
	return false
}

// trueNode returns a search node whose only world is the task's true position.
func (t Task) trueNode() node {
	state := t.game.GhostState()
	w := world{Position: state.Position, origin: state.Position.Ghosts(t.player.Other())}
	if state.Pending != nil {
		w.reply = reply{move: *state.Pending, made: true}
	}
	return node{worlds: []world{w}, refusals: state.Refusals, turns: t.turns}
}

// possibleWorlds returns a search node with a world for each placement of the enemy
// ghosts that the player considers possible. The true one comes first.
func (s ghostSearch) possibleWorlds(t Task) node {
	tracker := t.tracker
	if tracker == nil {
		tracker = t.View().Tracker()
	}
	if tracker.Count() == 0 {
		s.prover.budget.err = ErrTooHard // There are too many placements to list.
	}
	n := t.trueNode()
	truth := n.worlds[0]
	sight := truth.Sight(t.player)
	for _, placement := range tracker.Placements() {
		if placement == truth.origin {
			continue
		}
		if !s.prover.budget.spend(worldCost) {
			break
		}
		w := world{Position: sight.With(placement), origin: placement}
		if w.CheckGhosts() != nil {
			continue
		}
		possible := true
		if t.game.Pending() {
			possible = w.setPending(truth.reply.move)
		}
		if possible {
			n.worlds = append(n.worlds, w)
		}
	}
	return n
}

// setPending records a move as pending in the world, with the reveals that it needs
// there. It reports false if the move could not have been made in this world.
func (w *world) setPending(a ghost.Attempt) bool {
	mover := w.Sight(w.Turn)
	if !mover.Reach(a.From).Has(a.To) {
		return false
	}
	a.Reveals = 0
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

// keptAfterReply reports whether the player had gained the material before the
// opponent's last move, and keeps it through the captures that can follow that move.
func (s ghostSearch) keptAfterReply(t Task) bool {
	if t.game.Len() == 0 {
		return false
	}
	before := t.game.Prefix(t.game.Len() - 1).GhostState()
	now := t.game.GhostState()
	destination := t.game.Entry(t.game.Len() - 1).Action.Move.To
	if before.Pending != nil {
		destination = before.Pending.To
	}
	plies := func(p *ghost.Position) int { return 2*p.MoveNumber + int(p.Turn) }
	// A move that was played before the task began is not a reply.
	isReply := before.Position.Turn != t.player && plies(&before.Position) >= plies(&t.ghostStart)
	hadGain := ghostBalance(&before.Position, t.player) >= s.prover.target
	return isReply && hadGain && s.prover.survivesExchange(&now.Position, destination)
}

func (s ghostSearch) forced(t Task) bool {
	if over, reached := t.ended(); over {
		return reached
	}
	return s.hasWorkingAction(s.possibleWorlds(t), t.game.Pending())
}

// hasWorkingAction reports whether the player, who must act, can force the goal from a
// node. If the opponent's move is pending, the choice is between blocking and allowing
// it.
func (s ghostSearch) hasWorkingAction(n node, pending bool) bool {
	if pending {
		return s.prover.forcedAfterReply(n, observation{offer: n.worlds[0].reply.move})
	}
	return s.prover.attack(n)
}

func (s ghostSearch) forcedKnowingTruth(t Task) bool {
	n := t.trueNode()
	switch {
	case t.game.Outcome().Over():
		return s.reached(t)
	case t.PlayerActs():
		return s.reached(t) || s.hasWorkingAction(n, t.game.Pending())
	case t.game.Pending(): // The player's own move waits to be blocked or allowed.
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

// stagedTests first passes only the actions that make progress. It leaves for the
// second test a reveal, and an attempt that is refused in every world.
func (s ghostSearch) stagedTests(t Task) []actionTest {
	works := s.exactTest(t)
	n := s.possibleWorlds(t)
	worksWithProgress := func(action rules.Action) bool {
		a := ghost.Attempt{From: action.Move.From, To: action.Move.To, Claim: action.Claim}
		if action.Kind == rules.Reveal || action.Kind == rules.Play && n.refusesEverywhere(a) {
			return false
		}
		return works(action)
	}
	return []actionTest{worksWithProgress, works}
}

// counterexample moves the task into the world in which the last tested action failed,
// and returns the opponent's reply there, if any.
func (s ghostSearch) counterexample(t Task) (Task, []rules.Action) {
	failed := s.prover.failedWorld
	if game, err := t.View().Suppose(failed.origin); err == nil {
		t.game = game
	}
	if !failed.reply.made {
		return t, nil
	}
	if failed.reply.block != 0 {
		return t, []rules.Action{{Kind: rules.Block, Square: failed.reply.block.First()}}
	}
	a := failed.reply.move
	move := rules.Move{From: a.From, To: a.To, Promotion: rules.Ghostrider.Role(a.Promotion)}
	return t, []rules.Action{{Move: move, Claim: a.Claim, Reveals: a.Reveals}}
}

// settledBalance treats a pending move as played, as its mover must.
func (s ghostSearch) settledBalance(t Task, c rules.Color) int {
	state := t.game.GhostState()
	p := state.Position
	if state.Pending != nil {
		p.Play(*state.Pending)
	}
	const turns = 3 // fewer than exchangeTurns, since this runs for each of many actions
	lastDestination := t.game.Entry(t.game.Len() - 1).Action.Move.To
	balance := s.prover.exchange(&p, lastDestination, -MateValue, MateValue, turns)
	if p.Turn != c {
		return -balance
	}
	return balance
}
