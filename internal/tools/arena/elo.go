package main

import "math"

// A fit holds the players' likeliest strengths in the Bradley-Terry model, as
// logarithms of odds, and their covariance.
type fit struct {
	strength   []float64
	covariance [][]float64
}

// gap returns how many Elo points one player is above another, and a margin of two
// standard errors. A draw counts as half a win, which makes the margin a little wide.
func (f fit) gap(a, b int) (points, margin float64) {
	const elo = 400 / math.Ln10
	variance := f.covariance[a][a] + f.covariance[b][b] - 2*f.covariance[a][b]
	return elo * (f.strength[a] - f.strength[b]), 2 * elo * math.Sqrt(max(variance, 0))
}

// fitRatings maximises the likelihood by Newton's method. The players must be
// linked by games that neither side has swept.
func fitRatings(players int, meetings []meeting) fit {
	const rounds = 30
	f := fit{strength: make([]float64, players)}
	for range rounds {
		surplus, information := make([]float64, players), make([][]float64, players)
		for i := range information {
			information[i] = make([]float64, players)
		}
		information[0][0] = 1 // Only differences are known, and this holds the first at zero.
		for _, m := range meetings {
			a, b := m.first, m.second
			chance := 1 / (1 + math.Exp(f.strength[b]-f.strength[a]))
			surplus[a] += m.points - m.games*chance
			surplus[b] -= m.points - m.games*chance
			weight := m.games * chance * (1 - chance)
			information[a][a] += weight
			information[b][b] += weight
			information[a][b] -= weight
			information[b][a] -= weight
		}
		f.covariance = invert(information)
		for i, row := range f.covariance {
			for j, entry := range row {
				f.strength[i] += entry * surplus[j]
			}
		}
	}
	return f
}

// invert is Gauss-Jordan elimination in place, for a positive definite matrix.
func invert(m [][]float64) [][]float64 {
	for k, row := range m {
		pivot := row[k]
		row[k] = 1
		for j := range row {
			row[j] /= pivot
		}
		for i, other := range m {
			if factor := other[k]; i != k {
				other[k] = 0
				for j := range other {
					other[j] -= factor * row[j]
				}
			}
		}
	}
	return m
}
