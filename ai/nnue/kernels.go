package nnue

// The plain functions define what the assembly kernels do, and replace them on other processors.

// plainUpdate adds the weights of some inputs to an accumulator, and subtracts others'.
func plainUpdate(accumulator *Layer, weights *[Inputs]Layer, added, removed []Input) {
	for _, input := range added {
		for i, weight := range &weights[input] {
			accumulator[i] += weight
		}
	}
	for _, input := range removed {
		for i, weight := range &weights[input] {
			accumulator[i] -= weight
		}
	}
}

// plainOutput clips and squares each unit (SCReLU), and returns their weighted sum.
func plainOutput(accumulator, weights *Layer) (total int32) {
	for i, sum := range accumulator {
		unit := min(max(sum, 0), HiddenScale)
		total += int32(unit*weights[i]) * int32(unit)
	}
	return total
}

// update is plainUpdate, in assembly if the processor allows.
func update(accumulator *Layer, weights *[Inputs]Layer, added, removed []Input) {
	if vectorised {
		vectorUpdate(accumulator, weights, added, removed)
	} else {
		plainUpdate(accumulator, weights, added, removed)
	}
}

// output is plainOutput, in assembly if the processor allows.
func output(accumulator, weights *Layer) int32 {
	if vectorised {
		return vectorOutput(accumulator, weights)
	}
	return plainOutput(accumulator, weights)
}
