package footprint

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"

	tuiterminal "errant/tui/terminal"
)

// anyFrame ends the sequence that moves the cursor. Every frame has one, and is sent in one write.
const anyFrame = "H"

// A terminal is where a program runs. It only looks for text, since emulating a screen would be timed too.
type terminal struct {
	width, height uint16
	silent        bool   // it answers no query
	pictures      string // its answers to the queries about graphics, if it shows pictures
}

var standard = terminal{width: 80, height: 24}

// A program is a running process and its terminal.
type program struct {
	tb      testing.TB
	cmd     *exec.Cmd
	pty     *os.File
	home    string
	started time.Time
	output  chan string
}

// start runs a program with an empty home folder, until the end of the test.
func (t terminal) start(tb testing.TB, path string, args ...string) *program {
	tb.Helper()
	p := &program{tb: tb, cmd: exec.Command(path, args...), home: tb.TempDir(), output: make(chan string, 1024)}
	p.cmd.Env = []string{"ERRANT_HOME=" + p.home, "TERM=xterm-256color", "COLORTERM=truecolor", "LANG=C.UTF-8"}
	p.started = time.Now()
	var err error
	p.pty, err = pty.StartWithSize(p.cmd, &pty.Winsize{Cols: t.width, Rows: t.height})
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(p.stop)
	go p.read(t)
	return p
}

// timeUntil starts a program, and returns how long it takes to write some text.
func (t terminal) timeUntil(tb testing.TB, text, path string, args ...string) time.Duration {
	p := t.start(tb, path, args...)
	defer p.stop()
	p.await(text)
	return time.Since(p.started)
}

// read passes on the program's output, and answers its queries as the terminal would.
func (p *program) read(t terminal) {
	defer close(p.output)
	buffer := make([]byte, 1<<16)
	for {
		n, err := p.pty.Read(buffer)
		if err != nil {
			return
		}
		// The cursor is asked for last, after the background colour.
		if !t.silent && bytes.Contains(buffer[:n], []byte("\x1b[6n")) {
			_, _ = p.pty.WriteString("\x1b]11;rgb:0000/0000/0000\x1b\\\x1b[1;1R") // it may have just been stopped
		}
		if t.pictures != "" && bytes.Contains(buffer[:n], []byte(tuiterminal.CellSizeQuery)) {
			_, _ = p.pty.WriteString(t.pictures) // likewise
		}
		p.output <- string(buffer[:n])
	}
}

func (p *program) stop() {
	_ = p.cmd.Process.Kill() // these fail if it has been stopped already
	_ = p.cmd.Wait()
	p.pty.Close()
}

// await reads until the text has been written, and returns all that it read.
func (p *program) await(text string) (output string) {
	p.tb.Helper()
	for deadline := time.After(time.Minute); !strings.Contains(output, text); {
		select {
		case chunk, running := <-p.output:
			if !running {
				p.tb.Fatalf("it ended without %q, after %q", text, output)
			}
			output += chunk
		case <-deadline:
			p.tb.Fatalf("no %q after %q", text, output)
		}
	}
	return output
}

// readAfter waits for a time, and returns all the output that has not been read.
func (p *program) readAfter(pause time.Duration) (output string) {
	time.Sleep(pause)
	for len(p.output) > 0 {
		output += <-p.output
	}
	return output
}

func (p *program) send(keys string) {
	p.tb.Helper()
	if _, err := p.pty.WriteString(keys); err != nil {
		p.tb.Fatal(err)
	}
}

// press sends keys, and returns how long the next frame took to arrive.
func (p *program) press(keys string) time.Duration {
	p.tb.Helper()
	began := time.Now()
	p.send(keys)
	p.await(anyFrame)
	return time.Since(began)
}

// cpuTime is the time that all its threads have spent on a processor.
func (p *program) cpuTime() (total time.Duration) {
	paths, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", p.cmd.Process.Pid))
	for _, path := range paths {
		total += time.Duration(p.numberIn(path, ""))
	}
	if total == 0 {
		p.tb.Skip("this kernel keeps no scheduler statistics")
	}
	return total
}

// peakMegabytes is the most memory that it has had resident.
func (p *program) peakMegabytes() float64 {
	return float64(p.numberIn(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid), "VmHWM:")) * 1024 / 1e6
}

// numberIn reads the first number after a label in a file.
func (p *program) numberIn(path, label string) (n int64) {
	text, err := os.ReadFile(path)
	if err == nil {
		_, rest, _ := strings.Cut(string(text), label)
		_, err = fmt.Sscan(rest, &n)
	}
	if err != nil {
		p.tb.Fatal(err)
	}
	return n
}

func buildEmpty(b *testing.B) string {
	path := filepath.Join(b.TempDir(), "empty")
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-o", path, "./testdata/empty").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	return path
}
