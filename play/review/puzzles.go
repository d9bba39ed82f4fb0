package review

import (
	"context"
	"errors"
	"slices"
	"sync"

	judging "errant/ai/review"
	"errant/puzzles"
	"errant/rules"
)

// Mistakes makes a puzzle of each of the player's mistakes and blunders, in the
// order of the game. If there are none, it takes the inaccuracies. It first
// reviews the game, unless the review is cached.
func Mistakes(ctx context.Context, game *rules.Game, options Options) ([]puzzles.Puzzle, error) {
	r, err := Complete(ctx, game, options)
	if err != nil {
		return nil, err
	}
	marked := slices.DeleteFunc(r.Verdicts(), func(v judging.Verdict) bool { return !r.isPlayer(v.By()) || !v.IsMarked() })
	if slices.ContainsFunc(marked, func(v judging.Verdict) bool { return v.IsMistake() }) {
		marked = slices.DeleteFunc(marked, func(v judging.Verdict) bool { return !v.IsMistake() })
	}

	list := make([]puzzles.Puzzle, len(marked))
	errs := make([]error, len(marked))
	var making sync.WaitGroup
	for worker := range workers {
		gameCopy := game.Prefix(game.Len()) // A game is not safe for concurrent use.
		making.Go(func() {
			for i := worker; i < len(marked); i += workers {
				list[i], errs[i] = puzzles.FromMistake(ctx, gameCopy, marked[i].Index, marked[i].Best)
			}
		})
	}
	making.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return list, errors.Join(errs...)
}
