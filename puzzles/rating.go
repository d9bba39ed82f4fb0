package puzzles

import "math"

// A player's rating follows Glickman's Glicko system, with each puzzle as one
// game against an opponent whose rating is known exactly.
const (
	firstRating    = 1000
	firstDeviation = 300
	// leastDeviation keeps the rating moving for a player who improves.
	leastDeviation = 70
	leastRating    = 100
	mostRating     = 4000
	// glickoScale turns rating points into natural-log odds.
	glickoScale = math.Ln10 / 400
)

// rating is an estimate of a player's strength, and how unsure it is.
type rating struct {
	Value     float64 `json:"value"`
	Deviation float64 `json:"deviation"`
}

func newRating() rating { return rating{firstRating, firstDeviation} }

// points is the rating as it is shown.
func (r rating) points() int { return int(math.Round(r.Value)) }

// after returns the rating after a first try at a puzzle of that difficulty.
func (r rating) after(difficulty int, solved bool) rating {
	expected := 1 / (1 + math.Exp(glickoScale*(float64(difficulty)-r.Value)))
	surprise := -expected
	if solved {
		surprise++
	}
	information := glickoScale * glickoScale * expected * (1 - expected)
	variance := 1 / (1/(r.Deviation*r.Deviation) + information)
	return rating{
		Value:     min(max(leastRating, r.Value+glickoScale*variance*surprise), mostRating),
		Deviation: min(max(leastDeviation, math.Sqrt(variance)), firstDeviation),
	}
}

// sound reports whether play could have led to the rating.
func (r rating) sound() bool {
	return r.Value >= leastRating && r.Value <= mostRating && r.Deviation > 0 && r.Deviation <= firstDeviation
}

func impossible(points int) bool { return points < leastRating || points > mostRating }
