package solver

import (
	"errant/internal/game/board"
	"errant/internal/proof/convert"
	"errant/internal/proof/endgame"
	"errant/rules"
)

// Task is a point in one attempt at a goal: a game, and the turns that the
// player has left. It never changes.
//
// A method that takes a [Budget] gives a meaningless result if that runs out.
type Task struct {
	*terms
	game  *rules.Game
	turns int
}

// terms is what stays the same through an attempt.
type terms struct {
	goal   Goal
	player rules.Color
	start  board.Position // of an open game
	ghosts int            // how many the enemy had at the start
}

// NewTask sets whoever must act in the game a goal, to reach within so many
// turns of their own. A reveal, a block or a refused attempt uses no turn.
// Material is a goal of the open games only.
func NewTask(game *rules.Game, goal Goal, turns int) Task {
	t := Task{&terms{goal: goal, player: game.ToAct()}, game.Prefix(game.Len()), turns}
	if t.hidden() {
		t.ghosts = t.enemyGhosts().Count()
	} else {
		t.start = t.position()
	}
	return t
}

// Reach returns the longest mate that is usually found or ruled out in seconds.
func Reach(game *rules.Game) int {
	switch start := NewTask(game, Mate, 0).start; {
	case game.Variant().Hidden():
		return 2
	case game.Variant() == rules.PeacefulEvent || game.Peaceful():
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
	next := Task{t.terms, t.Game(), t.turns}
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
func (t Task) Forced(b *Budget) bool {
	s := t.newSearch(b)
	return s.forced(s.worlds(t))
}

// Works reports whether the goal is still forced after an action of the player's.
func (t Task) Works(b *Budget, action rules.Action) bool {
	s := t.newSearch(b)
	_, fails := s.counter(s.worlds(t), action)
	return !fails
}

// Answers returns every action of the player's that works.
func (t Task) Answers(b *Budget) []rules.Action {
	var answers []rules.Action
	s := t.newSearch(b)
	worlds := s.worlds(t)
	for _, action := range t.View().Actions() {
		if _, fails := s.counter(worlds, action); !fails {
			answers = append(answers, action)
		}
	}
	return answers
}

// Shortest returns the task with the fewest turns in which its goal is forced.
// It reports false if the turns that it has are too few.
func (t Task) Shortest(b *Budget) (Task, bool) {
	s := t.newSearch(b)
	for turns := 1; turns <= t.turns && b.Err() == nil; turns++ {
		if shorter := t.within(turns); s.forced(s.worlds(shorter)) {
			return shorter, b.Err() == nil
		}
	}
	return t, false
}

func (t Task) within(turns int) Task { return Task{t.terms, t.game, turns} }

func (t Task) hidden() bool { return t.game.Variant().Hidden() }

func (t Task) enemyGhosts() rules.Squares { return t.game.Truth().Ghosts[t.player.Other()] }

// actions lists what whoever must act may do.
func (t Task) actions() []rules.Action { return t.game.View(rules.SeatOf(t.game.ToAct())).Actions() }

// position returns an open game's position.
func (t Task) position() board.Position { return convert.Position(t.View()) }
