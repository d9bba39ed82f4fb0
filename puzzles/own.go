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

// findingBudget bounds the search for each goal of a position, to under a second.
const findingBudget = 4_000_000

// FromMistake makes a puzzle of the position before a game's n-th action,
// counted from 0, where a better one was available. Its goal is one that the
// solver proves the better action to reach and the played one to miss, or else [Best].
func FromMistake(ctx context.Context, game *rules.Game, n int, better rules.Action) (Puzzle, error) {
	if n < 0 || n >= game.Len() {
		return Puzzle{}, fmt.Errorf("the game has no action %d", n)
	}
	before, played := game.Prefix(n), game.Entry(n).Action
	view := before.View(rules.SeatOf(before.ToAct()))
	if err := view.Check(better); err != nil {
		return Puzzle{}, err
	}
	p := ownPuzzle(before)
	p.Try = view.Notation(played, rules.EngineLetters)
	if !p.prove(ctx, before, func(task solver.Task, b *solver.Budget) bool { return task.Works(b, better) && !task.Works(b, played) }) {
		p.askForMove(before, better)
	}
	return p, ctx.Err()
}

func ownPuzzle(game *rules.Game) Puzzle {
	var pgn strings.Builder
	_ = saves.Write(&pgn, &saves.Record{Game: game}) // A Builder cannot fail.
	sum := sha256.Sum256([]byte(pgn.String()))
	return Puzzle{ID: fmt.Sprintf("own-%x", sum[:6]), Variant: game.Variant(), PGN: pgn.String()}
}

// askForMove gives the puzzle the goal [Best], with an action as its solution.
func (p *Puzzle) askForMove(position *rules.Game, action rules.Action) {
	view := position.View(rules.SeatOf(position.ToAct()))
	p.Goal = Best
	p.Turns = 1
	p.Solution = []string{view.Notation(action, rules.EngineLetters)}
}

// prove gives the puzzle the first goal that can be forced and suits it.
func (p *Puzzle) prove(ctx context.Context, game *rules.Game, suits func(solver.Task, *solver.Budget) bool) bool {
	for _, candidate := range goalsFor(game) {
		budget := solver.NewBudget(ctx, findingBudget)
		task, ok := solver.NewTask(game, solver.Goals[string(candidate.goal)], candidate.turns).Shortest(budget)
		if !ok || !suits(task, budget) {
			continue
		}
		if line := task.Line(budget); budget.Err() == nil {
			p.Goal, p.Turns, p.Solution = candidate.goal, task.Turns(), task.Write(line)
			return true
		}
	}
	return false
}

type goalWithin struct {
	goal  Goal
	turns int
}

// goalsFor lists the goals worth looking for in a position, the best first.
func goalsFor(game *rules.Game) []goalWithin {
	goals := []goalWithin{{Mate, solver.Reach(game)}}
	if slices.Contains(game.Variant().Roles(), rules.Ghost) {
		if game.View(rules.SeatOf(game.ToAct())).Threat().GhostCheck {
			return append(goals, goalWithin{Survive, 1})
		}
		return append(goals, goalWithin{Ghost, 1}, goalWithin{Material, 2})
	}
	goals = append(goals, goalWithin{Material, 3})
	if now := positionOf(game); solver.Balance(&now, now.Turn()) <= -solver.MaterialGain {
		goals = append(goals, goalWithin{Draw, 2})
	}
	return goals
}
