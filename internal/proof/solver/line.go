package solver

import (
	"cmp"
	"slices"

	"errant/rules"
)

// Best returns the best action of whoever must act: the player's quickest way
// to the goal, or the opponent's longest defence. It reports false if the game
// is over, or if the player cannot force the goal.
func (t Task) Best(b *Budget) (rules.Action, bool) { return t.newSearch(b).best(t) }

// Line returns the best play of both sides up to the goal, which must be forced.
func (t Task) Line(b *Budget) []rules.Action {
	var line []rules.Action
	for s := t.newSearch(b); !s.reached(t) && b.Err() == nil; {
		action, ok := s.best(t)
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
	s := t.newSearch(b)
	worlds := s.worlds(t)
	counter, fails := s.counter(worlds, action)
	if !fails {
		return Refutation{}, false
	}
	// The proof stops at the first answer that will do. Show the best one.
	from := worlds[0].game.Len()
	start := Task{t.terms, counter.game.Prefix(from), t.turns}
	if shown, err := start.After(action); err == nil {
		shown = s.defended(shown)
		if !s.reached(shown) && (shown.hopeless() || !s.forced([]Task{shown})) {
			counter = shown
		}
	}
	return Refutation{counter.Game(), from}, true
}

// defended plays the opponent's best actions until the player must act.
func (s *search) defended(t Task) Task {
	for !t.PlayerActs() {
		action, ok := s.defence(t)
		if !ok {
			break
		}
		t, _ = t.After(action) // It is one of those on offer.
	}
	return t
}

func (s *search) best(t Task) (rules.Action, bool) {
	if t.PlayerActs() {
		return s.attack(t)
	}
	return s.defence(t)
}

func (s *search) attack(t Task) (rules.Action, bool) {
	var actions []rules.Action
	for _, option := range s.options(t, t.actions()) {
		actions = append(actions, option.action)
	}
	for turns := min(t.turns, 1); turns <= t.turns; turns++ {
		if action, ok := s.winner(s.worlds(t.within(turns)), actions); ok {
			return action, true
		}
	}
	return rules.Action{}, false
}

// defence returns the opponent's action that leaves the player needing the most
// turns, and of those the one that does best for material.
func (s *search) defence(t Task) (best rules.Action, ok bool) {
	longest := -1
	for _, option := range s.options(t, t.actions()) {
		if _, stands := t.reply(option.action); !stands {
			continue
		}
		for longest <= t.turns && s.outlasts(option.next, longest) {
			best, ok = option.action, true
			longest++
		}
	}
	return best, ok
}

// outlasts reports whether the player needs more than so many turns in a world,
// even knowing it to be the true one.
func (s *search) outlasts(w Task, turns int) bool {
	if turns < 0 {
		return true
	}
	_, fails := s.counterAfter([]Task{w.within(min(turns, w.turns))})
	return fails
}

// option is an action and what comes of it.
type option struct {
	action rules.Action
	next   Task
	merit  int
}

// options orders actions by how natural they look, so that lines are sensible
// where the proof leaves a choice.
func (s *search) options(t Task, actions []rules.Action) []option {
	options := make([]option, 0, len(actions))
	for _, action := range actions {
		if next, err := t.After(action); err == nil {
			options = append(options, option{action, next, s.merit(t, action, next)})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(b.merit, a.merit) })
	return options
}

// merit is the worth of an action to whoever takes it.
func (s *search) merit(t Task, action rules.Action, next Task) int {
	actor := t.game.ToAct()
	if winner, decided := next.game.Outcome().Winner(); decided {
		if winner == actor {
			return 2 * MateWorth
		}
		return -2 * MateWorth
	}
	switch {
	case action.Kind == rules.Reveal || action.Kind == rules.StartEvent:
		return -MateWorth
	case t.hidden():
		return hiddenMerit(t, action, next)
	default:
		p := next.position()
		return s.prover.settled(&p, actor)
	}
}

// hiddenMerit likes captures, and dislikes refusals and giving a ghost away.
func hiddenMerit(t Task, action rules.Action, next Task) int {
	if action.Kind == rules.Play && next.game.ToAct() == t.game.ToAct() {
		return -MateWorth
	}
	seat := rules.SeatOf(t.game.ToAct())
	taken := func(w Task) int { return len(w.game.SettledView(seat).Captured(t.game.ToAct())) }
	merit := 4*(taken(next)-taken(t)) - action.Reveals.Count()
	if action.Claim {
		merit--
	}
	return merit
}
