//go:build !unix

package server

import "os/exec"

// killWithChildren does nothing on a system without process groups, where errant has no server.
func killWithChildren(*exec.Cmd) {}
