package puzzles

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"errant/ai"
	"errant/ai/solver"
	"errant/rules"
	"errant/saves"
)

// findingBudget bounds the search for each goal of a position, to under a second.
const findingBudget = 4_000_000

// Read makes a puzzle of each record in a PGN file. Variant, if not nil, is the
// game that they are of, whatever they say. The puzzles have no goal until they start.
//
// If a record has a FEN and its first move achieves a goal, that position is
// the puzzle. Otherwise it is the last one in which the game is not over.
//
// A bad record does not stop the others: their puzzles come with an error that
// joins one for each.
func Read(r io.Reader, variant *rules.Variant) ([]Puzzle, error) {
	return FromRecords(saves.Read(r, saves.ReadOptions{Variant: variant}))
}

// FromRecords is [Read] for the records that [saves.Read] gives.
func FromRecords(records iter.Seq2[*saves.Record, error]) ([]Puzzle, error) {
	var puzzles []Puzzle
	var bad []error
	for record, err := range records {
		switch {
		case err != nil:
			bad = append(bad, err)
		case record.Game.Prefix(0).Outcome().Over():
			bad = append(bad, fmt.Errorf("position %d: the game is already over", len(puzzles)+len(bad)+1))
		default:
			puzzles = append(puzzles, ownPuzzle(record.Game.Prefix(record.Game.Len())))
		}
	}
	return puzzles, errors.Join(bad...)
}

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
		p.Goal, p.Turns, p.Solution = Best, 1, []string{view.Notation(better, rules.EngineLetters)}
	}
	return p, ctx.Err()
}

func ownPuzzle(game *rules.Game) Puzzle {
	var pgn strings.Builder
	_ = saves.Write(&pgn, &saves.Record{Game: game}) // A Builder cannot fail.
	sum := sha256.Sum256([]byte(pgn.String()))
	return Puzzle{ID: fmt.Sprintf("own-%x", sum[:6]), Variant: game.Variant(), PGN: pgn.String()}
}

// findGoal gives the puzzle a goal, and returns the game up to its position.
func (p *Puzzle) findGoal(ctx context.Context, game *rules.Game) (*rules.Game, error) {
	if game.Len() > 0 && game.Start() != game.Variant().Start() {
		start, first := game.Prefix(0), game.Entry(0).Action
		if p.prove(ctx, start, func(task solver.Task, b *solver.Budget) bool { return task.Works(b, first) }) {
			return start, nil
		}
	}
	for game.Len() > 0 && game.Outcome().Over() {
		game = game.Prefix(game.Len() - 1)
	}
	if p.prove(ctx, game, func(solver.Task, *solver.Budget) bool { return true }) {
		return game, nil
	}
	view := game.View(rules.SeatOf(game.ToAct()))
	best, err := ai.Hint(ctx, view)
	p.Goal, p.Turns, p.Solution = Best, 1, []string{view.Notation(best, rules.EngineLetters)}
	return game, err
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
