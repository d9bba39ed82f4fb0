package ghostai

import (
	"math"
	"math/rand/v2"
	"slices"

	"errant/ai/search"
	"errant/rules/board"
	"errant/rules/ghost"
)

// This file predicts the enemy's reply, which it must choose without seeing the player's ghosts.

// scoredMoves is a shallow score for every orthodox move in one position.
type scoredMoves struct {
	moves  []board.Move
	scores []search.Score // for the side to move
	best   search.Score
}

// scoreAllMoves reports false if the position has no moves, has a ghost check, or is not
// legal in orthodox chess.
func (s *searcher) scoreAllMoves(p *ghost.Position, depth int) (scoredMoves, bool) {
	root, ok := asOrthodox(p)
	if !ok || p.GhostCheck || p.HiddenCheckers(p.Turn) != 0 {
		return scoredMoves{}, false
	}
	var list board.MoveList
	root.Generate(&list, board.AllMoves)
	if list.Len() == 0 {
		return scoredMoves{}, false
	}
	moves := slices.Clone(list.Moves())
	scores := s.scoreMoves([]board.Position{root}, moves, depth)
	return scoredMoves{moves: moves, scores: scores, best: slices.Max(scores)}, true
}

// scoreFor returns a move's score. A move that is not in the list would be refused or
// blocked, so it gets an assumed score for the next attempt.
func (s *scoredMoves) scoreFor(m board.Move) search.Score {
	const secondBestGap = 50
	if i := slices.Index(s.moves, m); i >= 0 {
		return s.scores[i]
	}
	return s.best - secondBestGap
}

// An enemyOutlook is how a position looks to the enemy, who is to move in it. One outlook
// serves for all of the player's options that the enemy cannot tell apart.
type enemyOutlook struct {
	sight    ghost.Sight  // the enemy's
	belief   belief       // the enemy's, about the player's ghosts
	bySquare *[64]float64 // that belief's probability of a ghost on each square

	samples      belief        // a few placements from that belief
	sampleScores []scoredMoves // the enemy's moves in each of them
	expected     search.Score  // the mean of their best scores

	unsampled [64]float64            // bySquare, less the same for the samples
	riskCache map[board.Move]float64 // for unsampledRisk
}

// newEnemyOutlook scores the enemy's moves in a few of the placements that it believes in.
func (s *searcher) newEnemyOutlook(p *ghost.Position, b belief, random *rand.Rand) *enemyOutlook {
	const samples = 3
	o := &enemyOutlook{sight: p.Sight(p.Turn), belief: b, bySquare: b.bySquare(), riskCache: map[board.Move]float64{}}
	var expected average
	for _, h := range b.sampleDistinct(samples, random) {
		position := o.sight.With(h.Placement)
		if scored, ok := s.scoreAllMoves(&position, 1); ok {
			o.samples = append(o.samples, h)
			o.sampleScores = append(o.sampleScores, scored)
			expected.add(utilityOf(scored.best), h.Weight)
		}
	}
	for i := range o.samples {
		o.samples[i].Weight /= expected.weight
	}
	for square, inSamples := range o.samples.bySquare() {
		o.unsampled[square] = o.bySquare[square] - inSamples
	}
	o.expected = scoreOf(expected.value())
	return o
}

// unsampledRisk is what the enemy should expect to lose, after a move, to the ghosts that
// the samples miss.
func (o *enemyOutlook) unsampledRisk(m board.Move) float64 {
	if risk, cached := o.riskCache[m]; cached {
		return risk
	}
	var risk float64
	for square, loss := range exposure(&o.sight, ghost.Attempt{From: m.From(), To: m.To(), Promotion: m.Promotion()}) {
		if loss != 0 {
			risk += o.unsampled[square] * saturate(loss)
		}
	}
	o.riskCache[m] = risk
	return risk
}

// A reply is a move that the enemy could make.
type reply struct {
	move    board.Move
	isProbe bool    // it is a pawn's capture of a hidden ghost, on a square that looks empty
	utility utility // for the player, in the true position

	// These are for the enemy, in hundredths of a pawn. A gain is over what it expects.
	apparentGain float64 // in the placements that it has sampled
	risk         float64 // from the ghosts that those miss
	trueGain     float64 // in the true position
}

