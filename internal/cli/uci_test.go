package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"errant/internal/testkit/gametest"
	"errant/internal/testkit/ptytest"
	"errant/rules"
)

func TestBareErrantSpeaksUCIOnlyIfAskedFirst(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	for _, c := range []struct {
		args   []string
		input  string
		speaks bool
	}{
		{nil, "uci\ngo depth 1\n", true},
		{nil, " uci\r\ngo depth 1", true},
		{nil, "isready\nuci\ngo depth 1\n", false},
		{nil, "", false},
		{[]string{"--plain"}, "uci\ngo depth 1\n", false},
	} {
		var out strings.Builder
		code := Run(t.Context(), c.args, strings.NewReader(c.input), &out, io.Discard)
		if spoke := code == exitOK && strings.Contains(out.String(), "uciok\n") && strings.Contains(out.String(), "bestmove"); spoke != c.speaks {
			t.Errorf("%v with %q: exit code %d, and\n%s", c.args, c.input, code, &out)
		}
	}
}

// The test speaks as XBoard does. Mf2 is a commoner's move, and only in
// Knightmate does the queen mate alone.
func TestPlaysKnightmateThroughUCI2WB(t *testing.T) {
	t.Setenv("PATH", filepath.Dir(ptytest.Binary(t))+string(os.PathListSeparator)+os.Getenv("PATH")+string(os.PathListSeparator)+"/usr/games")
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	adapter := exec.CommandContext(ctx, "uci2wb", "errant uci")
	if adapter.Err != nil {
		t.Skip(adapter.Err)
	}
	in, noInput := adapter.StdinPipe()
	out, noOutput := adapter.StdoutPipe()
	if err := errors.Join(noInput, noOutput, adapter.Start()); err != nil {
		t.Fatal(err)
	}
	defer func() {
		fmt.Fprintln(in, "quit")
		_ = adapter.Wait() // Its exit status tells nothing.
	}()
	lines := bufio.NewScanner(out)
	await := func(commands, pattern string) []string {
		t.Helper()
		fmt.Fprintln(in, commands)
		for wanted := regexp.MustCompile(pattern); lines.Scan(); {
			if found := wanted.FindStringSubmatch(lines.Text()); found != nil {
				return found
			}
		}
		t.Fatalf("after %q, nothing matched %s", commands, pattern)
		return nil
	}
	await("xboard\nprotover 2", `variants=".*knightmate`)
	await("", "done=1")

	const newGame, clocks, move = "new\nvariant knightmate\neasy\nlevel 40 5 0\nsd 4\n", "time 30000\notim 30000\n", `^move (\w+)`
	await(newGame+"ping 1", "^pong")
	first, second := await(clocks+"usermove f2f4", move)[1], await(clocks+"usermove g1f2", move)[1]
	gametest.New(t, rules.Knightmate, "", "f4", first, "Mf2", second)

	const queenMates = "k7/8/8/8/8/8/6K1/1Q6 w - - 0 1"
	await(newGame+"force\nsetboard "+queenMates+"\nping 2", "^pong")
	mate := await(clocks+"go", move)[1]
	if outcome := gametest.New(t, rules.Knightmate, queenMates, mate).Outcome(); outcome.Reason != rules.Checkmate {
		t.Errorf("%s does not mate", mate)
	}
}
