// Package rating implements Glickman's Glicko system, updated after each game. The
// opponent is another rated player, or has a rating that is taken as exact, as a
// puzzle or the computer does.
package rating

import "math"

const (
	// minDeviation keeps the rating moving for a player who improves.
	minDeviation = 70
	minRating    = 100
	maxRating    = 4000
	// q is Glicko's constant that converts rating points to natural-log odds.
	q = math.Ln10 / 400
)

// A Rating is an estimate of a player's strength, with its standard deviation.
type Rating struct {
	Value     float64 `json:"value"`
	Deviation float64 `json:"deviation"`
}

// Points is the rating as it is shown: rounded to a whole number.
func (r Rating) Points() int { return int(math.Round(r.Value)) }

// Expected is the score, from 0 to 1, that the player should make against an opponent.
func (r Rating) Expected(opponent int) float64 {
	return 1 / (1 + math.Exp(q*(float64(opponent)-r.Value)))
}

// After returns the rating after a game against an opponent whose rating is exact.
// The score is 1, ½ or 0.
func (r Rating) After(opponent int, score float64) Rating {
	return r.Against(Rating{Value: float64(opponent)}, score)
}

// Against is After for an opponent whose own rating is uncertain. The larger the
// opponent's deviation, the less the game counts.
func (r Rating) Against(opponent Rating, score float64) Rating {
	// In Glickman's notation, weight is q·g(RD) and information is 1/d².
	uncertainty := q * opponent.Deviation / math.Pi
	weight := q / math.Sqrt(1+3*uncertainty*uncertainty)
	expected := 1 / (1 + math.Exp(weight*(opponent.Value-r.Value)))
	information := weight * weight * expected * (1 - expected)
	variance := 1 / (1/(r.Deviation*r.Deviation) + information)
	return Rating{
		Value:     clamp(r.Value + weight*variance*(score-expected)),
		Deviation: max(minDeviation, math.Sqrt(variance)),
	}
}

func clamp(value float64) float64 { return min(max(minRating, value), maxRating) }

// AtLeast returns the rating, raised to value if it is lower.
func (r Rating) AtLeast(value float64) Rating {
	r.Value = max(r.Value, value)
	return r
}

// A GameResult is a score of 1, ½ or 0 against an opponent whose rating is exact.
type GameResult struct {
	Opponent int
	Score    float64
}

// Estimate rates a few games together. It returns the mean of the ratings from low
// to high, each weighted by the likelihood of the games' scores at that rating.
func Estimate(games []GameResult, low, high int) float64 {
	const step = 10
	var weightedSum, totalWeight float64
	for points := low; points <= high; points += step {
		candidate := Rating{Value: float64(points)}
		likelihood := 1.0
		for _, g := range games {
			expected := candidate.Expected(g.Opponent)
			likelihood *= math.Pow(expected, g.Score) * math.Pow(1-expected, 1-g.Score)
		}
		weightedSum += likelihood * candidate.Value
		totalWeight += likelihood
	}
	return clamp(weightedSum / totalWeight)
}

// CanFollow reports whether some games could have led from the initial rating to r.
// It is for checking a rating that was read from a file.
func (r Rating) CanFollow(initial Rating) bool {
	return r.Value >= minRating && r.Value <= maxRating && r.Deviation > 0 && r.Deviation <= initial.Deviation
}

// Impossible reports whether points is outside the range of ratings.
func Impossible(points int) bool { return points < minRating || points > maxRating }
