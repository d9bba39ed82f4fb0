package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type object = map[string]any

func replayRun(t *testing.T, stdin string, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	code = Run(t.Context(), append([]string{"replay"}, args...), strings.NewReader(stdin), &out, &errs)
	return code, out.String(), errs.String()
}

func sharedPath(name ...string) string {
	return filepath.Join(append([]string{"..", "..", "testdata"}, name...)...)
}

func sharedFile(t *testing.T, name ...string) string {
	t.Helper()
	data, err := os.ReadFile(sharedPath(name...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func decodeJSON[T any](t *testing.T, text string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatalf("%v in %s", err, text)
	}
	return value
}

// essence drops what may fairly differ: a FEN's counters and the order of squares.
func essence(field string, value any) any {
	switch value := value.(type) {
	case []any:
		return slices.SortedFunc(slices.Values(value), func(a, b any) int { return strings.Compare(a.(string), b.(string)) })
	case object:
		sides := object{}
		for side, squares := range value {
			sides[side] = essence(side, squares)
		}
		return sides
	case string:
		if field == "fen" {
			return strings.Fields(value)[:3]
		}
	}
	return value
}

func wantReports(t *testing.T, name string, want []object, stdin string, args ...string) {
	t.Helper()
	code, stdout, stderr := replayRun(t, stdin, append(args, "--json")...)
	lines := slices.Collect(strings.Lines(stdout))
	if code != exitOK || len(lines) != len(want) {
		t.Errorf("%s: exit %d with %d games: %s", name, code, len(lines), stderr)
		return
	}
	for i, line := range lines {
		got := decodeJSON[object](t, line)
		for field, value := range want[i] {
			if !reflect.DeepEqual(essence(field, got[field]), essence(field, value)) {
				t.Errorf("%s: %s is %v, want %v", name, field, got[field], value)
			}
		}
	}
}

func TestReplayReportsWhatASideKnows(t *testing.T) {
	const moves = "1. Gf3,G@f3 Gc6"
	both := object{"white": []any{"b1", "f3"}, "black": []any{"c6", "g8"}}
	revealed := object{"white": []any{"f3"}, "black": []any{}}
	wantReports(t, "the truth", []object{{"ghosts": both, "revealed": revealed, "possible": nil}}, moves, "-")
	wantReports(t, "as White", []object{{
		"fen": "r1bqkb1r/pppppppp/8/8/8/8/PPPPPPPP/R1BQKB1R w KQkq", "ghosts": object{"white": both["white"]}, "revealed": revealed,
		"possible": []any{"a6", "c6", "f6", "h6", "b8", "g8"}, "placements": 4.0,
	}}, moves, "-", "--as", "white")
}

func TestNoFormOfReplayTellsASideTooMuch(t *testing.T) {
	for _, format := range []string{"--json", "--pgn", "--json=false"} {
		code, one, _ := replayRun(t, "e4 Gc6 a3 Ga5 a4 Gc4 Bb5 h6", "-", "--as", "white", format)
		_, other, _ := replayRun(t, "e4 Gf6 a3 Gh5 a4 Gf4 Bb5 h6", "-", "--as", "white", format)
		if code != exitOK || !strings.Contains(one, "a ghost") || one != other {
			t.Errorf("with %s: exit %d\n%s\n%s", format, code, one, other)
		}
	}
}

func TestReplayInputs(t *testing.T) {
	type expected struct {
		Games        []object
		Error, Flags []string
	}
	for name, want := range decodeJSON[map[string]expected](t, sharedFile(t, "inputs", "expected.json")) {
		args := append([]string{sharedPath("inputs", name)}, want.Flags...)
		if want.Games != nil {
			wantReports(t, name, want.Games, "", args...)
			continue
		}
		code, _, stderr := replayRun(t, "", args...)
		_, reason, _ := strings.Cut(stderr, name)
		for _, word := range want.Error {
			if code != exitBadInput || !strings.Contains(strings.ToLower(reason), strings.ToLower(word)) {
				t.Errorf("%s: exit %d with %q, want a refusal that names the file and %q", name, code, stderr, word)
			}
		}
	}
}

func TestReplayReportsEveryBadGameAndPrintsTheRest(t *testing.T) {
	code, stdout, stderr := replayRun(t, "1. e5 *\n1. e4 *\n1. d5 *\n1. d4 *\n", "-", "--json")
	if code != exitBadInput || strings.Count(stdout, "\n") != 2 || !strings.Contains(stderr, "line 1,") || !strings.Contains(stderr, "line 3,") {
		t.Errorf("exit %d\n%s%s", code, stdout, stderr)
	}
}

func TestReplayForPeople(t *testing.T) {
	const want = `Ghostrider Chess: Ada - ?

8  r . b q k b . r
7  p p p p p p p p
6  . . . . . . . .
5  . . . . . . . .
4  . . . . P . . .
3  . . . . . . . .
2  P P P P . P P P
1  R . B Q K B . R
   a b c d e f g h

FEN       r1bqkb1r/pppppppp/8/8/4P3/8/PPPP1PPP/R1BQKB1R w KQkq - 1 2
Ghosts    White: b1 g1; Black: c6 g8
Revealed  White: none; Black: none
Result    0-1  Black wins by resignation
`
	if _, got, _ := replayRun(t, "White: Ada\n1. e4 Gc6 2. Resigns", "-"); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestReplayUsage(t *testing.T) {
	for _, args := range [][]string{{}, {"-", "--as", "red"}, {"-", "--json", "--pgn"}, {"-", "--letters", "x"}, {"-", "--variant", "atomic"}} {
		if code, stdout, _ := replayRun(t, "1. e4", args...); code != exitBadUsage || stdout != "" {
			t.Errorf("%v: exit %d with %q", args, code, stdout)
		}
	}
	for _, path := range []string{"no-such-file", t.TempDir()} {
		if code, _, stderr := replayRun(t, "", path); code != exitBadInput || strings.Count(stderr, path) != 1 {
			t.Errorf("%s: exit %d with %q", path, code, stderr)
		}
	}
}

func TestReplayNotesWhatItDropped(t *testing.T) {
	code, stdout, stderr := replayRun(t, "", sharedPath("inputs", "stale-castling.pgn"), "--json")
	if code != exitOK || strings.Count(stdout, "\n") != 1 || !strings.Contains(stderr, "right to castle") {
		t.Errorf("exit %d\n%s%s", code, stdout, stderr)
	}
}

func TestReplayInANamedEncoding(t *testing.T) {
	if _, got, _ := replayRun(t, "[White \"\xd2\xe0\xeb\xfc\"] 1. e4", "-", "--encoding", "windows-1251"); !strings.Contains(got, "Таль") {
		t.Errorf("got:\n%s", got)
	}
	if code, _, stderr := replayRun(t, "1. e4", "-", "--encoding", "klingon"); code != exitBadUsage || !strings.Contains(stderr, "klingon") {
		t.Errorf("exit %d with %q", code, stderr)
	}
}

func TestLettersChooseWhatIsPrintedOfASave(t *testing.T) {
	const foreign = "[Variant \"knightmate\"] [FEN \"k7/8/8/8/8/8/2q4P/K7 w\"] *"
	_, save, _ := replayRun(t, "1. b3 b6 2. Kb2 Nf6", "-", "--variant", "knightmate", "--letters", "inventor", "--pgn")
	if !strings.Contains(save, "2. Mb2 Kf6") {
		t.Fatalf("the clean form is not in engine letters:\n%s", save)
	}
	for format, want := range map[string]string{"--pgn": "2. Kb2 Nf6", "--json": "R1BQKBMR", "--json=false": "R1BQNBKR"} {
		if code, got, stderr := replayRun(t, save, "-", "--letters", "inventor", format); code != exitOK || !strings.Contains(got, want) {
			t.Errorf("%s: exit %d, want %s in:\n%s%s", format, code, want, got, stderr)
		}
	}
	_, save, _ = replayRun(t, foreign, "-", "--pgn")
	for letters, want := range map[string]string{"engine": "Kxc2\n", "inventor": "Nxc2\n"} {
		var out strings.Builder
		Run(t.Context(), []string{"best", "-", "--nodes", "2000", "--letters", letters}, strings.NewReader(save), &out, &out)
		if out.String() != want {
			t.Errorf("best in %s letters printed %q", letters, out.String())
		}
	}
}
