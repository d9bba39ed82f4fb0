package ghostai

import (
	"math"

	"errant/rules/board"
)

// An enemyType is one way in which the enemy may treat the ghosts that it cannot see.
type enemyType struct {
	fear    float64 // how much it makes of unlikely ghosts
	insight float64 // how many times likelier it thinks the truth than the mirror does
}

const (
	careless = iota
	careful
	shrewd
	seeing
)

var enemyTypes = [...]enemyType{careless: {0.3, 1.5}, careful: {1, 6}, shrewd: {1, 50}, seeing: {0, 1e12}}

// A wariness has a chance for each type of enemy.
type wariness [len(enemyTypes)]float64

// usualWariness holds before any sign of the enemy's ways.
var usualWariness = wariness{careless: 0.35, careful: 0.4, shrewd: 0.2, seeing: 0.05}

// likelihoods returns the chance of a reply from each type of enemy.
func (f *forecast) likelihoods(from, to board.Square) (chances wariness) {
	const unforeseen = 0.01 // for a reply that only a deeper search would choose
	for i, e := range enemyTypes {
		chances[i] = unforeseen
		for j, chance := range f.choices(e) {
			if m := f.replies[j].move; m.From() == from && m.To() == to {
				chances[i] += chance
			}
		}
	}
	return chances
}

// after is the Bayesian update for a reply that the enemy made. It is tempered, as the
// likelihoods come from a glance at one placement.
func (w wariness) after(likelihoods wariness) wariness {
	const change = 0.05 // the chance that the enemy changes its ways
	var total float64
	for i := range w {
		w[i] *= math.Sqrt(likelihoods[i])
		total += w[i]
	}
	for i := range w {
		w[i] = (1-change)*w[i]/total + change*usualWariness[i]
	}
	return w
}
