// Package rating rates a player by Glickman's Glicko system, one game at a time,
// against other players, or opponents whose ratings are known exactly: puzzles,
// or the computer.
package rating

import "math"

const (
	// leastDeviation keeps the rating moving for a player who improves.
	leastDeviation = 70
	leastRating    = 100
	mostRating     = 4000
	// scale turns rating points into natural-log odds.
	scale = math.Ln10 / 400
)

// A Rating is an estimate of a player's strength, and how unsure it is.
type Rating struct {
	Value     float64 `json:"value"`
	Deviation float64 `json:"deviation"`
}

// Points is the rating as it is shown.
func (r Rating) Points() int { return int(math.Round(r.Value)) }

// Expected is the score, from 0 to 1, that the player should make against an opponent.
func (r Rating) Expected(opponent int) float64 {
	return 1 / (1 + math.Exp(scale*(float64(opponent)-r.Value)))
}

// After returns the rating after a game with a score of 1, ½ or 0.
func (r Rating) After(opponent int, score float64) Rating {
	return r.Against(Rating{Value: float64(opponent)}, score)
}

// Against is After for an opponent whose own rating is unsure. The more so, the
// less the game counts.
func (r Rating) Against(opponent Rating, score float64) Rating {
	doubt := scale * opponent.Deviation / math.Pi
	weight := scale / math.Sqrt(1+3*doubt*doubt)
	expected := 1 / (1 + math.Exp(weight*(opponent.Value-r.Value)))
	information := weight * weight * expected * (1 - expected)
	variance := 1 / (1/(r.Deviation*r.Deviation) + information)
	return Rating{
		Value:     min(max(leastRating, r.Value+weight*variance*(score-expected)), mostRating),
		Deviation: max(leastDeviation, math.Sqrt(variance)),
	}
}

// AtLeast returns the rating, raised to a value if it is lower.
func (r Rating) AtLeast(value float64) Rating { return Rating{max(r.Value, value), r.Deviation} }

// A Game is a score of 1, ½ or 0 against an opponent whose rating is exact.
type Game struct {
	Opponent int
	Score    float64
}

// Estimate weighs a few games together. It returns the mean of the ratings from low
// to high, each counted by how likely it makes their scores.
func Estimate(games []Game, low, high int) float64 {
	const step = 10
	var sum, total float64
	for points := low; points <= high; points += step {
		r, likelihood := Rating{Value: float64(points)}, 1.0
		for _, g := range games {
			expected := r.Expected(g.Opponent)
			likelihood *= math.Pow(expected, g.Score) * math.Pow(1-expected, 1-g.Score)
		}
		sum, total = sum+likelihood*r.Value, total+likelihood
	}
	return min(max(leastRating, sum/total), mostRating)
}

// CanFollow reports whether play could have led to the rating from the first.
func (r Rating) CanFollow(first Rating) bool {
	return r.Value >= leastRating && r.Value <= mostRating && r.Deviation > 0 && r.Deviation <= first.Deviation
}

// Impossible reports whether no rating is ever shown as so many points.
func Impossible(points int) bool { return points < leastRating || points > mostRating }
