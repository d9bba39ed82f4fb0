package solver

import (
	"hash/maphash"
	"slices"

	"errant/rules"
)

// refereeCost is about how many of a [Prover]'s positions one action of a real
// game costs.
const refereeCost = 50

// search proves a goal over worlds: the games that the player cannot tell apart.
// The player must choose one action for all of them, and then hears something
// that may tell them apart. The opponent is taken to see everything, so a proof
// holds however lucky the opponent's guesses are. An open game is one world,
// and goes straight to the prover.
type search struct {
	budget *Budget
	prover *Prover
	seed   maphash.Seed
	// killers are the actions that last settled a position, by side and turns left.
	killers map[killerKey]rules.Action
}

type killerKey struct {
	side  rules.Color
	turns int
}

func (t Task) newSearch(b *Budget) *search {
	s := &search{budget: b, seed: maphash.MakeSeed(), killers: map[killerKey]rules.Action{}}
	if !t.hidden() {
		s.prover = NewProver(b, t.goal, &t.start)
		s.prover.event = t.game.Variant() == rules.PeacefulEvent
	}
	return s
}

// worlds returns a world for each possible placement, the true one first.
func (s *search) worlds(t Task) []Task {
	view := t.View()
	tracker := view.Tracker()
	if tracker == nil || !t.PlayerActs() {
		return []Task{t}
	}
	if tracker.Count() == 0 {
		s.budget.err = ErrTooHard // There are too many to list.
	}
	worlds := []Task{t}
	truth := t.enemyGhosts()
	for _, placement := range tracker.Placements() {
		if !s.budget.spend(refereeCost) {
			break
		}
		// A move on offer rules out the placements in which it could not be made.
		game, err := view.Suppose(placement)
		if err != nil || game.Pending() != t.game.Pending() {
			continue
		}
		if world := (Task{t.terms, game, t.turns}); placement == truth {
			worlds[0] = world
		} else {
			worlds = append(worlds, world)
		}
	}
	return worlds
}

// reached reports whether a world has the goal achieved.
func (s *search) reached(w Task) bool {
	outcome := w.game.Outcome()
	if winner, decided := outcome.Winner(); decided {
		return winner == w.player
	}
	switch w.goal {
	case Draw:
		return outcome.Over()
	case Material:
		if outcome.Over() || w.PlayerActs() || w.hidden() {
			return false
		}
		p := w.position()
		return s.prover.secured(&p)
	case Ghost:
		return w.enemyGhosts().Count() < w.ghosts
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
	case t.goal == Mate && t.hidden():
		// Blocks may yet take away every answer, but only to a check.
		threat := t.game.View(rules.SeatOf(t.player.Other())).Threat()
		return !threat.Check && !threat.GhostCheck
	default:
		return false
	}
}

// forced reports whether one action works in all the worlds.
func (s *search) forced(worlds []Task) bool {
	first := worlds[0]
	if !first.hidden() {
		_, fails := s.openCounter(first)
		return !fails
	}
	_, ok := s.winner(worlds, s.candidates(first))
	return ok
}

// winner returns the first of the actions that works in all the worlds.
func (s *search) winner(worlds []Task, actions []rules.Action) (rules.Action, bool) {
	futile := 0
	for _, action := range actions {
		next, refused := s.applyToAll(worlds, action)
		if refused {
			futile++
			continue
		}
		if _, fails := s.counterAfter(next); !fails {
			s.killers[killerKey{worlds[0].player, worlds[0].turns}] = action
			return action, true
		}
	}
	// An attempt that is sure to be refused is worth making only to open others.
	if futile > 0 && futile == len(actions) {
		_, fails := s.counter(worlds, actions[0])
		return actions[0], !fails
	}
	return rules.Action{}, false
}

// candidates lists the actions worth trying, the likeliest first. The player's
// reveal before a move does nothing that one with the move cannot, but for
// shielding the king as it castles.
func (s *search) candidates(w Task) []rules.Action {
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
func (s *search) applyToAll(worlds []Task, action rules.Action) (next []Task, refused bool) {
	refused = action.Kind == rules.Play
	for _, w := range worlds {
		after, err := w.After(action)
		if err != nil || !s.budget.spend(refereeCost) {
			return []Task{w.within(0)}, false
		}
		if after.hopeless() && !s.reached(after) {
			return []Task{after}, false
		}
		refused = refused && after.PlayerActs()
		next = append(next, after)
	}
	return next, refused
}

// counter looks for a world in which the player's action fails, and returns it
// with the opponent's actions that make it fail, as far as they are known.
func (s *search) counter(worlds []Task, action rules.Action) (Task, bool) {
	next, _ := s.applyToAll(worlds, action)
	return s.counterAfter(next)
}

func (s *search) openCounter(w Task) (Task, bool) {
	if w.game.Outcome().Over() {
		return w, !s.reached(w)
	}
	p := w.position()
	return w, !s.prover.Forces(&p, w.turns)
}

// counterAfter is counter once the action has been taken.
func (s *search) counterAfter(worlds []Task) (Task, bool) {
	if !worlds[0].hidden() {
		return s.openCounter(worlds[0])
	}
	heard := hearing{groups: map[uint64]int{}}
	for i, w := range worlds {
		// What fails in one known world fails sooner than in a group of them.
		if counter, fails := s.replies(w, &heard, i == 0 && !w.PlayerActs()); fails {
			return counter, true
		}
	}
	for _, group := range slices.Backward(heard.all) {
		if (len(group.worlds) > 1 || !group.proved) && !s.forced(group.worlds) {
			return group.worlds[0], true
		}
	}
	return Task{}, false
}

// replies plays out all that the opponent can do in a world, and files the
// worlds where the player must act again. With probe it tries each alone first.
func (s *search) replies(w Task, heard *hearing, probe bool) (counter Task, fails bool) {
	switch {
	case s.reached(w):
		return w, false
	case w.hopeless() || !s.budget.spend(refereeCost):
		return w, true
	case w.PlayerActs():
		heard.file(s.news(w), w, probe)
		return w, probe && !s.forced([]Task{w})
	}
	for _, action := range s.candidates(w) {
		next, stands := w.reply(action)
		if !s.budget.spend(refereeCost) {
			return w, true
		}
		if !stands {
			continue
		}
		if counter, fails := s.replies(next, heard, probe); fails {
			s.killers[killerKey{w.player.Other(), w.turns}] = action
			return counter, true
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

// news is a digest of all that the player has heard in a world.
func (s *search) news(w Task) uint64 {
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

// hearing sorts worlds by what the player has heard in them.
type hearing struct {
	groups map[uint64]int // indexes into all
	all    []group
}

type group struct {
	worlds []Task
	proved bool // for the first world alone
}

func (h *hearing) file(news uint64, w Task, proved bool) {
	if i, ok := h.groups[news]; ok {
		h.all[i].worlds = append(h.all[i].worlds, w)
		return
	}
	h.groups[news] = len(h.all)
	h.all = append(h.all, group{[]Task{w}, proved})
}
