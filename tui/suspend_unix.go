//go:build unix

package tui

import (
	"os"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// underJobControl reports whether a shell could bring a suspended program back.
// One that was started straight from a terminal, ssh or a container is in its
// session leader's group, and would wait for ever.
func underJobControl() bool {
	session, err := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return err == nil && session != group && (runtime.GOOS != "linux" || startedByShell(group))
}

// startedByShell reports whether the process that gave us our process group does
// job control. An init such as tini also makes a group, but never notices that
// it has stopped. What marks a shell is that it ignores the signal of Ctrl+Z.
func startedByShell(ours int) bool {
	// These are fields of /proc/PID/stat, counted from the one after the name.
	const parent, group, ignoredSignals = 1, 2, 30
	for pid := strconv.Itoa(os.Getppid()); ; {
		stat, err := os.ReadFile("/proc/" + pid + "/stat")
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if err != nil || len(fields) <= ignoredSignals {
			return false
		}
		if fields[group] != strconv.Itoa(ours) {
			ignored, _ := strconv.ParseUint(fields[ignoredSignals], 10, 64)
			return ignored&(1<<(unix.SIGTSTP-1)) != 0
		}
		pid = fields[parent]
	}
}
