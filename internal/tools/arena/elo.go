package main

import "math"

// A pairing is the total of the games between two players, who are given by index.
type pairing struct {
	first, second int
	games         float64
	points        float64 // the first player's
}

// A ratingFit holds the players' maximum-likelihood strengths in the Bradley-Terry
// model, as natural logarithms of odds, and their covariance.
type ratingFit struct {
	strength   []float64
	covariance [][]float64
}

// eloDifference returns how many Elo points player a is above player b, and a margin of
// two standard errors. A draw counts as half a win, which makes the margin a little wide.
func (f ratingFit) eloDifference(a, b int) (points, margin float64) {
	const eloPerUnit = 400 / math.Ln10
	variance := f.covariance[a][a] + f.covariance[b][b] - 2*f.covariance[a][b]
	return eloPerUnit * (f.strength[a] - f.strength[b]), 2 * eloPerUnit * math.Sqrt(max(variance, 0))
}

// fitRatings maximises the likelihood by Newton's method. The players must all be
// linked by pairings in which both sides scored.
func fitRatings(players int, pairings []pairing) ratingFit {
	const iterations = 30
	f := ratingFit{strength: make([]float64, players)}
	for range iterations {
		gradient := make([]float64, players)
		information := make([][]float64, players) // Fisher's
		for i := range information {
			information[i] = make([]float64, players)
		}
		information[0][0] = 1 // Only differences are known, and this holds the first player at zero.
		for _, p := range pairings {
			a, b := p.first, p.second
			expected := 1 / (1 + math.Exp(f.strength[b]-f.strength[a]))
			gradient[a] += p.points - p.games*expected
			gradient[b] -= p.points - p.games*expected
			weight := p.games * expected * (1 - expected)
			information[a][a] += weight
			information[b][b] += weight
			information[a][b] -= weight
			information[b][a] -= weight
		}
		f.covariance = invert(information)
		for i, row := range f.covariance {
			for j, entry := range row {
				f.strength[i] += entry * gradient[j]
			}
		}
	}
	return f
}

// invert inverts a positive definite matrix in place, by Gauss-Jordan elimination.
func invert(m [][]float64) [][]float64 {
	for k, pivotRow := range m {
		pivot := pivotRow[k]
		pivotRow[k] = 1
		for j := range pivotRow {
			pivotRow[j] /= pivot
		}
		for i, row := range m {
			if i == k {
				continue
			}
			factor := row[k]
			row[k] = 0
			for j := range row {
				row[j] -= factor * pivotRow[j]
			}
		}
	}
	return m
}
