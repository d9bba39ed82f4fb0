package solver

import (
	"errant/rules"
)

// search answers questions about the tasks of one problem, and caches what it learns.
// It is implemented by openSearch for the games with nothing hidden, and by ghostSearch
// for Ghostrider.
type search interface {
	budget() *Budget
	// reached reports whether the goal has been achieved.
	reached(Task) bool
	// forced reports whether the player, who must be the one to act, can force the goal.
	forced(Task) bool
	// forcedKnowingTruth is like forced, but either side may be to act, and the player is
	// assumed to know the current true position.
	forcedKnowingTruth(Task) bool
	// exactTest returns a test that passes just those legal actions that force the goal.
	exactTest(Task) actionTest
	// stagedTests returns tests to try in order, ending with the exact one. The earlier
	// ones pass only some of the working actions: those that are quick to prove, or
	// preferable.
	stagedTests(Task) []actionTest
	// counterexample explains the last action that failed a test. It returns the task
	// with the enemy ghosts placed so that the action fails, and the opponent's reply
	// if it is known.
	counterexample(Task) (Task, []rules.Action)
	// settledBalance estimates a side's lead in material once the captures have been
	// played out.
	settledBalance(Task, rules.Color) int
}

// actionTest reports whether the goal is forced after an action of the player's.
type actionTest func(rules.Action) bool

// newSearch returns the search for the task's game. Outside Ghostrider, it reuses the
// prover that the budget has cached for the same problem.
func (t Task) newSearch(b *Budget) search {
	if t.game.Variant().Hidden() {
		return ghostSearch{prover: newGhostProver(b, t.goal, t.player, &t.ghostStart)}
	}
	if b.problem != t.problem {
		b.problem = t.problem
		b.prover = NewProver(b, t.goal, &t.start)
		b.prover.eventAllowed = t.game.Variant().Description().Event
	}
	return openSearch{prover: b.prover}
}

// ended reports whether the game is over, and if so whether that meets the goal.
func (t Task) ended() (over, reached bool) {
	outcome := t.game.Outcome()
	if winner, decided := outcome.Winner(); decided {
		return true, winner == t.player
	}
	return outcome.Over(), outcome.Over() && t.goal.metByDraw()
}

// metByDraw reports whether a drawn game meets the goal.
func (g Goal) metByDraw() bool { return g == Draw || g == Survive || g == Defend }

// openSearch implements search for the games with nothing hidden, with a [Prover].
type openSearch struct{ prover *Prover }

func (s openSearch) budget() *Budget { return s.prover.budget }

func (s openSearch) reached(t Task) bool {
	if over, reached := t.ended(); over || t.PlayerActs() {
		return reached
	}
	// These two goals are judged after the player's turn, with the opponent to move.
	p := t.position()
	switch t.goal {
	case Material:
		return s.prover.gainIsSecure(&p)
	case Defend:
		return !s.prover.opponentMates(&p)
	default:
		return false
	}
}

func (s openSearch) forced(t Task) bool             { return s.forcedWithWidth(t, Full) }
func (s openSearch) forcedKnowingTruth(t Task) bool { return s.forcedWithWidth(t, Full) }

// forcedWithWidth reports whether the goal can be forced with only the turns that a
// width allows.
func (s openSearch) forcedWithWidth(t Task, width Width) bool {
	if over, reached := t.ended(); over {
		return reached
	}
	return s.prover.ForcesWithin(new(t.position()), t.turns, width)
}

func (s openSearch) exactTest(t Task) actionTest { return s.testWithWidth(t, Full) }

// stagedTests begins, for a long proof, with the key move that the prover last found,
// and then widens the search.
func (s openSearch) stagedTests(t Task) []actionTest {
	if t.turns < longProof {
		return []actionTest{s.exactTest(t)}
	}
	isKnownKeyMove := func(action rules.Action) bool {
		next, err := t.After(action)
		return err == nil && next.position() == s.prover.afterKeyMove && s.forcedKnowingTruth(next)
	}
	return []actionTest{isKnownKeyMove, s.testWithWidth(t, Forcing), s.testWithWidth(t, OneQuiet), s.exactTest(t)}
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
