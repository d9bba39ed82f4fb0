package main

import "errant/ai/nnue"

// A row has a real number for each hidden unit.
type row [nnue.Hidden]float32

// A half is one side's hidden layer for one position.
type half struct {
	units  row          // clipped, but not yet squared
	inputs []nnue.Input // the rows that add up to them
}

// Training does little but these, so amd64 replaces them with assembly.
var forwardHalf, backwardHalf = plainForward, plainBackward

// plainForward works out the units, and returns their part of the score.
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

// plainBackward adds to the gradients, given the slope of the loss by that part.
func plainBackward(h *half, gradient *network, head, headGradient *row, slope float32) {
	var slopes row
	for i, x := range &h.units {
		headGradient[i] += slope * x * x
		if x < 1 {
			slopes[i] = 2 * slope * x * head[i]
		}
	}
	for _, input := range h.inputs {
		for i, slope := range &slopes {
			gradient[input][i] += slope
		}
	}
}
