package ghostai

import (
	"cmp"

	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// weighBlock compares the game after the offered move with the game in which
// the enemy must choose another, and has seen a ghost.
func (t *worker) weighBlock(v *rules.View, hypotheses belief) (bestFirst []Candidate, depth int) {
	offer, _ := v.Offer()
	sight, move := sightOf(v), attemptOf(rules.Action{Move: offer.Move})
	move.Reveals = board.AllSquares
	nodes := t.size()
	var allowed, blocked average
	var worstAllowed, worstBlocked worstCase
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
		ifBlocked, ifAllowed := utilityOf(-result.Score)-revealCost, utilityOf(-t.scoreAttempt(&position, move, result.Depth))
		blocked.add(ifBlocked, h.Weight)
		allowed.add(ifAllowed, h.Weight)
		worstBlocked.add(h, ifBlocked)
		worstAllowed.add(h, ifAllowed)
		depth = cmp.Or(depth, result.Depth)
	}
	block := worstBlocked.of(rules.Action{Kind: rules.Block, Square: offer.Blocks.First()}, blocked.value())
	allow := worstAllowed.of(rules.Action{Kind: rules.Allow}, allowed.value())
	if blocked.value() > allowed.value() {
		return []Candidate{block, allow}, depth
	}
	return []Candidate{allow, block}, depth
}
