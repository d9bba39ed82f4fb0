package puzzles

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"errant/ai/solver"
	"errant/rules"
	"errant/saves"
)

// This file finds a goal for a position that comes without one.

// goalBudget limits the search for each goal of a position, to under a second.
const goalBudget = 4_000_000

// FromMistake makes a puzzle of the position before a game's n-th action,
// counted from 0, where a better one was available. Its goal is one that the
// solver proves the better action to reach and the played one to miss, or else [Best].
func FromMistake(ctx context.Context, game *rules.Game, n int, better rules.Action) (Puzzle, error) {
	if n < 0 || n >= game.Len() {
		return Puzzle{}, fmt.Errorf("the game has no action %d", n)
	}
	before := game.Prefix(n)
	played := game.Entry(n).Action
	view := viewToAct(before)
	if err := view.Check(better); err != nil {
		return Puzzle{}, err
	}
	p := ownPuzzle(before)
	p.Try = view.Notation(played, rules.EngineLetters)
	onlyBetterWorks := func(task solver.Task, b *solver.Budget) bool { return task.Works(b, better) && !task.Works(b, played) }
	proved := p.prove(ctx, before, onlyBetterWorks)
	if !proved {
		p.askForMove(before, better)
	}
	return p, ctx.Err()
}

// ownPuzzle returns a puzzle with no goal yet, whose ID is a digest of the game.
func ownPuzzle(game *rules.Game) Puzzle {
	var pgn strings.Builder
	_ = saves.Write(&pgn, &saves.Record{Game: game}) // A Builder cannot fail.
	sum := sha256.Sum256([]byte(pgn.String()))
	return Puzzle{ID: fmt.Sprintf("own-%x", sum[:6]), Variant: game.Variant(), PGN: pgn.String()}
}

// askForMove gives the puzzle the goal [Best], with an action as its solution.
func (p *Puzzle) askForMove(position *rules.Game, action rules.Action) {
	view := viewToAct(position)
	p.Goal = Best
	p.Turns = 1
	p.Solution = []string{view.Notation(action, rules.EngineLetters)}
}

// prove gives the puzzle the first goal that can be forced in a game and that accept
// agrees to, and reports whether there is one.
func (p *Puzzle) prove(ctx context.Context, game *rules.Game, accept func(solver.Task, *solver.Budget) bool) bool {
	for _, candidate := range goalsFor(game) {
		budget := solver.NewBudget(ctx, goalBudget)
		task, ok := solver.NewTask(game, solver.Goals[string(candidate.goal)], candidate.turns).Shortest(budget)
		if !ok || !accept(task, budget) {
			continue
		}
		if line := task.Line(budget); budget.Err() == nil {
			p.Goal = candidate.goal
			p.Turns = task.Turns()
			p.Solution = task.Write(line)
			return true
		}
	}
	return false
}

type goalAndTurns struct {
	goal  Goal
	turns int
}

// goalsFor lists the goals worth looking for in a position, the best first.
func goalsFor(game *rules.Game) []goalAndTurns {
	goals := []goalAndTurns{{goal: Mate, turns: solver.PracticalMateLength(game)}}
	if slices.Contains(game.Variant().Roles(), rules.Ghost) {
		if viewToAct(game).Threat().GhostCheck {
			return append(goals, goalAndTurns{goal: Survive, turns: 1})
		}
		return append(goals, goalAndTurns{goal: Ghost, turns: 1}, goalAndTurns{goal: Material, turns: 2})
	}
	goals = append(goals, goalAndTurns{goal: Material, turns: 3})
	if now := positionOf(game); solver.Balance(&now, now.Turn()) <= -solver.MaterialGain {
		goals = append(goals, goalAndTurns{goal: Draw, turns: 2})
	}
	return goals
}
