package main

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// patience is how long an engine may stay silent. It is far beyond any move's
// time, so that only a hung engine reaches it.
const patience = 3 * time.Minute

// A process is another engine, spoken to in lines of text.
type process struct {
	name  string
	cmd   *exec.Cmd
	input io.WriteCloser
	lines chan string
}

// findProgram also looks where Debian puts games, which is often not on PATH.
func findProgram(name string) (string, error) {
	path, err := exec.LookPath(name)
	if err != nil && filepath.Base(name) == name {
		if inGames, gamesErr := exec.LookPath("/usr/games/" + name); gamesErr == nil {
			return inGames, nil
		}
	}
	return path, err
}

func startProcess(name string, args ...string) (*process, error) {
	path, err := findProgram(name)
	if err != nil {
		return nil, err
	}
	p := &process{name: name, cmd: exec.Command(path, args...), lines: make(chan string, 256)}
	if p.input, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	output, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.lines)
		for scanner := bufio.NewScanner(output); scanner.Scan(); {
			p.lines <- scanner.Text()
		}
	}()
	return p, nil
}

// send writes one line. If the engine has died, the next await reports it.
func (p *process) send(format string, args ...any) {
	fmt.Fprintf(p.input, format+"\n", args...)
}

// await reads up to a line whose first word is word, and returns that line's
// words. The lines before it go to other, which may be nil.
func (p *process) await(word string, other func(words []string) error) ([]string, error) {
	deadline := time.After(patience)
	for {
		select {
		case <-deadline:
			return nil, fmt.Errorf("%s did not say %q within %v", p.name, word, patience)
		case line, open := <-p.lines:
			words := strings.Fields(line)
			switch {
			case !open:
				return nil, fmt.Errorf("%s ended before it said %q", p.name, word)
			case len(words) == 0:
			case words[0] == word:
				return words, nil
			case other != nil:
				if err := other(words); err != nil {
					return nil, fmt.Errorf("%s: %w", p.name, err)
				}
			}
		}
	}
}

// Close asks the engine to quit, and kills it if it will not.
func (p *process) Close() {
	p.send("quit")
	p.input.Close()
	kill := time.AfterFunc(2*time.Second, func() { _ = p.cmd.Process.Kill() })
	defer kill.Stop()
	for range p.lines {
		continue
	}
	_ = p.cmd.Wait() // its exit status says nothing about the games
}
