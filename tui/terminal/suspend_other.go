//go:build !unix

package terminal

// CanSuspend reports whether a shell could resume the program after Ctrl+Z.
func CanSuspend() bool { return false }
