package solver

import (
	"slices"

	"errant/ai/endgame"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// Task is a goal that a player is trying to reach, with the game so far and the turns
// that the player has left. It is immutable: [Task.After] returns the next one.
//
// The result of a method that takes a [Budget] is meaningless if the budget runs out.
type Task struct {
	*problem
	game  *rules.Game
	turns int
}

// problem is the part of a [Task] that stays the same from action to action.
type problem struct {
	goal       Goal
	player     rules.Color
	start      board.Position // the starting position, except in Ghostrider
	ghostStart ghost.Position // the starting position in Ghostrider
	// tracker, if set, replaces the player's own deduction at the start. A game made by
	// [rules.View.Suppose] needs that, since it has no history to deduce from.
	tracker *rules.Tracker
}

// NewTask gives the side that must act a goal, to reach within a number of its own
// turns. A reveal, a block or a refused attempt uses no turn. Ghostrider does not
// support [Defend].
func NewTask(game *rules.Game, goal Goal, turns int) Task {
	t := Task{problem: &problem{goal: goal, player: game.ToAct()}, game: game.Prefix(game.Len()), turns: turns}
	if game.Variant().Hidden() {
		t.ghostStart = game.GhostState().Position
	} else {
		t.start = t.position()
	}
	return t
}

// PracticalMateLength returns the length, in turns, of the longest mate that the solver usually finds
// or rules out within seconds in a game's position.
func PracticalMateLength(game *rules.Game) int {
	const withManyActions, withOrdinaryMoves = 3, 5
	if game.Variant().Hidden() || game.Variant() == rules.PeacefulEvent || game.Peaceful() {
		return withManyActions
	}
	position := game.View(rules.Public).Position()
	if endgame.Covers(&position) {
		return endgame.LongestMate
	}
	return withOrdinaryMoves
}

// Game returns a copy of the game so far.
func (t Task) Game() *rules.Game { return t.game.Prefix(t.game.Len()) }

// Player returns the side that has the goal.
func (t Task) Player() rules.Color { return t.player }

// Turns returns how many turns the player has left.
func (t Task) Turns() int { return t.turns }

// View returns what the player knows.
func (t Task) View() *rules.View { return t.game.View(rules.SeatOf(t.player)) }

// PlayerActs reports whether the game is running and the player must act.
func (t Task) PlayerActs() bool { return t.game.ToAct() == t.player && !t.game.Outcome().Over() }

// After returns the task after an action by the side that must act. If the action is
// illegal, it returns t and an error.
func (t Task) After(action rules.Action) (Task, error) {
	next := t
	next.game = t.Game()
	if err := next.game.Apply(action); err != nil {
		return t, err
	}
	// A move uses a turn once it stands: at once, or when the opponent declines to
	// block it.
	stoodAtOnce := t.PlayerActs() && action.Kind == rules.Play && !next.game.Pending() && !next.PlayerActs()
	allowed := !t.PlayerActs() && action.Kind == rules.Allow
	if stoodAtOnce || allowed {
		next.turns--
	}
	return next, nil
}

// Reached reports whether the goal has been achieved.
func (t Task) Reached(b *Budget) bool { return t.newSearch(b).reached(t) }

// Forced reports whether the player can force the goal. It must be the player's turn to
// act.
func (t Task) Forced(b *Budget) bool { return t.newSearch(b).forced(t) }

// Works reports whether an action of the player's is legal, and still forces the goal.
func (t Task) Works(b *Budget, action rules.Action) bool {
	action, legal := t.normalized(action)
	return legal && t.newSearch(b).exactTest(t)(action)
}

// normalized returns an action in the canonical form that the game records. It reports
// false if the action is illegal.
func (t Task) normalized(action rules.Action) (rules.Action, bool) {
	next, err := t.After(action)
	if err != nil {
		return action, false
	}
	return next.game.Entry(t.game.Len()).Action, true
}

// Answers returns every action of the player's that forces the goal.
func (t Task) Answers(b *Budget) []rules.Action {
	works := t.ActionTester(b)
	return slices.DeleteFunc(slices.Clone(t.View().Actions()), func(a rules.Action) bool { return !works(a) })
}

// ActionTester returns a function that is like [Task.Works], for the actions that the player's
// view lists. Its calls share one search, so each speeds up the next.
func (t Task) ActionTester(b *Budget) func(rules.Action) bool { return t.newSearch(b).exactTest(t) }

// Shortest returns the task with the fewest turns in which the goal can be forced. It
// reports false if t's turns are not enough, or if the budget runs out.
func (t Task) Shortest(b *Budget) (Task, bool) {
	s := t.newSearch(b)
	for turns := 1; turns <= t.turns && b.Err() == nil; turns++ {
		shorter := t.withTurns(turns)
		if s.forced(shorter) {
			return shorter, b.Err() == nil
		}
	}
	return t, false
}

func (t Task) withTurns(turns int) Task {
	t.turns = turns
	return t
}

// actions lists the legal actions of the side that must act.
func (t Task) actions() []rules.Action { return t.game.View(rules.SeatOf(t.game.ToAct())).Actions() }

// position returns the current position. It must not be called in Ghostrider.
func (t Task) position() board.Position { return t.View().Position() }
