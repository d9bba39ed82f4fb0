package ghostai

import (
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// compareBlock scores the two answers to a block offer, over some placements. Allowing
// leads to the game after the enemy's move. Blocking leads to the game in which the enemy
// has seen a ghost, and must choose another move. Depth is that of the first placement
// that could be searched, or 0 if there was none.
func (s *searcher) compareBlock(v *rules.View, placements belief) (bestFirst []Candidate, depth int) {
	offer, _ := v.Offer()
	sight := sightOf(v)
	move := attemptOf(rules.Action{Move: offer.Move})
	move.Reveals = board.AllSquares
	nodes := s.nodesLeft()
	var allowed, blocked average
	var worstAllowed, worstBlocked worstCase
	for _, h := range placements {
		position := sight.With(h.Placement)
		enemySight := position.Sight(position.Turn)
		if !enemySight.Available(move) || position.Judge(move) != ghost.Stands {
			continue
		}
		// As a knight the player's ghost is already in the way, so this is the game after a block.
		root, ok := asOrthodox(&position)
		if !ok {
			continue
		}
		result := s.search([]board.Position{root}, search.Limits{Nodes: int(float64(nodes)*h.Weight/2) + 1, Depth: maxDepth})
		ifBlocked := utilityOf(-result.Score) - revealCost
		ifAllowed := utilityOf(-s.scoreAttempt(&position, move, result.Depth))
		blocked.add(ifBlocked, h.Weight)
		allowed.add(ifAllowed, h.Weight)
		worstBlocked.add(h, ifBlocked)
		worstAllowed.add(h, ifAllowed)
		if depth == 0 {
			depth = result.Depth
		}
	}
	block := newCandidate(rules.Action{Kind: rules.Block, Square: offer.Blocks.First()}, blocked.value(), worstBlocked)
	allow := newCandidate(rules.Action{Kind: rules.Allow}, allowed.value(), worstAllowed)
	if blocked.value() > allowed.value() {
		return []Candidate{block, allow}, depth
	}
	return []Candidate{allow, block}, depth
}
