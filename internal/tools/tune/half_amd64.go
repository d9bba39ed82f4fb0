package main

import "golang.org/x/sys/cpu"

//go:noescape
func vectorForward(h *half, weights *network, head *row) float32

//go:noescape
func vectorBackward(h *half, gradient *network, head, headGradient *row, slope float32)

func init() {
	if cpu.X86.HasAVX2 {
		forwardHalf, backwardHalf = vectorForward, vectorBackward
	}
}
