package solver

import (
	"cmp"
	"slices"

	"errant/rules"
)

// KeyLines returns a line of best play for each first turn that forces the goal.
//
// In Ghostrider a move is listed without the reveals and the claim that it does not need,
// and an attempt that is sure to be refused is no turn. A line begins with a reveal, or
// with the start of the event, only if its turn needs that.
func (t Task) KeyLines(b *Budget) [][]rules.Action {
	var lines [][]rules.Action
	for _, key := range t.keys(b, nil) {
		lines = append(lines, append(key, t.afterActions(key).Line(b)...))
	}
	return lines
}

// keys returns the actions of each first turn that forces the goal, except those that
// only add something needless to a turn that is known to.
func (t Task) keys(b *Budget, known []rules.Action) (keys [][]rules.Action) {
	s := t.newSearch(b)
	works := s.exactTest(t)
	var preparations []option
	options := t.rankedOptions(s)
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.disclosed(), b.disclosed()) })
	for _, o := range options {
		switch {
		case o.action.Kind == rules.Reveal || o.action.Kind == rules.StartEvent:
			preparations = append(preparations, o)
		case o.refused() || addsToAny(o.action, known):
		case works(o.action):
			known = append(known, o.action)
			keys = append(keys, []rules.Action{o.action})
		}
	}
	for _, o := range preparations {
		if !works(o.action) {
			continue
		}
		for _, key := range o.next.keys(b, withoutReveal(known, o.action)) {
			known = append(known, key[len(key)-1])
			keys = append(keys, append([]rules.Action{o.action}, key...))
		}
	}
	return keys
}

// addsToAny reports whether an action is one of some turns, with or without further
// reveals or a claim.
func addsToAny(action rules.Action, turns []rules.Action) bool {
	return slices.ContainsFunc(turns, func(turn rules.Action) bool {
		sameMove := turn.Kind == action.Kind && turn.Step == action.Step && turn.Move == action.Move && turn.Square == action.Square
		return sameMove && turn.Reveals&^action.Reveals == 0 && (action.Claim || !turn.Claim)
	})
}

// withoutReveal returns turns as they are played after a preparation. If that is a
// reveal, they no longer make it themselves.
func withoutReveal(turns []rules.Action, preparation rules.Action) []rules.Action {
	turns = slices.Clone(turns)
	if preparation.Kind == rules.Reveal {
		for i := range turns {
			turns[i].Reveals = turns[i].Reveals.Without(preparation.Square)
		}
	}
	return turns
}
