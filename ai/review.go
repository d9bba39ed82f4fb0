package ai

import (
	"context"
	"iter"

	"errant/ai/internal/review"
	"errant/rules"
)

// A Verdict compares a turn with the best that the search finds.
type Verdict = review.Verdict

// A Grade says how bad a turn was.
type Grade = review.Grade

// The grades.
const (
	Sound      = review.Sound
	Inaccuracy = review.Inaccuracy
	Mistake    = review.Mistake
	Blunder    = review.Blunder
)

// JudgedTurns returns the indices of the actions that [Review] judges.
func JudgedTurns(game *rules.Game) []int { return review.Turns(game) }

// Review judges a game's turns in order, each by what its player could know,
// until ctx ends.
func Review(ctx context.Context, game *rules.Game) iter.Seq[Verdict] { return review.Game(ctx, game) }

// Judge judges one legal turn from its player's view.
func Judge(ctx context.Context, before *rules.View, played rules.Action) Verdict {
	return new(review.Judge).Turn(ctx, before, played)
}
