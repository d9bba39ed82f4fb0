package ghostai

import (
	"errant/ai/internal/engine"
	"errant/ai/internal/search"
	"errant/internal/game/board"
	"errant/internal/game/ghost"
	"errant/rules"
)

// weighBlock compares the game after the offered move with the game in which
// the enemy must choose another, and has seen a ghost.
func (t *worker) weighBlock(v *rules.View, hypotheses belief) engine.Decision {
	offer, _ := v.Offer()
	sight, move := sightOf(v), attemptOf(rules.Action{Move: offer.Move})
	move.Reveals = board.AllSquares
	nodes := t.size()
	var allowed, blocked average
	for _, h := range hypotheses {
		position := sight.With(h.Placement)
		mover := position.Sight(position.Turn)
		if !mover.Available(move) || position.Judge(move) != ghost.Stands {
			continue
		}
		// As a knight, the ghost is in the way already.
		before, ok := orthodox(&position)
		if !ok {
			continue
		}
		result := t.search([]board.Position{before}, search.Limits{Nodes: int(float64(nodes)*h.Weight/2) + 1, Depth: maxDepth})
		blocked.add(utilityOf(-result.Score)-revealCost, h.Weight)
		allowed.add(utilityOf(-t.scoreAttempt(&position, move, result.Depth)), h.Weight)
	}
	if blocked.value() > allowed.value() {
		return engine.Decision{Action: rules.Action{Kind: rules.Block, Square: offer.Blocks.First()}, Score: scoreOf(blocked.value())}
	}
	return engine.Decision{Action: rules.Action{Kind: rules.Allow}, Score: scoreOf(allowed.value())}
}
