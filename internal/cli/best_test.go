package cli

import (
	"regexp"
	"strings"
	"testing"
)

func TestBest(t *testing.T) {
	const bishopForKnight = `[Variant "peaceful-event"] [FEN "rn1qkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKB1R w KQkq - 0 1"] *`
	for _, c := range []struct {
		record, flags string
		code          int
		want          string // on standard output, or for a failure on standard error
	}{
		{"1. f3 e5 2. g4", "--variant chess", exitOK, `^Qh4#\n$`},
		{"1. e4 e5 2. Bc4 Bc5 3. Bxf7", "--variant knightmate --nodes 500", exitOK, `^Mxf7\n$`},
		{"1. Nf3,e4", "--variant peaceful --level 1 --seed 5", exitOK, `^N\w\w,\w+\n$`},
		{bishopForKnight, "--level 7", exitOK, `^\{\[%event\]\} N\w\w,\w+\n$`},
		{"1. f3 e5 2. g4 Qh4#", "--variant chess", exitBadInput, "the game is over: Black wins"},
		{"1. e5", "--variant chess", exitBadInput, "e5"},
		{"", "--level 9", exitBadUsage, "--level must be from 1 to 8"},
		{"", "--nodes 0", exitBadUsage, "--nodes must be above 0"},
		{"", "--movetime -1s", exitBadUsage, "--movetime must be above 0"},
	} {
		var stdout, stderr strings.Builder
		code := Run(t.Context(), strings.Fields("best - "+c.flags), strings.NewReader(c.record), &stdout, &stderr)
		got := stdout.String()
		if c.code != exitOK {
			got = stderr.String()
		}
		if code != c.code || !regexp.MustCompile(c.want).MatchString(got) {
			t.Errorf("%q %s: exit %d with %q and %q", c.record, c.flags, code, &stdout, &stderr)
		}
	}
}
