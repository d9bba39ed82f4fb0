//go:build linux

package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

// usage is processor time. The whole machine's shows whether a run was disturbed.
type usage struct{ server, clients, machine float64 }

// readUsage returns the seconds used so far; see proc_pid_stat(5) and proc_stat(5).
func readUsage(s *server) usage {
	const user, system = 13, 14
	return usage{
		server:  seconds(fmt.Sprintf("/proc/%d/stat", s.command.Process.Pid), user, system),
		clients: seconds("/proc/self/stat", user, system),
		machine: seconds("/proc/stat", 1, 2, 3, 6, 7, 8), // all but idle and waiting for the disk
	}
}

// coresSince returns the average number of cores in use between two readings.
func (u usage) coresSince(before usage, elapsed time.Duration) usage {
	s := elapsed.Seconds()
	return usage{server: (u.server - before.server) / s, clients: (u.clients - before.clients) / s, machine: (u.machine - before.machine) / s}
}

// seconds adds up the fields of a file that counts hundredths of a second.
func seconds(path string, indexes ...int) (sum float64) {
	data, _ := os.ReadFile(path) // a server that has died shows in the lost moves
	fields := strings.Fields(string(data))
	for _, i := range indexes {
		if i < len(fields) {
			ticks, _ := strconv.Atoi(fields[i])
			sum += float64(ticks) / 100
		}
	}
	return sum
}
