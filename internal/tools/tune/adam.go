package main

import (
	"math"
	"math/rand/v2"
)

// batchSize is the number of positions that one step learns from.
const batchSize = 4096

// Adam's decay rates for its running mean and variance of the gradient.
const meanDecay, varianceDecay = 0.9, 0.999

// biasCorrection scales the learning rate to make up for both having begun at zero.
func biasCorrection(steps float64) float64 {
	return math.Sqrt(1-math.Pow(varianceDecay, steps)) / (1 - math.Pow(meanDecay, steps))
}

// adam fits the evaluation's weights by the Adam optimiser (Kingma and Ba), one batch at a time.
type adam struct {
	weights        *vector
	penalties      *vector // the L2 penalty of each weight
	mean, variance vector
	steps          float64
}

// epoch makes one pass over the examples in random order.
func (a *adam) epoch(examples []example, rate float64, random *rand.Rand) {
	random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	for start := 0; start < len(examples); start += batchSize {
		batch := examples[start:min(start+batchSize, len(examples))]
		var gradient vector
		for i := range batch {
			a.weights.addGradient(&gradient, &batch[i])
		}
		a.step(&gradient, len(batch), rate)
		a.weights.limitScales()
	}
}

// step updates the weights. Gradient is the sum over so many examples.
func (a *adam) step(gradient *vector, examples int, rate float64) {
	const epsilon = 1e-10
	a.steps++
	rate *= biasCorrection(a.steps)
	for t := range gradient {
		for i, sum := range gradient[t] {
			g := sum/float64(examples) + a.penalties[t][i]*a.weights[t][i]
			a.mean[t][i] += (1 - meanDecay) * (g - a.mean[t][i])
			a.variance[t][i] += (1 - varianceDecay) * (g*g - a.variance[t][i])
			a.weights[t][i] -= rate * a.mean[t][i] / (math.Sqrt(a.variance[t][i]) + epsilon)
		}
	}
}
