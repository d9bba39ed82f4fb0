package ghostai

// solveZeroSum finds an equilibrium of a matrix game, in which the rows' player wants a high
// payoff and the columns' player a low one. It returns the probability of each row and column.
//
// The method is regret matching+: each side in turn plays its choices in
// proportion to how much better they would have done so far, and later rounds count for more.
func solveZeroSum(payoffs [][]utility) (rowChances, columnChances []float64) {
	const rounds = 200
	rows, columns := newRegretMatcher(len(payoffs)), newRegretMatcher(len(payoffs[0]))
	rowValues, columnValues := make([]utility, len(payoffs)), make([]utility, len(payoffs[0]))
	for round := 1; round <= rounds; round++ {
		clear(rowValues)
		for i, row := range payoffs {
			for j, payoff := range row {
				rowValues[i] += columns.current[j] * payoff
			}
		}
		rows.update(rowValues, round)
		clear(columnValues)
		for i, row := range payoffs {
			for j, payoff := range row {
				columnValues[j] -= rows.current[i] * payoff
			}
		}
		columns.update(columnValues, round)
	}
	normalise(rows.total)
	normalise(columns.total)
	return rows.total, columns.total
}

// A regretMatcher is one side of a game that is being solved. Its slices are by choice.
type regretMatcher struct {
	regrets []utility
	current []float64 // the probabilities for the next round
	total   []float64 // their weighted sum over the rounds
}

func newRegretMatcher(choices int) *regretMatcher {
	r := &regretMatcher{regrets: make([]utility, choices), current: make([]float64, choices), total: make([]float64, choices)}
	normalise(r.current)
	return r
}

// update learns from what each choice would have been worth in a round.
func (r *regretMatcher) update(values []utility, round int) {
	var expected utility
	for i, value := range values {
		expected += r.current[i] * value
	}
	for i, value := range values {
		r.regrets[i] = max(r.regrets[i]+value-expected, 0)
	}
	copy(r.current, r.regrets)
	normalise(r.current)
	for i, chance := range r.current {
		r.total[i] += float64(round*round) * chance
	}
}

// normalise scales weights to add up to 1. If all are zero, they get equal shares.
func normalise(weights []float64) {
	var total float64
	for _, weight := range weights {
		total += weight
	}
	for i := range weights {
		if total > 0 {
			weights[i] /= total
		} else {
			weights[i] = 1 / float64(len(weights))
		}
	}
}
