package cli

import (
	"strconv"
	"strings"
	"testing"
)

// runLine runs a command line that must succeed, and returns what it printed.
func runLine(t *testing.T, stdin string, args ...string) string {
	t.Helper()
	var stdout, stderr strings.Builder
	if code := Run(t.Context(), args, strings.NewReader(stdin), &stdout, &stderr); code != exitOK {
		t.Fatalf("%v: exit %d: %s", args, code, &stderr)
	}
	return stdout.String()
}

func TestBestCannotPeek(t *testing.T) {
	// The records of a row differ only in what the player to act cannot know.
	for name, records := range map[string][]string{
		"a ghost that hangs, or not": {
			"1. e4 Gc6 2. d4 Ge5", "1. e4 Gf6 2. d4 Gg8", "1. e4 Gf6 2. d4 Gg4",
		},
		"a ghost check from either square": {
			"1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+", "1. e4 Gc6 2. e5 Gxe5 3. d4 Gd3+",
		},
		"a move that was pending, or not": {
			"1. e4 Gc6 2. a3 Ga5 3. a4 Gc4 4. Bb5 h6", "1. e4 Gf6 2. a3 Gh5 3. a4 Gf4 4. Bb5 h6",
		},
		"the choice to block, whatever came with the move": {
			"1. e4 Gc6 2. Gf3 Ga5 3. Ge5 Gc4 {[%pending Bb5]}", "1. e4 Gc6 2. Gc3 Ga5 3. Ga4 Gc4 {[%pending Bb5,G@g1]}",
		},
	} {
		for seed, level := range []string{"3", "8"} {
			best := func(record string) string {
				return runLine(t, record, "best", "-", "--variant", "ghostrider",
					"--level", level, "--nodes", "20000", "--seed", strconv.Itoa(seed))
			}
			want := best(records[0])
			for _, record := range records[1:] {
				if got := best(record); got != want {
					t.Errorf("%s, level %s: %q after %s, but %q after %s", name, level, got, record, want, records[0])
				}
			}
		}
	}
}
