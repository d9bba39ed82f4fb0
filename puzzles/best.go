package puzzles

import (
	"context"
	"fmt"

	"errant/internal/game/board"
	"errant/internal/search"
	"errant/rules"
)

const (
	// bestNodes is the search that weighs an answer against the solution.
	bestNodes = 60_000
	// bestMargin is how much worse than the solution a right answer may score.
	bestMargin search.Score = 40
)

// bestTurn is an exercise with nothing to prove: the player must find a given
// action or, in the open games, one that the AI likes about as much.
type bestTurn struct {
	played   *rules.Game
	solution rules.Action
	found    bool
}

func newBestTurn(game *rules.Game, solution string) (*bestTurn, error) {
	action, err := game.Parse(solution, rules.EngineLetters)
	if err != nil {
		return nil, fmt.Errorf("the puzzle's solution: %w", err)
	}
	return &bestTurn{played: game, solution: action}, nil
}

func (b *bestTurn) game() *rules.Game { return b.played.Prefix(b.played.Len()) }
func (b *bestTurn) done() bool        { return b.found }

func (b *bestTurn) answer(context.Context) (rules.Action, error) { return b.solution, nil }

func (b *bestTurn) prompt(rules.Letters) string {
	if b.found {
		return "That is the idea."
	}
	player := b.played.ToAct()
	return fmt.Sprintf("Find %s's best %s.", player.Title(), turnWord(b.played.View(rules.SeatOf(player))))
}

func (b *bestTurn) judge(ctx context.Context, action rules.Action) (ruling, error) {
	tried := b.game()
	if err := tried.Apply(action); err != nil {
		return ruling{}, err
	}
	wrong := ruling{text: "No: there is something better."}
	if tried.Entry(b.played.Len()).Action != b.solution {
		if tried.Variant().Hidden() {
			return wrong, nil
		}
		solved := b.game()
		if err := solved.Apply(b.solution); err != nil {
			return ruling{}, err
		}
		wanted, _ := weigh(ctx, solved, b.played.ToAct())
		score, reply := weigh(ctx, tried, b.played.ToAct())
		if err := ctx.Err(); err != nil {
			return ruling{}, err
		}
		if score < wanted-bestMargin {
			if answer, err := tried.Parse(reply, rules.EngineLetters); err == nil {
				_ = tried.Apply(answer) // It has just been parsed as legal.
			}
			wrong.refutation, wrong.after = tried, b.played.Len()
			return wrong, nil
		}
	}
	b.played, b.found = tried, true
	return ruling{right: true, text: "Solved."}, nil
}

// weigh scores an open game for a side, and gives the next turn in coordinates.
func weigh(ctx context.Context, game *rules.Game, side rules.Color) (score search.Score, next string) {
	switch game.Outcome().Result {
	case rules.WinFor(side):
		return search.Mate, ""
	case rules.WinFor(side.Other()):
		return -search.Mate, ""
	case rules.Draw:
		return 0, ""
	}
	now := positionOf(game)
	result := search.New(search.Config{Rules: now.Rules()}).Search(ctx, []board.Position{now}, search.Limits{Nodes: bestNodes}, nil)
	for i, ply := range result.Turn() {
		if i > 0 {
			next += ","
		}
		next += ply.Coordinates(now.Rules())
	}
	if now.Turn() != side {
		return -result.Score, next
	}
	return result.Score, next
}

// positionOf returns an open game's position.
func positionOf(game *rules.Game) board.Position {
	positions := game.View(rules.Public).Positions()
	return board.Position(positions[len(positions)-1])
}
