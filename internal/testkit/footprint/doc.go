// Package footprint measures the real binary in a pseudo-terminal, beside an
// empty Bubble Tea program: how soon it draws, and what it costs while it waits.
// It has only tests and benchmarks, which read /proc and so need Linux.
package footprint
