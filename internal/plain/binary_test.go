//go:build unix

package plain

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"errant/internal/testkit/ptytest"
)

func TestCommandLineOnPipes(t *testing.T) {
	home := t.TempDir()
	for _, c := range []struct{ args, input, want string }{
		{"play knightmate --plain --vs human", "e4\n", "White: pawn e2 to e4."},
		{"resume --plain", "e5", "Black: pawn e7 to e5."},
		{"--plain", "", "1, Continue Knightmate at move 2."},
		{"--plain play ghostrider --side black --level 1", "", "Your move."},
		{"puzzles peaceful --plain", "", "A puzzle in Peaceful Knights"},
		{"puzzles --plain", "knightmate\ndaily\n", "A puzzle in Knightmate"},
	} {
		command := exec.Command(ptytest.Binary(t), strings.Fields(c.args)...)
		command.Env, command.Stdin = append(os.Environ(), "ERRANT_HOME="+home), strings.NewReader(c.input)
		output, err := command.CombinedOutput()
		if err != nil || !strings.Contains(string(output), c.want) {
			t.Errorf("errant %s: %v, and no %q in:\n%s", c.args, err, c.want, output)
		}
	}
}

func TestNoEscapeCodesOnATerminal(t *testing.T) {
	terminal := ptytest.Start(t, ptytest.Options{}, "play", "ghostrider", "--plain", "--level", "1")
	terminal.Wait("Your move.")
	terminal.Line("e4")
	terminal.Wait("Black: ")
	must(t, terminal.Process.Signal(os.Interrupt))
	if code := terminal.Exit(); code != 0 || strings.Contains(terminal.Output(), "\x1b") {
		t.Errorf("exit code %d after %q", code, terminal.Output())
	}
	wantInOrder(t, terminal.Output(), "errant resume --plain")
}
