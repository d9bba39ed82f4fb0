//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// server is the process under test.
type server struct {
	command       *exec.Cmd
	home, address string
	startup       time.Duration // until it listened
	peak          int           // bytes of memory, when last seen
}

func startServer(binary, home string) (*server, error) {
	s := &server{command: exec.Command(binary, "serve", "--listen", "127.0.0.1:0"), home: home}
	s.command.Env = append(os.Environ(), "ERRANT_HOME="+home)
	s.command.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	log, err := s.command.StderrPipe()
	if err != nil {
		return nil, err
	}
	start := time.Now()
	if err := s.command.Start(); err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, rest, ok := strings.Cut(lines.Text(), "msg=listening address="); ok {
			s.startup = time.Since(start)
			s.address, _, _ = strings.Cut(rest, " ")
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return s, nil
		}
	}
	return nil, errors.Join(errors.New("the server did not start"), s.command.Wait())
}

// stop ends the server with a signal, unless it has ended.
func (s *server) stop(signal syscall.Signal) {
	if s.command.ProcessState == nil {
		s.peakMemory()
		_ = s.command.Process.Signal(signal) // one that has died shows in the lost moves
		_ = s.command.Wait()
	}
}

// peakMemory returns the most that the server has had resident, in bytes. The
// figure from wait(2) would not do, as it starts from this program's own.
func (s *server) peakMemory() int {
	if s.command.ProcessState == nil {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.command.Process.Pid)) // one that has died shows in the lost moves
		_, figure, _ := strings.Cut(string(status), "VmHWM:")
		var kilobytes int
		_, _ = fmt.Sscan(figure, &kilobytes)
		s.peak = kilobytes << 10
	}
	return s.peak
}
