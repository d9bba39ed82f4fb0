//go:build amd64 || arm64

package nnue

import "golang.org/x/sys/cpu"

var vectorised = cpu.X86.HasAVX2 || cpu.ARM64.HasASIMD

//go:noescape
func vectorUpdate(sums *Layer, weights *[Inputs]Layer, added, removed []Input)

//go:noescape
func vectorWeigh(sums, weights *Layer) int32
