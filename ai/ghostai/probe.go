package ghostai

import (
	"slices"

	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// findProbe looks for a probe to play before the main search: a pawn's capture on a square
// that looks empty. If no ghost is there it is refused, and one such refusal in a turn costs
// nothing and rules the square out. So a probe need only be a good move if a ghost is there.
func (t *task) findProbe(b belief) (best rules.Action, found bool) {
	const (
		depth     = 4
		tolerance = 120 // how far below the best move it may score
	)
	s := t.searchers[0]
	history := recentSights(t.view, false)
	square, probes := t.likeliestProbes(&history[len(history)-1], b)
	if len(probes) == 0 {
		return best, false
	}
	withGhost := slices.IndexFunc(b, func(h Hypothesis) bool { return h.Placement.Has(square) })
	if withGhost < 0 {
		return best, false
	}
	w := newWorld(b[withGhost], history, probes)
	if w == nil {
		return best, false
	}
	toBeat := s.search(w.game, search.Limits{Depth: depth}).Score - tolerance
	for i, probe := range probes {
		if !w.cells[i].stands() || s.exhausted() {
			continue
		}
		score := s.scoreAttempts(&w.position, w.game, []ghost.Attempt{probe.attempt}, depth)[0]
		if score > toBeat {
			best = probe.action
			toBeat = score
			found = true
		}
	}
	return best, found
}

// likeliestProbes returns the square that is likeliest to hide a ghost among those that a
// pawn can try, and the pawns' captures on it. There are none in a ghost check, or if a
// ghost is so likely there that the capture deserves a full search.
func (t *task) likeliestProbes(sight *ghost.Sight, b belief) (square board.Square, probes []option) {
	const maxChance = 0.6
	chances := b.bySquare()
	bestChance := t.strategy.MinProbeChance
	for _, action := range t.view.Choices() {
		a := attemptOf(action)
		if sight.Mover(a) != board.Pawn || !sight.IsBlindCapture(a) || a.Reveals != 0 || chances[a.To] < bestChance {
			continue
		}
		if chances[a.To] > bestChance {
			square = a.To
			bestChance = chances[a.To]
			probes = nil
		}
		if a.To == square {
			probes = append(probes, newOption(action, sight, b))
		}
	}
	if bestChance > maxChance || sight.GhostCheck {
		return square, nil
	}
	return square, probes
}
