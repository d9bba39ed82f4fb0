package solver

import (
	"cmp"
	"slices"

	"errant/rules"
)

// Best returns the best action of the side that must act: the player's quickest way to
// the goal, or the opponent's longest defence. It reports false if the game is over, or
// if the player cannot force the goal.
func (t Task) Best(b *Budget) (rules.Action, bool) { return t.best(t.newSearch(b)) }

// Line returns the best play of both sides until the goal is reached. The goal must be
// forced.
func (t Task) Line(b *Budget) []rules.Action {
	var line []rules.Action
	s := t.newSearch(b)
	for !s.reached(t) && b.Err() == nil {
		action, ok := t.best(s)
		if !ok {
			break
		}
		line = append(line, action)
		t, _ = t.After(action) // best returns only legal actions.
	}
	return line
}

// Refutation shows why an action fails.
type Refutation struct {
	// Game continues with the action and the opponent's answer. In Ghostrider it starts
	// from a possible placement of the enemy ghosts, which need not be the true one.
	Game *rules.Game
	// From is the length of Game before the action.
	From int
}

// Refute shows why an action of the player's fails. It reports false if the action works.
func (t Task) Refute(b *Budget, action rules.Action) (Refutation, bool) {
	return t.refute(t.newSearch(b), action)
}

// Judgement is the result of judging an action of the player's.
type Judgement struct {
	// Refutation is nil if the action works. Only then are the other fields set.
	Refutation *Refutation
	// Next is the task after the action and the opponent's longest defence.
	Next Task
	// Reached says whether the goal has been achieved in Next.
	Reached bool
}

// Judge tests an action of the player's, and plays the opponent's reply if it works.
// Both use one search, so the reply costs little.
func (t Task) Judge(b *Budget, action rules.Action) Judgement {
	s := t.newSearch(b)
	if refutation, wrong := t.refute(s, action); wrong {
		return Judgement{Refutation: &refutation}
	}
	next, _ := t.After(action) // It works, so it is legal.
	for !s.reached(next) && !next.PlayerActs() {
		reply, ok := next.bestDefence(s)
		if !ok {
			break
		}
		next, _ = next.After(reply) // bestDefence returns only legal actions.
	}
	return Judgement{Next: next, Reached: s.reached(next)}
}

// refute implements [Task.Refute] with a given search. An illegal action's refutation
// has no moves.
func (t Task) refute(s search, action rules.Action) (Refutation, bool) {
	action, legal := t.normalized(action)
	if !legal {
		return Refutation{Game: t.Game(), From: t.game.Len()}, true
	}
	works := s.exactTest(t)
	if works(action) {
		return Refutation{}, false
	}
	start, foundReply := s.counterexample(t)
	after, err := start.After(action)
	if err != nil {
		return Refutation{Game: start.Game(), From: start.game.Len()}, true
	}
	// The search stops at the first reply that refutes, which need not be the best.
	// Show the best, unless the action fails only because the player cannot tell what
	// was played.
	shown := after.afterDefence(s)
	if s.forcedKnowingTruth(shown) {
		shown = after.afterActions(foundReply)
	}
	return Refutation{Game: shown.Game(), From: start.game.Len()}, true
}

// afterActions returns the task after some actions, skipping any that is illegal. If the
// player's move is pending and the next action is not a block, it allows the move
// first.
func (t Task) afterActions(actions []rules.Action) Task {
	for _, action := range actions {
		if action.Kind != rules.Block && t.game.Pending() && !t.PlayerActs() {
			t, _ = t.After(rules.Action{Kind: rules.Allow})
		}
		t, _ = t.After(action)
	}
	return t
}

