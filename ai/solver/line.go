package solver

import (
	"cmp"
	"slices"

	"errant/rules"
)

// Best returns the best action of whoever must act: the player's quickest way
// to the goal, or the opponent's longest defence. It reports false if the game
// is over, or if the player cannot force the goal.
func (t Task) Best(b *Budget) (rules.Action, bool) { return t.best(t.newSearch(b)) }

// Line returns the best play of both sides up to the goal, which must be forced.
func (t Task) Line(b *Budget) []rules.Action {
	var line []rules.Action
	for s := t.newSearch(b); !s.reached(t) && b.Err() == nil; {
		action, ok := t.best(s)
		if !ok {
			break
		}
		line = append(line, action)
		t, _ = t.After(action) // It is one of those on offer.
	}
	return line
}

// Refutation shows why an action fails.
type Refutation struct {
	// Game goes on with the action and the opponent's answer. In Ghostrider it
	// starts from a possible placement that need not be the true one.
	Game *rules.Game
	// From is the length of Game before the action.
	From int
}

// Refute returns the refutation of an action of the player's, if it has one.
func (t Task) Refute(b *Budget, action rules.Action) (Refutation, bool) {
	return t.refute(t.newSearch(b), action)
}

// A Ruling is what comes of an action of the player's.
type Ruling struct {
	// Refutation is nil if the action is right.
	Refutation *Refutation
	// Next is the task after a right action and the longest defence to it.
	Next    Task
	Reached bool
}

// Judge rules on an action of the player's. One search gives the verdict and the
// reply, so the second costs little.
func (t Task) Judge(b *Budget, action rules.Action) Ruling {
	s := t.newSearch(b)
	if refutation, wrong := t.refute(s, action); wrong {
		return Ruling{Refutation: &refutation}
	}
	next, _ := t.After(action) // It has been found right.
	for !s.reached(next) && !next.PlayerActs() {
		reply, ok := next.bestDefence(s)
		if !ok {
			break
		}
		next, _ = next.After(reply) // It is one of those on offer.
	}
	return Ruling{Next: next, Reached: s.reached(next)}
}

func (t Task) refute(s search, action rules.Action) (Refutation, bool) {
	action, legal := t.normalized(action)
	if !legal {
		return Refutation{t.Game(), t.game.Len()}, true
	}
	if s.exactTest(t)(action) {
		return Refutation{}, false
	}
	start, answer := s.counterexample(t)
	after, err := start.After(action)
	if err != nil {
		return Refutation{start.Game(), start.game.Len()}, true
	}
	// The proof stops at the first answer that will do. Show the best one, unless
	// the action fails only because the player cannot tell what was played.
	shown := after.afterDefence(s)
	if s.forcedKnowingTruth(shown) {
		shown = after.afterAll(answer)
	}
	return Refutation{shown.Game(), start.game.Len()}, true
}

// afterAll takes the opponent's actions, and allows a move that they do not block.
func (t Task) afterAll(actions []rules.Action) Task {
	for _, action := range actions {
		if action.Kind != rules.Block && t.game.Pending() && !t.PlayerActs() {
			t, _ = t.After(rules.Action{Kind: rules.Allow})
		}
		t, _ = t.After(action) // The task stays as it is if one is not legal.
	}
	return t
}

// defended plays the opponent's best actions until the player must act or, where
// the goal was to prevent a mate, to the end of that mate.
func (t Task) afterDefence(s search) Task {
	if t.goal == Defend && !t.game.Outcome().Over() {
		budget := s.budget()
		mate, _ := NewTask(t.game, Mate, ThreatTurns).Shortest(budget)
		return t.afterAll(mate.Line(budget))
	}
	for !t.PlayerActs() {
		action, ok := t.bestDefence(s)
		if !ok {
			break
		}
		t, _ = t.After(action) // It is one of those on offer.
	}
	return t
}

func (t Task) best(s search) (rules.Action, bool) {
	if t.PlayerActs() {
		return t.bestAttack(s)
	}
	return t.bestDefence(s)
}

func (t Task) bestAttack(s search) (rules.Action, bool) {
	for turns := min(t.turns, 1); turns <= t.turns; turns++ {
		shorter := t.withTurns(turns)
		if !s.forced(shorter) {
			continue
		}
		// Narrow searches find the usual answer long before the others are ruled out.
		options := t.rankedOptions(s)
		for _, works := range s.stagedTests(shorter) {
			if i := slices.IndexFunc(options, func(o option) bool { return works(o.action) }); i >= 0 {
				return options[i].action, true
			}
		}
	}
	return rules.Action{}, false
}

// defence returns the opponent's action that leaves the player needing the most
// turns, and of those the one that does best for material.
func (t Task) bestDefence(s search) (best rules.Action, ok bool) {
	longest := -1
	for _, option := range t.rankedOptions(s) {
		if option.refused() {
			continue
		}
		for longest <= t.turns && (longest < 0 || !s.forcedKnowingTruth(option.next.withTurns(longest))) {
			best, ok = option.action, true
			longest++
		}
	}
	return best, ok
}

// option is an action and what comes of it.
type option struct {
	action rules.Action
	next   Task
	score  int
}

func (o option) refused() bool {
	game := o.next.game
	return game.Variant().Hidden() && game.Entry(game.Len()-1).Fate == rules.Refused
}

// options orders the actions by how natural they look, so that lines are sensible
// where the proof leaves a choice.
func (t Task) rankedOptions(s search) []option {
	actions := t.actions()
	// A move is worth much the same with any knight step or reveal.
	balances := map[rules.Action]int{}
	balance := func(o option) int {
		move := o.action
		move.Step, move.Reveals = rules.Move{}, 0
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

// worth is what an action gains its actor. Of equals it prefers the one that
// gives the least away.
func (o option) evaluate(actor rules.Color, balance func(option) int) int {
	const pawn = 8
	told := o.action.Reveals.Count()
	if o.action.Claim || o.action.Kind == rules.Block {
		told++
	}
	switch winner, decided := o.next.game.Outcome().Winner(); {
	case decided && winner == actor:
		return 2*pawn*MateWorth - told
	case decided:
		return -2 * pawn * MateWorth
	case o.action.Kind == rules.Reveal || o.action.Kind == rules.StartEvent || o.refused():
		return -pawn * MateWorth
	default:
		return pawn*balance(o) - told
	}
}