// A forecast is the enemy's possible replies in one true position.
type forecast struct {
	replies    []reply
	trueWeight float64 // the weight of the true placement in the enemy's belief
	// probeWeight is the enemy's probability of a ghost, summed over the squares that its
	// pawns could probe. hitWeight is the part of that on squares where a ghost really is.
	probeWeight, hitWeight float64
}

// forecastReplies scores each of the enemy's moves in the true position p, depth turns deep,
// and as it looks to the enemy. It reports false if either cannot be searched.
func (s *searcher) forecastReplies(p *ghost.Position, o *enemyOutlook, depth int) (f forecast, ok bool) {
	if len(o.samples) == 0 || ghostsShareSquare(p) {
		return f, false
	}
	truth, ok := s.scoreAllMoves(p, depth)
	if !ok {
		return f, false
	}
	enemy, player := p.Turn, p.Turn.Other()
	for i, m := range truth.moves {
		r := reply{
			move:     m,
			isProbe:  p.NonGhostAt(m.From()) == board.Pawn && p.Hidden[player].Has(m.To()) && m.To() != p.EnPassant,
			utility:  utilityOf(-truth.scores[i]),
			risk:     o.unsampledRisk(m),
			trueGain: saturate(truth.scores[i] - min(o.expected, truth.best)),
		}
		for j, h := range o.samples {
			r.apparentGain += h.Weight * saturate(o.sampleScores[j].scoreFor(m)-o.expected)
		}
		f.replies = append(f.replies, r)
	}
	probeSquares := board.AllPawnAttacks(enemy, p.Pieces(enemy, board.Pawn)) &^ p.Solid()
	for square := range probeSquares.All() {
		f.probeWeight += o.bySquare[square]
		if p.Hidden[player].Has(square) {
			f.hitWeight += o.bySquare[square]
		}
	}
	f.trueWeight = o.belief.weightOf(p.Ghosts(player))
	return f, true
}

// replyChances returns the probability of each reply from an enemy of one type. It is a
// quantal response: the better a reply looks, the likelier it is.
func (f *forecast) replyChances(e enemyType) []float64 {
	const (
		temperature = 30 // in hundredths of a pawn
		// noProbeWeight stands for not probing at all, so that a very unlikely square is seldom tried.
		noProbeWeight = 0.03
	)
	// This type of enemy puts extra weight on the true placement, and to that extent it
	// judges a reply by the truth.
	extraWeight := (e.insight - 1) * f.trueWeight
	trueShare := extraWeight / (1 + extraWeight)

	chances := make([]float64, len(f.replies))
	var total float64                         // of the odds of the replies that are not probes
	var informedTotal, informedProbes float64 // the odds for an enemy that knows the truth
	for i, r := range f.replies {
		informedOdds := math.Exp(r.trueGain / temperature)
		informedTotal += informedOdds
		if r.isProbe {
			informedProbes += informedOdds
			continue
		}
		gain := (1-trueShare)*(r.apparentGain-e.riskAversion*r.risk) + trueShare*r.trueGain
		chances[i] = math.Exp(gain / temperature)
		total += chances[i]
	}
	// A probe is free, so it is tried before any other move, on one of the likelier squares.
	// It takes a ghost if the capture is worth making and the enemy picks the right square.
	hitChance := informedProbes / informedTotal * (f.hitWeight + extraWeight) / (f.probeWeight + extraWeight + noProbeWeight)
	for i, r := range f.replies {
		if r.isProbe {
			chances[i] = hitChance * math.Exp(r.trueGain/temperature) / informedProbes
		} else {
			chances[i] *= (1 - hitChance) / total
		}
	}
	return chances
}

// expectedUtility is what the player can expect against an enemy of one type.
func (f *forecast) expectedUtility(e enemyType) (mean utility) {
	for i, chance := range f.replyChances(e) {
		mean += chance * f.replies[i].utility
	}
	return mean
}
