//go:build amd64 || arm64

package nnue

import "golang.org/x/sys/cpu"

// vectorised is true if this processor can run the assembly kernels.
var vectorised = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 || cpu.ARM64.HasASIMD

//go:noescape
func vectorUpdate(a *accumulator, weights *[Inputs]Layer, next *InputSet)

//go:noescape
func vectorOutput(layer, weights *Layer) int32
