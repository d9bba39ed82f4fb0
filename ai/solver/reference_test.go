package solver

import (
	"hash/maphash"
	"slices"

	"errant/rules"
)

// reference proves a Ghostrider goal with package rules alone, over worlds: the games
// that the player cannot tell apart. It tries every action of both sides.
type reference struct {
	seed maphash.Seed
	// killers are the actions that last decided a position, by side and turns left.
	killers map[killerKey]rules.Action
}

type killerKey struct {
	side  rules.Color
	turns int
}

func newReference() *reference {
	return &reference{seed: maphash.MakeSeed(), killers: map[killerKey]rules.Action{}}
}

func (t Task) enemyGhosts() rules.Squares { return t.game.Truth().Ghosts[t.player.Other()] }

// worlds returns a world for each possible placement, the true one first.
func (s *reference) worlds(t Task) []Task {
	view := t.View()
	tracker := view.Tracker()
	if tracker == nil || !t.PlayerActs() {
		return []Task{t}
	}
	worlds := []Task{t}
	truth := t.enemyGhosts()
	for _, placement := range tracker.Placements() {
		// A pending move rules out the placements in which it could not be made.
		game, err := view.Suppose(placement)
		if err != nil || game.Pending() != t.game.Pending() {
			continue
		}
		if world := (Task{t.problem, game, t.turns}); placement == truth {
			worlds[0] = world
		} else {
			worlds = append(worlds, world)
		}
	}
	return worlds
}

// reached reports whether a world has the goal achieved.
func (s *reference) reached(w Task) bool {
	outcome := w.game.Outcome()
	if winner, decided := outcome.Winner(); decided {
		return winner == w.player
	}
	switch w.goal {
	case Draw:
		return outcome.Over()
	case Ghost:
		return w.enemyGhosts().Count() < w.ghostStart.Ghosts(w.player.Other()).Count()
	case Survive:
		return outcome.Over() || w.turns == 0
	default:
		return false
	}
}

// hopeless reports whether a world that has not reached the goal never will.
func (t Task) hopeless() bool {
	switch {
	case t.game.Outcome().Over():
		return true
	case t.turns > 0 || t.game.Pending():
		return false
	case t.PlayerActs() || t.goal == Ghost:
		return true
	case t.goal == Mate:
		// Blocks may yet take away every answer, but only to a check.
		threat := t.game.View(rules.SeatOf(t.player.Other())).Threat()
		return !threat.Check && !threat.GhostCheck
	default:
		return false
	}
}

// forced reports whether one action works in all the worlds.
func (s *reference) forced(worlds []Task) bool {
	_, ok := s.firstWorking(worlds, s.candidates(worlds[0]))
	return ok
}

// firstWorking returns the first of the actions that works in all the worlds.
func (s *reference) firstWorking(worlds []Task, actions []rules.Action) (rules.Action, bool) {
	futile := 0
	for _, action := range actions {
		next, refused := s.applyToAll(worlds, action)
		if refused {
			futile++
			continue
		}
		if _, fails := s.counterexampleAfter(next); !fails {
			s.killers[killerKey{worlds[0].player, worlds[0].turns}] = action
			return action, true
		}
	}
	// An attempt that is sure to be refused is worth making only to lift a restriction.
	if futile > 0 && futile == len(actions) {
		_, fails := s.counterexample(worlds, actions[0])
		return actions[0], !fails
	}
	return rules.Action{}, false
}

// candidates lists the actions worth trying, the likeliest first. The player's
// reveal before a move does nothing that one with the move cannot, but for
// shielding the king as it castles.
func (s *reference) candidates(w Task) []rules.Action {
	actions := w.actions()
	if w.PlayerActs() && w.View().Setup().Castling&homeRank(w.player) == 0 {
		actions = slices.DeleteFunc(actions, func(a rules.Action) bool { return a.Kind == rules.Reveal })
	}
	if i := slices.Index(actions, s.killers[killerKey{w.game.ToAct(), w.turns}]); i > 0 {
		actions[0], actions[i] = actions[i], actions[0]
	}
	return actions
}

