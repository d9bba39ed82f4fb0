//go:build !amd64 && !arm64

package nnue

const vectorised = false

var vectorUpdate, vectorOutput = plainUpdate, plainOutput
