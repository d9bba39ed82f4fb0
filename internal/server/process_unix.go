//go:build unix

package server

import (
	"os/exec"
	"syscall"
)

// killWithChildren makes a command's timeout end the programs that it has started too.
func killWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