// afterDefence plays the opponent's best actions until the player must act. For the
// Defend goal it plays out the opponent's whole mate.
func (t Task) afterDefence(s search) Task {
	if t.goal == Defend && !t.game.Outcome().Over() {
		budget := s.budget()
		mate, _ := NewTask(t.game, Mate, ThreatTurns).Shortest(budget)
		return t.afterActions(mate.Line(budget))
	}
	for !t.PlayerActs() {
		action, ok := t.bestDefence(s)
		if !ok {
			break
		}
		t, _ = t.After(action) // bestDefence returns only legal actions.
	}
	return t
}

func (t Task) best(s search) (rules.Action, bool) {
	if t.PlayerActs() {
		return t.bestAttack(s)
	}
	return t.bestDefence(s)
}

// bestAttack returns an action of the player's that forces the goal in the fewest turns.
func (t Task) bestAttack(s search) (rules.Action, bool) {
	// Start at one turn, or at none if none is left: a block needs no turn.
	for turns := min(t.turns, 1); turns <= t.turns; turns++ {
		shorter := t.withTurns(turns)
		if !s.forced(shorter) {
			continue
		}
		// Narrow searches find the usual answer long before the others are ruled out.
		options := t.rankedOptions(s)
		for _, works := range s.stagedTests(shorter) {
			for _, option := range options {
				if works(option.action) {
					return option.action, true
				}
			}
		}
	}
	return rules.Action{}, false
}

// bestDefence returns the opponent's action after which the player needs the most
// turns. Among equals it returns the one that does best for material.
func (t Task) bestDefence(s search) (best rules.Action, ok bool) {
	needed := -1 // the turns that the player needs after best; t.turns+1 if the goal is missed
	for _, option := range t.rankedOptions(s) {
		if option.refused() {
			continue
		}
		for needed <= t.turns && (needed < 0 || !s.forcedKnowingTruth(option.next.withTurns(needed))) {
			best, ok = option.action, true
			needed++
		}
	}
	return best, ok
}

// option is a legal action, with the task after it and a score of how natural it looks.
type option struct {
	action rules.Action
	next   Task
	score  int
}

// refused reports whether the action is a Ghostrider attempt that the referee refuses.
func (o option) refused() bool {
	game := o.next.game
	return game.Variant().Hidden() && game.Entry(game.Len()-1).Fate == rules.Refused
}

// disclosed counts the ghosts whose squares the action tells the other side.
func (o option) disclosed() int {
	count := o.action.Reveals.Count()
	if o.action.Claim || o.action.Kind == rules.Block {
		count++
	}
	return count
}

// rankedOptions lists the legal actions, the most natural first, so that a line looks
// sensible where the proof leaves a choice.
func (t Task) rankedOptions(s search) []option {
	actions := t.actions()
	// A move gains much the same with any knight step or reveal, so search it only once.
	balances := map[rules.Action]int{}
	balance := func(o option) int {
		move := o.action
		move.Step = rules.Move{}
		move.Reveals = 0
		if _, known := balances[move]; !known {
			balances[move] = s.settledBalance(o.next, t.game.ToAct())
		}
		return balances[move]
	}
	options := make([]option, 0, len(actions))
	for _, action := range actions {
		if next, err := t.After(action); err == nil {
			o := option{action: action, next: next}
			o.score = o.evaluate(t.game.ToAct(), balance)
			options = append(options, o)
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.score, a.score) })
	return options
}

// evaluate scores an option for the side that takes it. A win comes first, then moves
// by the material balance after them, then actions that make no progress, and a loss
// last. Among equals it prefers the action that discloses the fewest ghosts.
func (o option) evaluate(actor rules.Color, balance func(option) int) int {
	const pawn = 8 // more than the ghosts that one action is likely to disclose
	disclosed := o.disclosed()
	winner, decided := o.next.game.Outcome().Winner()
	switch {
	case decided && winner == actor:
		return 2*pawn*MateValue - disclosed
	case decided:
		return -2 * pawn * MateValue
	case o.action.Kind == rules.Reveal || o.action.Kind == rules.StartEvent || o.refused():
		return -pawn * MateValue
	default:
		return pawn*balance(o) - disclosed
	}
}
