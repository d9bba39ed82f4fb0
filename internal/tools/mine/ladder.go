package main

import (
	"context"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
)

const (
	// triesEach is how often an opponent tries a puzzle, each time with other oversights.
	triesEach = 3
	// topLevelNodes replaces the top level's time for a move, so that its results repeat.
	topLevelNodes = 160_000
)

// A ladder is all the rated opponents, the weakest first.
type ladder struct {
	rungs []rung
	judge engine.Engine
}

// A rung is one opponent, with a player for each of its tries.
type rung struct {
	opponent ai.Opponent
	players  []*ai.Player
}

// A result is an opponent's rating, and whether it solved a puzzle.
type result struct {
	rating float64
	solved bool
}

func newLadder() *ladder {
	l := &ladder{}
	for i, opponent := range ai.Opponents() {
		r := rung{opponent: opponent}
		options := ai.Options{Opponent: opponent}
		tries := triesEach
		if opponent.Level() == ai.MaxLevel {
			options.Nodes = topLevelNodes
			tries = 1 // It makes no errors, so every try would be the same.
		}
		for try := range tries {
			options.Seed = uint64(1 + i*triesEach + try)
			r.players = append(r.players, ai.New(options))
		}
		l.rungs = append(l.rungs, r)
	}
	return l
}

// climb has the opponents try a puzzle, the weakest first. It stops when two in a row
// have never missed: the stronger ones cost far more, and would hardly move the rating.
func (l *ladder) climb(p *proof) []result {
	const enough = 2
	var results []result
	exam := newExam(p, &l.judge)
	flawless := 0
	for _, r := range l.rungs {
		rating, _ := r.opponent.Rating(p.view.Variant())
		flawless++
		for _, player := range r.players {
			v := exam.try(player)
			if v != asGood {
				results = append(results, result{rating: float64(rating), solved: v == solved})
			}
			if v == missed {
				flawless = 0
			}
		}
		if flawless == enough {
			break
		}
	}
	return results
}

// A verdict is how a try at a puzzle went.
type verdict uint8

const (
	missed verdict = iota
	solved
	// asGood is a turn that misses the goal but does as well in the game. The opponents
	// are not told the goal, so that says nothing of the puzzle's difficulty.
	asGood
)

// An exam sets one puzzle to several players, and caches the verdicts on their answers.
type exam struct {
	*proof
	judge    *engine.Engine
	budget   *solver.Budget
	verdicts map[answer]verdict
	// solvedScore is a search's score at the end of the solution, or nil until it is needed.
	solvedScore *ai.Score
}

// An answer is an action, played in place of the solution's action with that index.
type answer struct {
	index  int
	action rules.Action
}

func newExam(p *proof, judge *engine.Engine) *exam {
	return &exam{proof: p, judge: judge, budget: newBudget(0), verdicts: map[answer]verdict{}}
}

// try has a player choose each of its side's actions in the solution. It has solved the
// puzzle if all are right, or one is right in another way.
func (e *exam) try(player *ai.Player) verdict {
	for i, expected := range e.line {
		if !e.tasks[i].PlayerActs() {
			continue
		}
		action, v := e.tryAction(player, i)
		if v != solved || action.Move != expected.Move {
			return v
		}
	}
	return solved
}

// tryAction has a player choose in place of the solution's i-th action. After a harmless
// reveal or refusal it chooses again.
func (e *exam) tryAction(player *ai.Player, i int) (rules.Action, verdict) {
	task := e.tasks[i]
	for first := true; ; first = false {
		action, err := player.Choose(context.Background(), task.View(), search.Clock{})
		if err != nil {
			return action, missed
		}
		if action == e.line[i] {
			return action, solved
		}
		key := answer{index: i, action: action}
		v, known := e.verdicts[key]
		if !known || !first {
			v = e.judgeAction(task, action)
		}
		if first {
			e.verdicts[key] = v
		}
		next, err := task.After(action)
		if v != solved || err != nil || !next.PlayerActs() || action.Kind == rules.Allow {
			return action, v
		}
		task = next
	}
}

func (e *exam) judgeAction(task solver.Task, action rules.Action) verdict {
	switch {
	case task.Works(e.budget, action):
		return solved
	case (e.goal == puzzles.Material || e.goal == puzzles.Ghost) && e.scoresAsWell(task, action):
		return asGood
	default:
		return missed
	}
}

// scoresAsWell reports whether a search thinks as much of an action as of the solution.
func (e *exam) scoresAsWell(task solver.Task, action rules.Action) bool {
	const margin = 50
	next, err := task.After(action)
	if err != nil {
		return false
	}
	if e.solvedScore == nil {
		score, ok := scoreOf(e.judge, e.end())
		if !ok {
			return false
		}
		e.solvedScore = &score
	}
	score, ok := scoreOf(e.judge, next)
	return ok && score >= *e.solvedScore-margin
}

// scoreOf returns a small search's score of a task's true position, for its player. A
// pending move is taken to be allowed.
func scoreOf(e *engine.Engine, task solver.Task) (ai.Score, bool) {
	game := task.Game()
	if game.Pending() {
		_ = game.Apply(rules.Action{Kind: rules.Allow}) // A pending move can always be allowed.
	}
	position, ok := convert.TruePosition(game)
	if !ok {
		return 0, false
	}
	return bestLine(e, position, search.Limits{Nodes: opinionNodes}).Score.For(task.Player()), true
}
