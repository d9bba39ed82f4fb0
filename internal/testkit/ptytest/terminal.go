package ptytest

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Keys, as a terminal sends them.
const (
	Enter = "\r"
	Esc   = "\x1b"
	Up    = "\x1b[A"
	Down  = "\x1b[B"
	Right = "\x1b[C"
	Left  = "\x1b[D"
	CtrlC = "\x03"
)

// waitTimeout only ends a test that hangs.
const waitTimeout = 60 * time.Second

// Options say how to start the program. The zero value is an 80x24 terminal
// with 256 colours and UTF-8, and an empty ERRANT_HOME.
type Options struct {
	Home          string
	Width, Height int
	// Env is NAME=value pairs that add to or override the defaults.
	Env []string
	// Program is run in place of errant.
	Program string
	// Answers is the terminal's reply to errant's queries, such as KittyAnswers.
	Answers string
}

// A Terminal is a running program and its screen.
type Terminal struct {
	// Home is the program's ERRANT_HOME.
	Home    string
	Process *os.Process

	t       testing.TB
	cmd     *exec.Cmd
	pty     *os.File
	changed chan struct{}
	ended   chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	output bytes.Buffer
}

// Start runs errant with the arguments. It is killed when the test ends.
func Start(t testing.TB, o Options, args ...string) *Terminal {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("no pseudo-terminals on Windows")
	}
	if o.Home == "" {
		o.Home = t.TempDir()
	}
	if o.Program == "" {
		o.Program = Binary(t)
	}
	width, height := cmp.Or(o.Width, 80), cmp.Or(o.Height, 24)
	cmd := exec.Command(o.Program, args...)
	cmd.Env = append([]string{"ERRANT_HOME=" + o.Home, "TERM=xterm-256color", "LANG=C.UTF-8"}, o.Env...)
	file, err := pty.StartWithSize(cmd, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	if err != nil {
		t.Fatal(err)
	}
	term := &Terminal{
		Home: o.Home, Process: cmd.Process, t: t, cmd: cmd, pty: file,
		changed: make(chan struct{}, 1), ended: make(chan struct{}), screen: vt.NewEmulator(width, height),
	}
	Answer(term.screen, file, o.Answers)
	go func() { _, _ = io.Copy(io.Discard, term.screen) }() // The emulator blocks until its replies are read.
	go term.read()
	t.Cleanup(func() {
		_ = term.Process.Kill() // It may have ended by itself.
		<-term.ended
		file.Close()
	})
	return term
}

// read feeds the program's output to the emulator until the program ends.
func (term *Terminal) read() {
	defer close(term.ended)
	buffer := make([]byte, 1<<16)
	for {
		n, err := term.pty.Read(buffer)
		term.mu.Lock()
		term.output.Write(buffer[:n])
		_, _ = term.screen.Write(buffer[:n]) // It fails only once closed.
		term.mu.Unlock()
		select {
		case term.changed <- struct{}{}:
		default:
		}
		if err != nil {
			break
		}
	}
	_ = term.cmd.Wait() // Exit reports the status.
	if answers, ok := term.screen.InputPipe().(io.Closer); ok {
		answers.Close()
	}
}

// Send writes keys to the program, all in one write.
func (term *Terminal) Send(keys string) {
	term.t.Helper()
	if _, err := term.pty.WriteString(keys); err != nil {
		term.t.Fatalf("sending %q: %v\n%s", keys, err, term.Screen())
	}
}

// Line types a line and presses Enter.
func (term *Terminal) Line(text string) {
	term.t.Helper()
	term.Send(text + Enter)
}

// Click waits for the text and clicks the last place where it shows.
func (term *Terminal) Click(text string) {
	term.t.Helper()
	screen := term.Until(text, func(screen string) bool { return strings.Contains(screen, text) })
	above := screen[:strings.LastIndex(screen, text)]
	x, y := ansi.StringWidth(above[strings.LastIndex(above, "\n")+1:]), strings.Count(above, "\n")
	term.Send(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%[2]dm", x+1, y+1))
}

// HangUp closes the terminal, as closing its window does, and waits for the program to end.
func (term *Terminal) HangUp() {
	term.t.Helper()
	term.pty.Close()
	// A read that is waiting holds the terminal open, until the program next writes.
	_ = term.Process.Signal(syscall.SIGHUP)
	term.Exit()
}

// Screen returns the text on the screen now.
func (term *Terminal) Screen() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

// Output returns every byte that the program has written.
func (term *Terminal) Output() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.output.String()
}

// Wait waits until the screen shows all the texts, whatever their spacing, and
// returns it.
func (term *Terminal) Wait(texts ...string) string {
	term.t.Helper()
	return term.Until(strings.Join(texts, " and "), showsAll(texts))
}

// Insist sends the keys again and again until the screen shows all the texts.
func (term *Terminal) Insist(keys string, texts ...string) string {
	term.t.Helper()
	again := time.NewTicker(100 * time.Millisecond)
	defer again.Stop()
	term.Send(keys)
	return term.until(strings.Join(texts, " and "), showsAll(texts), again.C, keys)
}

func showsAll(texts []string) func(string) bool {
	return func(screen string) bool {
		return !slices.ContainsFunc(texts, func(text string) bool { return !Shows(screen, text) })
	}
}

// Until waits until the condition holds for the screen, and returns it.
func (term *Terminal) Until(what string, holds func(screen string) bool) string {
	term.t.Helper()
	return term.until(what, holds, nil, "")
}

// until waits for the condition, and sends the keys at each tick of resend, which may be nil.
func (term *Terminal) until(what string, holds func(string) bool, resend <-chan time.Time, keys string) string {
	term.t.Helper()
	deadline := time.After(waitTimeout)
	lastCheck := false
	for {
		screen := term.Screen()
		if holds(screen) {
			return screen
		}
		if lastCheck {
			term.t.Fatalf("never saw %q in:\n%s", what, screen)
		}
		select {
		case <-term.changed:
		case <-resend:
			term.Send(keys)
		case <-term.ended:
			lastCheck = true
		case <-deadline:
			lastCheck = true
		}
	}
}

// Exit waits for the program to end, and returns its exit code: -1 if a signal
// ended it. The screen then holds all that it wrote.
func (term *Terminal) Exit() int {
	term.t.Helper()
	select {
	case <-term.ended:
	case <-time.After(waitTimeout):
		term.t.Fatalf("still running:\n%s", term.Screen())
	}
	return term.cmd.ProcessState.ExitCode()
}

// Shows reports whether the text is in the screen, whatever the spacing.
func Shows(screen, text string) bool {
	normalize := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	return strings.Contains(normalize(screen), normalize(text))
}
