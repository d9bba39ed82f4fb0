package cli

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errant/internal/testkit/ptytest"
)

func puzzleCommand(t *testing.T, args ...string) (code int, output string) {
	t.Helper()
	t.Setenv("ERRANT_HOME", t.TempDir())
	var out strings.Builder
	return Run(t.Context(), args, strings.NewReader(""), &out, &out), out.String()
}

func TestSolveAndPuzzlesAnswerOrExplain(t *testing.T) {
	for _, c := range []struct {
		args []string
		code int
		want string
	}{
		{[]string{"solve", "knightmate", "--fen", "n7/8/2K5/8/8/8/8/7N w"}, exitOK, "mate 1: Mb7#\n"},
		{[]string{"solve", "knightmate", "--all", "--fen", "k7/8/1MM5/8/8/8/8/7K w"}, exitOK, "mate 1: Mbb7#\nmate 1: Mcb7#\n"},
		{[]string{"solve", "knightmate", "--fen", "8/8/8/3k4/8/8/8/Q6K w"}, exitOK, "mate 4: "},
		{[]string{"solve", "knightmate", "--fen", "8/8/8/3k4/8/8/8/Q6K w", "--max", "3"}, exitOK, "no mate within 3\n"},
		{[]string{"solve", "knightmate", "--fen", "k7/1M6/8/8/8/8/8/7K b", "--max", "2"}, exitOK, "no mate within 2\n"},
		{[]string{"solve", "Peaceful", "--fen", "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w"}, exitOK, "mate 1: Nf6,Qxh8#\n"},
		{[]string{"solve", "knightmate", "--fen", "8/8/8/8/8/8/8/Q6K w"}, exitBadInput, "no royal knight"},
		{[]string{"solve", "knightmate"}, exitBadUsage, "--fen"},
		{[]string{"solve", "knightmate", "--fen", "8/8/8/3k4/8/8/8/Q6K w", "--max", "0"}, exitBadUsage, "--max"},
		{[]string{"puzzles", "draughts"}, exitBadUsage, "draughts"},
		{[]string{"puzzles", "export", "draughts"}, exitBadUsage, "draughts"},
		{[]string{"puzzles", "--file", "missing.pgn"}, exitBadInput, "missing.pgn"},
	} {
		if code, output := puzzleCommand(t, c.args...); code != c.code || !strings.Contains(output, c.want) {
			t.Errorf("%q: exit %d with %q, want %d with %q", c.args, code, output, c.code, c.want)
		}
	}
}

func TestExportedPuzzlesHaveTheirFields(t *testing.T) {
	fields := []string{"goal", "id", "pgn", "rating", "solution", "themes", "turns", "variant"}
	_, all := puzzleCommand(t, "puzzles", "export")
	games := map[any]int{}
	retired := 0
	for line := range strings.Lines(all) {
		puzzle := decodeJSON[map[string]any](t, line)
		if puzzle["retired"] == true {
			retired++
			delete(puzzle, "retired")
		}
		if got := slices.Sorted(maps.Keys(puzzle)); !slices.Equal(got, fields) {
			t.Fatalf("a puzzle has the fields %v", got)
		}
		games[puzzle["variant"]]++
	}
	if retired == 0 {
		t.Error("no puzzle is marked as retired")
	}
	if _, one := puzzleCommand(t, "puzzles", "export", "Ghostrider"); len(games) != 3 || strings.Count(one, "\n") != games["ghostrider"] {
		t.Errorf("all the games have %v, and Ghostrider alone %d", games, strings.Count(one, "\n"))
	}
}

func TestOwnPositionsArePractisedInATerminal(t *testing.T) {
	path := filepath.Join(t.TempDir(), "mine.pgn")
	if err := os.WriteFile(path, []byte("[FEN \"k7/8/2M5/8/8/8/8/7K w\"]\n\n*\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	term := ptytest.Start(t, ptytest.Options{}, "puzzles", "knightmate", "--file", path)
	term.Wait("White to play and mate in 1 move.")
	term.Line("Kb7")
	term.Wait("Solved.")
}

func TestABadRecordIsReportedAndTheRestAreSet(t *testing.T) {
	const path = "testdata/one-bad-puzzle.pgn"
	t.Setenv("ERRANT_HOME", t.TempDir())
	var out, errs strings.Builder
	code := Run(t.Context(), []string{"puzzles", "--plain", "--file", path}, strings.NewReader("Qb8\nnext\nQg8\nnext\n"), &out, &errs)
	if code != exitOK || strings.Count(out.String(), "Solved.") != 2 || !strings.Contains(errs.String(), `line 9, White's move 1, "Qb7"`) {
		t.Errorf("exit %d with:\n%s%s", code, &out, &errs)
	}

	term := ptytest.Start(t, ptytest.Options{}, "puzzles", "--file", path)
	term.Wait("mate in 1 move")
	term.Wait("Left out: 1 game")
	term.Line("Qb8")
	term.Wait("Solved.")
}

func TestAFileMayBeAnExportOrBeginWithTheOpponentsMove(t *testing.T) {
	_, export := puzzleCommand(t, "puzzles", "export", "knightmate")
	firstLine, _, _ := strings.Cut(export, "\n")
	const opponentFirst = `[FEN "3rk3/pp3ppp/8/3N4/8/8/PP3PPP/3R2K1 b - - 0 30"] 30... Ra8 31. Nc7+ Ke7 32. Nxa8 1-0`
	for _, c := range []struct{ content, input, want string }{
		{content: "\ufeff" + firstLine + "\r\n", input: "solution\n", want: "to play and"},
		{content: opponentFirst, input: "Nc7\n", want: "first move is read as the opponent's"},
	} {
		home := t.TempDir()
		t.Setenv("ERRANT_HOME", home)
		path := filepath.Join(t.TempDir(), "mine")
		if err := os.WriteFile(path, []byte(c.content), 0o600); err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		code := Run(t.Context(), []string{"puzzles", "--plain", "--file", path}, strings.NewReader(c.input), &out, &out)
		if code != exitOK || !strings.Contains(out.String(), c.want) {
			t.Errorf("exit %d with:\n%s", code, &out)
		}
		if _, err := os.Stat(filepath.Join(home, "progress.json")); err == nil {
			t.Error("a puzzle from a file changes the progress")
		}
	}
}
