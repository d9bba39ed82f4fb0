package nnue

// These say what the kernels in assembly do, and stand in for them elsewhere.

// plainUpdate adds the weights of some inputs to sums, and takes others' away.
func plainUpdate(sums *Layer, weights *[Inputs]Layer, added, removed []Input) {
	for _, input := range added {
		for i, weight := range &weights[input] {
			sums[i] += weight
		}
	}
	for _, input := range removed {
		for i, weight := range &weights[input] {
			sums[i] -= weight
		}
	}
}

// plainWeigh clips and squares each sum (SCReLU), and adds them up by weight.
func plainWeigh(sums, weights *Layer) (total int32) {
	for i, sum := range sums {
		unit := min(max(sum, 0), HiddenOne)
		total += int32(unit*weights[i]) * int32(unit)
	}
	return total
}

func update(sums *Layer, weights *[Inputs]Layer, added, removed []Input) {
	if vectorised {
		vectorUpdate(sums, weights, added, removed)
	} else {
		plainUpdate(sums, weights, added, removed)
	}
}

func weigh(sums, weights *Layer) int32 {
	if vectorised {
		return vectorWeigh(sums, weights)
	}
	return plainWeigh(sums, weights)
}
