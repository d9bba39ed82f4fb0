//go:build linux

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"errant/rules"
	"errant/saves"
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

func (s *server) stop() {
	if s.command.ProcessState == nil {
		s.peakMemory()
		_ = s.command.Process.Signal(syscall.SIGTERM) // one that has died shows in the lost moves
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

// savedGames returns the games on the server's disk, by White's name.
func (s *server) savedGames() (map[string]*saves.Record, error) {
	games := map[string]*saves.Record{}
	for _, path := range s.gamePaths() {
		record, err := readGame(path)
		if err != nil {
			return nil, err
		}
		games[record.Players[rules.White].Name] = record
	}
	return games, nil
}

func (s *server) gamePaths() []string {
	paths, _ := filepath.Glob(filepath.Join(s.home, "server", "games", "*.pgn")) // the pattern is valid
	return paths
}

func readGame(path string) (*saves.Record, error) {
	for record, err := range saves.ReadFile(path, saves.ReadOptions{}) {
		return saves.AsReferee(record, err)
	}
	return nil, errors.New(path + " holds no game")
}
