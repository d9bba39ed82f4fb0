package puzzles

import (
	"context"
	"fmt"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

const (
	// bestNodes is the search that weighs an answer against the solution.
	bestNodes = 60_000
	// bestMargin is how much worse than the solution a right answer may score.
	bestMargin ai.Score = 40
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
			if len(reply) > 0 {
				_ = tried.Apply(reply[0]) // The search's turns are legal.
			}
			wrong.refutation, wrong.after = tried, b.played.Len()
			return wrong, nil
		}
	}
	b.played, b.found = tried, true
	return ruling{right: true, text: "Solved."}, nil
}

// weigh scores an open game for a side, and gives the best play from there.
func weigh(ctx context.Context, game *rules.Game, side rules.Color) (ai.Score, []rules.Action) {
	if game.Outcome().Result == rules.Draw {
		return 0, nil
	}
	positions := game.View(rules.Public).Positions()
	root := positions[len(positions)-1]
	best := new(engine.Engine).Search(ctx, positions, search.Limits{Nodes: bestNodes}, nil)
	forWhite := ai.Score(best.Score).For(root.Turn())
	return forWhite.For(side), convert.Actions(root, best.Line)
}

// positionOf returns an open game's position.
func positionOf(game *rules.Game) board.Position { return game.View(rules.Public).Position() }
