package solver

import (
	"slices"

	"errant/ai/endgame"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// Task is a point in one attempt at a goal: a game, and the turns that the
// player has left. It never changes.
//
// A method that takes a [Budget] gives a meaningless result if that runs out.
type Task struct {
	*problem
	game  *rules.Game
	turns int
}

// terms is what stays the same through an attempt.
type problem struct {
	goal       Goal
	player     rules.Color
	start      board.Position // of an open game
	ghostStart ghost.Position // the start of a Ghostrider game
	// tracker, if set, is what the player knows at the start, in a supposed game that does not say.
	tracker *rules.Tracker
}

// NewTask sets whoever must act in the game a goal, to reach within so many
// turns of their own. A reveal, a block or a refused attempt uses no turn.
// Defend is a goal of the open games only.
func NewTask(game *rules.Game, goal Goal, turns int) Task {
	t := Task{&problem{goal: goal, player: game.ToAct()}, game.Prefix(game.Len()), turns}
	if game.Variant().Hidden() {
		t.ghostStart = game.GhostState().Position
	} else {
		t.start = t.position()
	}
	return t
}

// Reach returns the longest mate that is usually found or ruled out in seconds.
func Reach(game *rules.Game) int {
	switch start := NewTask(game, Mate, 0).start; {
	case game.Variant().Hidden() || game.Variant() == rules.PeacefulEvent || game.Peaceful():
		return 3
	case endgame.Covers(&start):
		return endgame.LongestMate
	default:
		return 5
	}
}

// Game returns a copy of the game as it stands.
func (t Task) Game() *rules.Game { return t.game.Prefix(t.game.Len()) }

// Player returns who has the goal.
func (t Task) Player() rules.Color { return t.player }

// Turns returns how many turns the player has left.
func (t Task) Turns() int { return t.turns }

// View returns what the player knows.
func (t Task) View() *rules.View { return t.game.View(rules.SeatOf(t.player)) }

// PlayerActs reports whether the game waits for the player.
func (t Task) PlayerActs() bool { return t.game.ToAct() == t.player && !t.game.Outcome().Over() }

// After returns the task once whoever must act has taken an action.
func (t Task) After(action rules.Action) (Task, error) {
	next := Task{t.problem, t.Game(), t.turns}
	if err := next.game.Apply(action); err != nil {
		return t, err
	}
	moved := t.PlayerActs() && action.Kind == rules.Play && !next.game.Pending() && !next.PlayerActs()
	if moved || !t.PlayerActs() && action.Kind == rules.Allow {
		next.turns--
	}
	return next, nil
}

// Reached reports whether the goal has been achieved.
func (t Task) Reached(b *Budget) bool { return t.newSearch(b).reached(t) }

// Forced reports whether the player, who must be the one to act, can force the goal.
func (t Task) Forced(b *Budget) bool { return t.newSearch(b).forced(t) }

// Works reports whether the goal is still forced after an action of the player's.
func (t Task) Works(b *Budget, action rules.Action) bool {
	action, legal := t.normalized(action)
	return legal && t.newSearch(b).exactTest(t)(action)
}

// vetted returns an action as the referee takes it, if it is legal.
func (t Task) normalized(action rules.Action) (rules.Action, bool) {
	next, err := t.After(action)
	if err != nil {
		return action, false
	}
	return next.game.Entry(t.game.Len()).Action, true
}

// Answers returns every action of the player's that works.
func (t Task) Answers(b *Budget) []rules.Action {
	works := t.Trial(b)
	return slices.DeleteFunc(slices.Clone(t.View().Actions()), func(a rules.Action) bool { return !works(a) })
}

// Trial returns [Task.Works] for any of the actions that the player's view lists.
// What it learns from one speeds up the next.
func (t Task) Trial(b *Budget) func(rules.Action) bool { return t.newSearch(b).exactTest(t) }

// Shortest returns the task with the fewest turns in which its goal is forced.
// It reports false if the turns that it has are too few.
func (t Task) Shortest(b *Budget) (Task, bool) {
	s := t.newSearch(b)
	for turns := 1; turns <= t.turns && b.Err() == nil; turns++ {
		if shorter := t.withTurns(turns); s.forced(shorter) {
			return shorter, b.Err() == nil
		}
	}
	return t, false
}

func (t Task) withTurns(turns int) Task { return Task{t.problem, t.game, turns} }

// actions lists what whoever must act may do.
func (t Task) actions() []rules.Action { return t.game.View(rules.SeatOf(t.game.ToAct())).Actions() }

// position returns an open game's position.
func (t Task) position() board.Position { return t.View().Position() }
