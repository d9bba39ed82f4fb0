//go:build unix

package tui

import "golang.org/x/sys/unix"

// underJobControl reports whether a shell could bring a suspended program back.
// One that was started straight from a terminal, ssh or a container is in its
// session leader's group, and would wait for ever.
func underJobControl() bool {
	session, err := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return err == nil && session != group
}
