package ghostai

import (
	"slices"

	"errant/ai/search"
	"errant/rules/board"
	"errant/rules/ghost"
)

// minThreat is the least loss that is worth guarding against whatever its probability.
const minThreat search.Score = 150

// A threat is a square from which a hidden enemy ghost would win material.
type threat struct {
	square board.Square
	// changes is, by option, how much a ghost there alters the score. It is positive for an
	// option that takes the ghost.
	changes []search.Score
	// rememberedWeight is how much it counts whatever the enemy picks, because raids from there have paid.
	rememberedWeight float64
}

// findThreats returns a threat for each square that the belief allows, however unlikely, from
// which a ghost would punish some option. The estimate of exposure says where to look, and a
// search of the captures gives the amount. For the unmissable squares the estimate stands.
func (s *searcher) findThreats(table *payoffTable, sight *ghost.Sight, b belief, unmissable board.Bitboard) (threats []threat) {
	exposures := make([][64]search.Score, len(table.options))
	for i, o := range table.options {
		if !o.isProbe {
			exposures[i] = exposure(sight, o.attempt)
		}
	}
	for square := range (b.possibleSquares() &^ sight.Solid()).All() {
		isDangerous := slices.ContainsFunc(exposures, func(loss [64]search.Score) bool { return loss[square] >= minThreat })
		if !isDangerous {
			continue
		}
		estimates := make([]search.Score, len(exposures))
		for i := range estimates {
			estimates[i] = -exposures[i][square]
		}
		position := sight.With(b.likeliestWith(square))
		found := threat{square: square, changes: estimates}
		if !unmissable.Has(square) {
			found.verify(s, table, &position)
		}
		found.chargeRefusals(table, &position)
		if slices.Min(found.changes) < 0 {
			threats = append(threats, found)
		}
	}
	return threats
}

// verify replaces the estimated changes by what a search finds in p, which has the ghost.
func (t *threat) verify(s *searcher, table *payoffTable, p *ghost.Position) {
	for i, estimate := range t.changes {
		a := table.options[i].attempt
		t.changes[i] = 0
		if estimate == 0 || p.Judge(a) != ghost.Stands || s.exhausted() {
			continue
		}
		change := s.scoreAgainstGhost(p, a, t.square) - table.shallowScore(i)
		// The search also counts other differences from the worlds, so the estimate bounds it.
		change = min(max(change, min(estimate, 0)), max(estimate, 0))
		if change > 0 || change <= -minThreat {
			t.changes[i] = change
		}
	}
}

// chargeRefusals sets the change for each move that is refused in p. The player then moves
// again, knowing more, and loses only what no other move can save.
func (t *threat) chargeRefusals(table *payoffTable, p *ghost.Position) {
	var refused []int
	best, bestRetry := -search.Mate, -search.Mate
	for i, o := range table.options {
		switch {
		case o.isProbe || !table.standsSomewhere(i):
			t.changes[i] = 0
		case p.Judge(o.attempt) == ghost.Stands:
			best = max(best, table.shallowScore(i))
			bestRetry = max(bestRetry, table.shallowScore(i)+t.changes[i])
		default:
			refused = append(refused, i)
		}
	}
	for _, i := range refused {
		t.changes[i] = 0
		if change := bestRetry - best; change <= -minThreat {
			t.changes[i] = change
		}
	}
}

// scoreAgainstGhost scores an attempt that stands in p, after the enemy's best capture or a
// check by its ghost on square. The score is on the scale of scoreOf.
func (s *searcher) scoreAgainstGhost(p *ghost.Position, a ghost.Attempt, square board.Square) search.Score {
	score := s.scoreAttempt(p, a, 1)
	after := *p
	after.Play(a)
	enemySight := after.Sight(after.Turn)
	if enemySight.Hidden.Has(square) {
		for to := range (board.KnightAttacks(square) & board.KnightAttacks(after.King(p.Turn))).All() {
			check := ghost.Attempt{From: square, To: to}
			if enemySight.Available(check) && after.Judge(check) == ghost.Stands {
				score = min(score, -s.scoreAttempt(&after, check, 1))
			}
		}
	}
	return scoreOf(utilityOf(score))
}

// shallowScore is an option's mean score in the worlds' first search, one turn deep.
func (p *payoffTable) shallowScore(option int) search.Score {
	var mean average
	for _, w := range p.worlds {
		if c := &w.cells[option]; c.stands() {
			mean.add(c.shallow, w.weight)
		}
	}
	return scoreOf(mean.value())
}

// utilityChange is how much the threat alters the utility of a move.
func (t *threat) utilityChange(move rankedOption) utility {
	score := scoreOf(move.utility)
	return utilityOf(score+t.changes[move.option]) - utilityOf(score)
}
