package nnue

import "math/bits"

// The plain functions define what the assembly kernels do, and replace them on other processors.

// plainUpdate brings an accumulator to the next set of inputs. It adds the weights of those
// that come on, and subtracts the weights of those that go off.
func plainUpdate(a *accumulator, weights *[Inputs]Layer, next *InputSet) {
	for word := range next {
		for changed := next[word] ^ a.inputs[word]; changed != 0; changed &= changed - 1 {
			bit := bits.TrailingZeros64(changed)
			sign := int16(next[word]>>bit&1)*2 - 1
			for side := range a.layers {
				for i, weight := range &weights[a.perspectives[side].input(word, bit)] {
					a.layers[side][i] += sign * weight
				}
			}
		}
	}
	a.inputs = *next
}

// plainOutput clips and squares each unit (SCReLU), and returns their weighted sum.
func plainOutput(layer, weights *Layer) (total int32) {
	for i, sum := range layer {
		unit := min(max(sum, 0), HiddenScale)
		total += int32(unit*weights[i]) * int32(unit)
	}
	return total
}

// update is plainUpdate, in assembly if the processor allows.
func update(a *accumulator, weights *[Inputs]Layer, next *InputSet) {
	if vectorised {
		vectorUpdate(a, weights, next)
	} else {
		plainUpdate(a, weights, next)
	}
}

// output is plainOutput, in assembly if the processor allows.
func output(layer, weights *Layer) int32 {
	if vectorised {
		return vectorOutput(layer, weights)
	}
	return plainOutput(layer, weights)
}
