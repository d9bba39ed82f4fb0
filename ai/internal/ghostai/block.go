package ghostai

import (
	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/game/ghost"
	"errant/rules"
)

// weighBlock compares the game after the offered move with the game in which
// the enemy must choose another, and has seen a ghost.
func (t *thinker) weighBlock(v *rules.View, guesses belief) Decision {
	offer, _ := v.Offer()
	sight, move := sightOf(v), attemptOf(rules.Action{Move: offer.Move})
	move.Reveals = board.AllSquares
	nodes := t.size()
	var allowed, blocked average
	for _, guess := range guesses {
		position := sight.With(guess.Placement)
		mover := position.Sight(position.Turn)
		if !mover.Available(move) || position.Judge(move) != ghost.Stands {
			continue
		}
		// As a knight, the ghost is in the way already.
		before, ok := orthodox(&position)
		if !ok {
			continue
		}
		result := t.search([]board.Position{before}, search.Limits{Nodes: int(float64(nodes)*guess.Weight/2) + 1, Depth: maxDepth})
		blocked.add(worthOf(-result.Score)-revealCost, guess.Weight)
		allowed.add(worthOf(-t.scoreAttempt(&position, move, result.Depth)), guess.Weight)
	}
	if blocked.value() > allowed.value() {
		return Decision{Action: rules.Action{Kind: rules.Block, Square: offer.Blocks.First()}, Score: scoreOf(blocked.value())}
	}
	return Decision{Action: rules.Action{Kind: rules.Allow}, Score: scoreOf(allowed.value())}
}
