//go:build !unix

package tui

func underJobControl() bool { return false }
