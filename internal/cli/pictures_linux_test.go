package cli

import (
	"bufio"
	"encoding/binary"
	"flag"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"errant/internal/testkit/ptytest"
	"errant/themes"
)

var realTerminals = flag.Bool("terminals", false, "look at pictures in xterm and kitty, which needs them, Xvfb and xdotool")

// A desktop is an X display with one terminal on it, whose pixels are in a file.
type desktop struct {
	t    *testing.T
	home string
	env  []string
}

func (d *desktop) start(command *exec.Cmd) {
	command.Env = d.env
	if err := command.Start(); err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // it may have ended
		_ = command.Wait()
	})
}

func newDesktop(t *testing.T) *desktop {
	d := &desktop{t: t, home: t.TempDir()}
	server := exec.Command("Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "800x600x24", "-fbdir", d.home)
	output, _ := server.StdoutPipe()
	d.start(server)
	number, _ := bufio.NewReader(output).ReadString('\n')
	d.env = []string{"DISPLAY=:" + strings.TrimSpace(number), "ERRANT_HOME=" + d.home, "HOME=" + d.home, "LANG=C.UTF-8", "PATH=" + os.Getenv("PATH")}
	// In 16 colours, only a picture can have the colours of the squares.
	if err := os.WriteFile(filepath.Join(d.home, "settings.toml"), []byte(`colors = "16"`), 0o600); err != nil {
		t.Fatal(err)
	}
	return d
}

// boardPixels counts those with the colour of a square, as nearly as Sixel can name it.
func (d *desktop) boardPixels() (count int) {
	dump, err := os.ReadFile(filepath.Join(d.home, "Xvfb_screen0"))
	if err != nil {
		d.t.Fatal(err)
	}
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 3 }
	for _, isDark := range []bool{false, true} {
		square := color.RGBAModel.Convert(themes.Default().Palette(themes.TrueColor).Square(themes.Plain, isDark)).(color.RGBA)
		for pixel := dump[binary.BigEndian.Uint32(dump):]; len(pixel) >= 4; pixel = pixel[4:] {
			if near(pixel[2], square.R) && near(pixel[1], square.G) && near(pixel[0], square.B) {
				count++
			}
		}
	}
	return count
}

func (d *desktop) press(keys ...string) {
	command := exec.Command("xdotool", append([]string{"mousemove", "5", "5", "key"}, keys...)...)
	command.Env = d.env
	if output, err := command.CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool: %v: %s", err, output)
	}
}

func (d *desktop) until(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s, with %d pixels of the board", what, d.boardPixels())
		}
	}
}

func (d *desktop) liftCurtain() {
	d.t.Helper()
	d.until("the board", func() bool {
		d.press("space")
		return d.boardPixels() > 20000
	})
}

func (d *desktop) wantNoBoard(after string) {
	d.t.Helper()
	d.until("the board to go after "+after, func() bool { return d.boardPixels() == 0 })
}

func (d *desktop) signal(signal syscall.Signal) {
	text, _ := os.ReadFile(filepath.Join(d.home, "pid"))
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	if err == nil {
		err = syscall.Kill(pid, signal)
	}
	if err != nil {
		d.t.Fatal(err)
	}
}

func TestNoPictureOutlivesItsTextInARealTerminal(t *testing.T) {
	if !*realTerminals {
		t.Skip("it needs -terminals")
	}
	// After each end the shell waits for Enter, and then continues the game or starts another.
	const script = `set -m; trap : INT; while :; do
		fg || sh -c 'echo $$ >"$HOME/pid"; exec "$0" play ghostrider --vs human' "$0"
		: >"$HOME/shell"; read reply || exit
	done`
	for _, terminal := range [][]string{
		{"xterm", "-ti", "vt340", "-e"},
		{"kitty", "--config", "NONE", "-o", "remember_window_size=no", "-o", "initial_window_width=780", "-o", "initial_window_height=580"},
	} {
		t.Run(terminal[0], func(t *testing.T) {
			d := newDesktop(t)
			d.start(exec.Command(terminal[0], append(terminal[1:], "sh", "-c", script, ptytest.Binary(t))...))
			for _, step := range []struct {
				what  string
				do    func()
				shell bool // it returns to the shell
			}{
				{"a move", func() { d.press("e", "4", "Return") }, false},
				{"suspending", func() { d.press("ctrl+z") }, true},
				{"Ctrl+C", func() { d.press("ctrl+c") }, true},
				{"quit", func() { d.press("q", "u", "i", "t", "Return") }, true},
				{"SIGTERM", func() { d.signal(syscall.SIGTERM) }, true},
				{"SIGHUP", func() { d.signal(syscall.SIGHUP) }, true},
				{"a change of screen", func() { d.press("m", "o", "v", "e", "s", "Return") }, false},
			} {
				d.liftCurtain()
				step.do()
				d.wantNoBoard(step.what)
				if step.shell {
					d.until("the shell", func() bool { return os.Remove(filepath.Join(d.home, "shell")) == nil })
					d.press("Return")
				}
			}
		})
	}
}
