package main

import "errant/ai/nnue"

// A row has a floating-point number for each hidden unit.
type row [nnue.Hidden]float32

// A half is one side's hidden layer for one position.
type half struct {
	units  row          // clipped, but not yet squared
	inputs []nnue.Input // the network's rows that add up to them
}

// Training spends nearly all its time in these, so amd64 replaces them with assembly.
var forwardHalf, backwardHalf = plainForward, plainBackward

// plainForward computes the units, and returns their part of the score under one head.
func plainForward(h *half, weights *network, head *row) (sum float32) {
	h.units = row{}
	for _, input := range h.inputs {
		for i, weight := range &weights[input] {
			h.units[i] += weight
		}
	}
	for i, x := range &h.units {
		x = min(max(x, 0), 1)
		h.units[i] = x
		sum += x * x * head[i]
	}
	return sum
}

// plainBackward adds to the gradients, given the derivative of the loss by that part of the score.
func plainBackward(h *half, gradient *network, head, headGradient *row, slope float32) {
	var unitSlopes row
	for i, x := range &h.units {
		headGradient[i] += slope * x * x
		if x < 1 { // A clipped unit has no gradient.
			unitSlopes[i] = 2 * slope * x * head[i]
		}
	}
	for _, input := range h.inputs {
		for i, unitSlope := range &unitSlopes {
			gradient[input][i] += unitSlope
		}
	}
}
