package solver

import (
	"errant/rules"
)

// search answers questions about the tasks of one attempt, and remembers what it
// learns. There is one for the open games and one for Ghostrider.
type search interface {
	spending() *Budget
	// reached reports whether the goal has been achieved.
	reached(Task) bool
	// forced reports whether the player, who must act, can force the goal.
	forced(Task) bool
	// holds is forced for whoever must act, were the player shown the truth now.
	holds(Task) bool
	// trial returns an exact test of the player's legal actions.
	trial(Task) trial
	// trials returns tests that between them pass an action if the goal is forced.
	trials(Task) []trial
	// counter explains the last action that failed its trial. It returns the task
	// in a placement in which it fails, and the opponent's answer if one is known.
	counter(Task) (Task, []rules.Action)
	// settled estimates a side's balance once the captures have been played out.
	settled(Task, rules.Color) int
}

// trial reports whether the goal is forced after an action.
type trial func(rules.Action) bool

func (t Task) newSearch(b *Budget) search {
	if t.game.Variant().Hidden() {
		return hiddenSearch{newGhostProver(b, t.goal, t.player, &t.hidden)}
	}
	if b.terms != t.terms {
		b.terms, b.prover = t.terms, NewProver(b, t.goal, &t.start)
		b.prover.event = t.game.Variant() == rules.PeacefulEvent
	}
	return openSearch{b.prover}
}

// ended reports whether the game is over, and if so whether that meets the goal.
func (t Task) ended() (over, reached bool) {
	outcome := t.game.Outcome()
	if winner, decided := outcome.Winner(); decided {
		return true, winner == t.player
	}
	return outcome.Over(), outcome.Over() && t.goal.drawWillDo()
}

func (g Goal) drawWillDo() bool { return g == Draw || g == Survive || g == Defend }

type openSearch struct{ prover *Prover }

func (s openSearch) spending() *Budget { return s.prover.budget }

func (s openSearch) reached(t Task) bool {
	if over, reached := t.ended(); over || t.PlayerActs() {
		return reached
	}
	p := t.position()
	return t.goal == Material && s.prover.secured(&p) || t.goal == Defend && !s.prover.mated(&p)
}

func (s openSearch) forced(t Task) bool { return s.within(t, Full) }
func (s openSearch) holds(t Task) bool  { return s.within(t, Full) }

func (s openSearch) within(t Task, width Width) bool {
	if over, reached := t.ended(); over {
		return reached
	}
	return s.prover.ForcesWithin(new(t.position()), t.turns, width)
}

func (s openSearch) trial(t Task) trial { return s.narrowTrial(t, Full) }

func (s openSearch) trials(t Task) []trial {
	if t.turns < longProof {
		return []trial{s.trial(t)}
	}
	found := func(action rules.Action) bool {
		next, err := t.After(action)
		return err == nil && next.position() == s.prover.keyed && s.holds(next)
	}
	return []trial{found, s.narrowTrial(t, Forcing), s.narrowTrial(t, OneQuiet), s.trial(t)}
}

func (s openSearch) narrowTrial(t Task, width Width) trial {
	return func(action rules.Action) bool {
		next, err := t.After(action)
		return err == nil && s.within(next, width)
	}
}

func (s openSearch) counter(t Task) (Task, []rules.Action) { return t, nil }

func (s openSearch) settled(t Task, c rules.Color) int {
	return s.prover.settled(new(t.View().Position()), c)
}
