package ghostai

import (
	"math"

	"errant/rules/board"
)

// An enemyType is one way in which the enemy may treat the ghosts that it cannot see.
type enemyType struct {
	riskAversion float64 // how much it counts the risk from unlikely ghosts; 1 is in full
	insight      float64 // its weight for the true placement, as a multiple of what the announcements justify
}

// The types of enemy, from the least aware of the player's ghosts to the most.
const (
	careless = iota
	careful
	shrewd
	omniscient
)

var enemyTypes = [...]enemyType{
	careless:   {riskAversion: 0.3, insight: 1.5},
	careful:    {riskAversion: 1, insight: 6},
	shrewd:     {riskAversion: 1, insight: 50},
	omniscient: {riskAversion: 0, insight: 1e12},
}

// byEnemyType holds a number for each type of enemy.
type byEnemyType [len(enemyTypes)]float64

// A wariness is the probability that the enemy is of each type.
type wariness byEnemyType

// initialWariness is the prior, before the enemy has moved.
var initialWariness = wariness{careless: 0.35, careful: 0.4, shrewd: 0.2, omniscient: 0.05}

// likelihoods returns the probability that each type of enemy replies with this move.
func (f *forecast) likelihoods(from, to board.Square) (likelihoods byEnemyType) {
	const floor = 0.01 // for a reply that only a deeper search would choose
	for i, e := range enemyTypes {
		likelihoods[i] = floor
		for j, chance := range f.replyChances(e) {
			if m := f.replies[j].move; m.From() == from && m.To() == to {
				likelihoods[i] += chance
			}
		}
	}
	return likelihoods
}

// updated applies Bayes' rule for a reply that the enemy made. It takes the square root of
// each likelihood, since they come from a shallow search of only one placement.
func (w wariness) updated(likelihoods byEnemyType) wariness {
	const switchChance = 0.05 // that the enemy changes its type at any move
	var total float64
	for i := range w {
		w[i] *= math.Sqrt(likelihoods[i])
		total += w[i]
	}
	for i := range w {
		w[i] = (1-switchChance)*w[i]/total + switchChance*initialWariness[i]
	}
	return w
}
