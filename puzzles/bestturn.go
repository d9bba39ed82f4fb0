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
	// scoringNodes is the size of the searches that compare an answer with the solution.
	scoringNodes = 60_000
	// tolerance is how much worse than the solution a right answer may score.
	tolerance ai.Score = 40
)

// bestTurn is an exercise with nothing to prove: the player must find a given
// action or, in the open games, one that the engine scores about as high.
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

func (b *bestTurn) game() *rules.Game { return copyGame(b.played) }
func (b *bestTurn) done() bool        { return b.found }

func (b *bestTurn) rightAnswer(context.Context) (rules.Action, error) { return b.solution, nil }

func (b *bestTurn) prompt(rules.Letters) string {
	if b.found {
		return "That is the idea."
	}
	return fmt.Sprintf("Find %s's best %s.", b.played.ToAct().Title(), turnWord(viewToAct(b.played)))
}

func (b *bestTurn) judge(ctx context.Context, action rules.Action) (judgement, error) {
	tried := b.game()
	if err := tried.Apply(action); err != nil {
		return judgement{}, err
	}
	// The record has the action in its standard form, as the solution is.
	if tried.Entry(b.played.Len()).Action != b.solution {
		judged, err := b.compareWithSolution(ctx, tried)
		if err != nil || !judged.right {
			return judged, err
		}
	}
	b.played = tried
	b.found = true
	return judgement{right: true, text: "Solved."}, nil
}

// compareWithSolution judges the game after an answer that is not the solution.
func (b *bestTurn) compareWithSolution(ctx context.Context, tried *rules.Game) (judgement, error) {
	wrong := judgement{text: "No: there is something better."}
	if tried.Variant().Hidden() {
		return wrong, nil
	}
	solved := b.game()
	if err := solved.Apply(b.solution); err != nil {
		return judgement{}, err
	}
	solutionScore, _ := evaluate(ctx, solved, b.played.ToAct())
	score, replies := evaluate(ctx, tried, b.played.ToAct())
	if err := ctx.Err(); err != nil {
		return judgement{}, err
	}
	if score >= solutionScore-tolerance {
		return judgement{right: true}, nil
	}
	if len(replies) > 0 {
		_ = tried.Apply(replies[0]) // The search's turns are legal.
	}
	wrong.refutation = tried
	wrong.refutedAt = b.played.Len()
	return wrong, nil
}

// evaluate scores an open game for a side, and gives the best play from there.
func evaluate(ctx context.Context, game *rules.Game, side rules.Color) (ai.Score, []rules.Action) {
	if game.Outcome().Result == rules.Draw {
		return 0, nil
	}
	positions := game.View(rules.Public).Positions()
	root := positions[len(positions)-1]
	best := new(engine.Engine).Search(ctx, positions, search.Limits{Nodes: scoringNodes}, nil)
	forWhite := ai.Score(best.Score).For(root.Turn())
	return forWhite.For(side), convert.Actions(root, best.Line)
}

// positionOf returns an open game's position.
func positionOf(game *rules.Game) board.Position { return game.View(rules.Public).Position() }
