package ghostai

import (
	"slices"

	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// probe finds a pawn's capture to try before any real thought. One miss in a turn
// costs nothing and rules out a square, so it need only be good if a ghost is there.
func (s *task) probe(b belief) (best rules.Action, found bool) {
	const depth, slack = 4, 120
	t, past := s.workers[0], pastSights(s.view, false)
	square, tries := s.pawnTries(&past[len(past)-1], b)
	i := slices.IndexFunc(b, func(h Hypothesis) bool { return len(tries) > 0 && h.Placement.Has(square) })
	if i < 0 {
		return best, false
	}
	w := newWorld(b[i], past, tries)
	if w == nil {
		return best, false
	}
	bar := t.search(w.game, search.Limits{Depth: depth}).Score - slack
	for i, o := range tries {
		if w.cells[i].verdict != ghost.Stands || t.spent() {
			continue
		}
		if score := t.scoreAttempts(&w.position, w.game, []ghost.Attempt{o.attempt}, depth)[0]; score > bar {
			best, bar, found = o.action, score, true
		}
	}
	return best, found
}

// pawnTries lists the pawns' captures on the square that is likeliest to hide a ghost.
// It has none if that is so likely that the capture deserves a full search.
func (s *task) pawnTries(sight *ghost.Sight, b belief) (square board.Square, tries []option) {
	const likely = 0.6
	chances, most := b.chances(), s.strategy.Probe
	for _, action := range s.view.Choices() {
		a := attemptOf(action)
		if sight.Mover(a) != board.Pawn || !sight.Probes(a) || a.Reveals != 0 || chances[a.To] < most {
			continue
		}
		if chances[a.To] > most {
			square, most, tries = a.To, chances[a.To], nil
		}
		if a.To == square {
			tries = append(tries, newOption(action, sight, b))
		}
	}
	if most > likely || sight.GhostCheck {
		return square, nil
	}
	return square, tries
}