func homeRank(c rules.Color) rules.Squares { return 0xff << (56 * c) }

// applyToAll takes an action in the worlds, and reports whether all refused it.
// It stops at a world that the action has lost, and returns that one alone.
func (s *reference) applyToAll(worlds []Task, action rules.Action) (next []Task, refused bool) {
	refused = action.Kind == rules.Play
	for _, w := range worlds {
		after, err := w.After(action)
		if err != nil {
			return []Task{w.withTurns(0)}, false
		}
		if after.hopeless() && !s.reached(after) {
			return []Task{after}, false
		}
		refused = refused && after.PlayerActs()
		next = append(next, after)
	}
	return next, refused
}

// counterexample looks for a world in which the player's action fails, and returns it
// with the opponent's actions that make it fail, as far as they are known.
func (s *reference) counterexample(worlds []Task, action rules.Action) (Task, bool) {
	next, _ := s.applyToAll(worlds, action)
	return s.counterexampleAfter(next)
}

// counterexampleAfter is counterexample once the action has been taken.
func (s *reference) counterexampleAfter(worlds []Task) (Task, bool) {
	heard := observedGroups{groups: map[uint64]int{}}
	for i, w := range worlds {
		// What fails in one known world fails sooner than in a group of them.
		if counterexample, fails := s.replies(w, &heard, i == 0 && !w.PlayerActs()); fails {
			return counterexample, true
		}
	}
	for _, group := range slices.Backward(heard.all) {
		if (len(group.worlds) > 1 || !group.proved) && !s.forced(group.worlds) {
			return group.worlds[0], true
		}
	}
	return Task{}, false
}

// replies plays out all that the opponent can do in a world, and groups the
// worlds where the player must act again. With testAlone it tries each alone first.
func (s *reference) replies(w Task, heard *observedGroups, testAlone bool) (counterexample Task, fails bool) {
	switch {
	case s.reached(w):
		return w, false
	case w.hopeless():
		return w, true
	case w.PlayerActs():
		heard.add(s.observationHash(w), w, testAlone)
		return w, testAlone && !s.forced([]Task{w})
	}
	for _, action := range s.candidates(w) {
		next, stands := w.reply(action)
		if !stands {
			continue
		}
		if counterexample, fails := s.replies(next, heard, testAlone); fails {
			s.killers[killerKey{w.player.Other(), w.turns}] = action
			return counterexample, true
		}
	}
	return w, false
}

// reply takes an action of the opponent's, and reports false if it is refused.
// An opponent who sees everything has no use for a refusal.
func (t Task) reply(action rules.Action) (Task, bool) {
	next, err := t.After(action)
	refused := action.Kind == rules.Play && !next.PlayerActs() && !next.game.Outcome().Over()
	return next, err == nil && !refused
}

// observationHash is a digest of all that the player has heard in a world.
func (s *reference) observationHash(w Task) uint64 {
	var digest maphash.Hash
	digest.SetSeed(s.seed)
	view := w.View()
	offer, _ := view.Offer()
	maphash.WriteComparable(&digest, offer)
	for ; view.Earlier() != nil; view = view.Earlier() {
		announcement, _ := view.Last()
		maphash.WriteComparable(&digest, announcement)
	}
	return digest.Sum64()
}

// observedGroups sorts worlds by what the player has heard in them.
type observedGroups struct {
	groups map[uint64]int // indexes into all
	all    []pile
}

type pile struct {
	worlds []Task
	proved bool // for the first world alone
}

func (h *observedGroups) add(key uint64, w Task, proved bool) {
	if i, ok := h.groups[key]; ok {
		h.all[i].worlds = append(h.all[i].worlds, w)
		return
	}
	h.groups[key] = len(h.all)
	h.all = append(h.all, pile{[]Task{w}, proved})
}
