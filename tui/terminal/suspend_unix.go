//go:build unix

package terminal

import (
	"os"
	"runtime"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// CanSuspend reports whether a shell could resume the program after Ctrl+Z. A
// program started directly by a terminal, ssh or a container is in its session
// leader's process group, and would stay suspended for ever.
func CanSuspend() bool {
	session, err := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	if err != nil || session == group {
		return false
	}
	return runtime.GOOS != "linux" || startedByShell(group)
}

// startedByShell reports whether the nearest ancestor outside our process group
// does job control. An init such as tini also creates a group, but never notices
// that it has stopped. A shell can be recognised because it ignores SIGTSTP.
func startedByShell(ourGroup int) bool {
	// These are fields of /proc/PID/stat, counted from the one after the name.
	const parentField, groupField, ignoredSignalsField = 1, 2, 30
	pid := strconv.Itoa(os.Getppid())
	for {
		stat, err := os.ReadFile("/proc/" + pid + "/stat")
		afterName := string(stat[strings.LastIndexByte(string(stat), ')')+1:])
		fields := strings.Fields(afterName)
		if err != nil || len(fields) <= ignoredSignalsField {
			return false
		}
		if fields[groupField] != strconv.Itoa(ourGroup) {
			ignored, _ := strconv.ParseUint(fields[ignoredSignalsField], 10, 64)
			return ignored&(1<<(unix.SIGTSTP-1)) != 0
		}
		pid = fields[parentField]
	}
}
