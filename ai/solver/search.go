package solver

import (
	"errant/rules"
)

// search answers questions about the tasks of one attempt, and remembers what it
// learns. There is one for the open games and one for Ghostrider.
type search interface {
	budget() *Budget
	// reached reports whether the goal has been achieved.
	reached(Task) bool
	// forced reports whether the player, who must act, can force the goal.
	forced(Task) bool
	// holds is forced for whoever must act, were the player shown the truth now.
	forcedKnowingTruth(Task) bool
	// trial returns an exact test of the player's legal actions.
	exactTest(Task) actionTest
	// trials returns tests that between them pass an action if the goal is forced.
	stagedTests(Task) []actionTest
	// counter explains the last action that failed its trial. It returns the task
	// in a placement in which it fails, and the opponent's answer if one is known.
	counterexample(Task) (Task, []rules.Action)
	// settled estimates a side's balance once the captures have been played out.
	settledBalance(Task, rules.Color) int
}

// trial reports whether the goal is forced after an action.
type actionTest func(rules.Action) bool

func (t Task) newSearch(b *Budget) search {
	if t.game.Variant().Hidden() {
		return ghostSearch{newGhostProver(b, t.goal, t.player, &t.ghostStart)}
	}
	if b.problem != t.problem {
		b.problem, b.prover = t.problem, NewProver(b, t.goal, &t.start)
		b.prover.eventAllowed = t.game.Variant() == rules.PeacefulEvent
	}
	return openSearch{b.prover}
}

// ended reports whether the game is over, and if so whether that meets the goal.
func (t Task) ended() (over, reached bool) {
	outcome := t.game.Outcome()
	if winner, decided := outcome.Winner(); decided {
		return true, winner == t.player
	}
	return outcome.Over(), outcome.Over() && t.goal.metByDraw()
}

func (g Goal) metByDraw() bool { return g == Draw || g == Survive || g == Defend }

type openSearch struct{ prover *Prover }

func (s openSearch) budget() *Budget { return s.prover.budget }

func (s openSearch) reached(t Task) bool {
	if over, reached := t.ended(); over || t.PlayerActs() {
		return reached
	}
	p := t.position()
	return t.goal == Material && s.prover.gainIsSecure(&p) || t.goal == Defend && !s.prover.opponentMates(&p)
}

func (s openSearch) forced(t Task) bool             { return s.forcedWithWidth(t, Full) }
func (s openSearch) forcedKnowingTruth(t Task) bool { return s.forcedWithWidth(t, Full) }

func (s openSearch) forcedWithWidth(t Task, width Width) bool {
	if over, reached := t.ended(); over {
		return reached
	}
	return s.prover.ForcesWithin(new(t.position()), t.turns, width)
}

func (s openSearch) exactTest(t Task) actionTest { return s.testWithWidth(t, Full) }

func (s openSearch) stagedTests(t Task) []actionTest {
	if t.turns < longProof {
		return []actionTest{s.exactTest(t)}
	}
	found := func(action rules.Action) bool {
		next, err := t.After(action)
		return err == nil && next.position() == s.prover.afterKeyMove && s.forcedKnowingTruth(next)
	}
	return []actionTest{found, s.testWithWidth(t, Forcing), s.testWithWidth(t, OneQuiet), s.exactTest(t)}
}

func (s openSearch) testWithWidth(t Task, width Width) actionTest {
	return func(action rules.Action) bool {
		next, err := t.After(action)
		return err == nil && s.forcedWithWidth(next, width)
	}
}

func (s openSearch) counterexample(t Task) (Task, []rules.Action) { return t, nil }

func (s openSearch) settledBalance(t Task, c rules.Color) int {
	return s.prover.settledBalance(new(t.View().Position()), c)
}
