//go:build amd64 || arm64

package nnue

import "golang.org/x/sys/cpu"

// vectorised is true if this processor can run the assembly kernels.
var vectorised = cpu.X86.HasAVX2 || cpu.ARM64.HasASIMD

//go:noescape
func vectorUpdate(accumulator *Layer, weights *[Inputs]Layer, added, removed []Input)

//go:noescape
func vectorOutput(accumulator, weights *Layer) int32
