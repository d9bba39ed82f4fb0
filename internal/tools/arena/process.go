package main

import (
	"bufio"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"
)

const (
	// answerTimeout is far beyond any move's time, so that only a hung engine reaches it.
	answerTimeout = 3 * time.Minute
	// quitTimeout is how long an engine has to quit before it is killed.
	quitTimeout = 2 * time.Second
)

// A process is another engine, which reads and writes lines of text.
type process struct {
	name  string
	cmd   *exec.Cmd
	input io.WriteCloser
	lines chan string // its output; closed at the end
}

func startProcess(name string, args ...string) (*process, error) {
	cmd := exec.Command(name, args...)
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{name: name, cmd: cmd, input: input, lines: make(chan string, 256)}
	go func() {
		defer close(p.lines)
		scanner := bufio.NewScanner(output)
		for scanner.Scan() {
			p.lines <- scanner.Text()
		}
	}()
	return p, nil
}

// send writes one line. If the engine has died, the next await reports it.
func (p *process) send(format string, args ...any) {
	fmt.Fprintf(p.input, format+"\n", args...)
}

// await reads up to a line that begins with firstWord, and returns that line's words.
// It passes the lines before it to onOtherLine, which may be nil.
func (p *process) await(firstWord string, onOtherLine func(words []string) error) ([]string, error) {
	deadline := time.After(answerTimeout)
	for {
		select {
		case <-deadline:
			return nil, fmt.Errorf("%s did not say %q within %v", p.name, firstWord, answerTimeout)
		case line, running := <-p.lines:
			words := strings.Fields(line)
			switch {
			case !running:
				return nil, fmt.Errorf("%s ended before it said %q", p.name, firstWord)
			case len(words) == 0:
				continue
			case words[0] == firstWord:
				return words, nil
			case onOtherLine != nil:
				if err := onOtherLine(words); err != nil {
					return nil, fmt.Errorf("%s: %w", p.name, err)
				}
			}
		}
	}
}

// Close asks the engine to quit, and kills it if it does not.
func (p *process) Close() {
	p.send("quit")
	p.input.Close()
	kill := time.AfterFunc(quitTimeout, func() { _ = p.cmd.Process.Kill() })
	defer kill.Stop()
	for range p.lines {
		continue // Wait must not be called until all the output has been read.
	}
	_ = p.cmd.Wait() // The exit status says nothing about the games.
}
