package cli

import (
	"slices"
	"strings"
	"testing"

	"errant/play/review"
)

const (
	queenLeft   = `[Variant "knightmate"] 1. e4 e5 2. h3 Qg5 3. d3 Qf4 4. a3 *`
	hiddenGhost = `[Variant "ghostrider"] 1. e4 Gh6 2. Qh5 Gc6 `
)

func reviewCommand(t *testing.T, pgn string, flags ...string) (code int, stdout, stderr string) {
	t.Helper()
	t.Setenv("ERRANT_HOME", t.TempDir())
	var out, errs strings.Builder
	code = Run(t.Context(), append([]string{"review", "-", "--nodes", "3000"}, flags...), strings.NewReader(pgn), &out, &errs)
	return code, out.String(), errs.String()
}

func TestReviewPrintsAnObjectForEachTurn(t *testing.T) {
	_, out, _ := reviewCommand(t, queenLeft, "--json")
	var turns []review.TurnReport
	for line := range strings.Lines(out) {
		turn, fields := decodeJSON[review.TurnReport](t, line), decodeJSON[map[string]any](t, line)
		for _, field := range []string{"move", "side", "played", "best", "mark", "reason", "refutation"} {
			if _, has := fields[field]; has != (turn.Mark != "" || field != "reason" && field != "refutation") {
				t.Errorf("%s is wrongly there or missing in %s", field, line)
			}
		}
		turns = append(turns, turn)
	}
	if len(turns) != 7 {
		t.Fatalf("got:\n%s", out)
	}
	if v := turns[5]; v.Move != 3 || v.Side != "black" || v.Played != "Qf4" || v.Mark != "??" || !slices.Equal(v.Refutation, []string{"Bxf4", "exf4"}) {
		t.Errorf("got %+v", v)
	}
}

func TestReviewAnswersOrExplains(t *testing.T) {
	for _, c := range []struct {
		pgn   string
		flags []string
		code  int
		want  string
	}{
		{queenLeft, nil, exitOK, "4. a3?? is a blunder. Misses taking the queen on f4 with the bishop on c1"},
		{queenLeft, nil, exitOK, "with 1 blunder.\nWhat mattered most:\n3... Qf4?? took Black"},
		{queenLeft, []string{"--pgn"}, exitOK, "Qf4 $4 {A blunder. Puts the queen on f4"},
		{hiddenGhost + "1-0", []string{"--nodes", "12000"}, exitOK, "Refutation, with Black's ghosts on b8 and f6: Gxh5\n"},
		{`[Variant "peaceful-event"] 1. e4 e5 {[%event]} 2. Nc3,Qh5 Nc6,g6 3. Nf3,a3 *`, nil, exitOK, "Leaves the queen on h5 under attack"},
		{`[Variant "chess"] 1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 Nf6 6. e5 Ne4 7. d3 a6 8. a3 *`, nil, exitOK, "8. a3? is a mistake. Misses taking the knight"},
		{`[Variant "chess"][FEN "7k/8/8/8/8/8/5Q2/K7 w"] 1. Qf7 1/2-1/2`, nil, exitOK, "Ends the game in a draw by stalemate."},
		{`[Variant "knightmate"] *`, nil, exitOK, "No turn was played."},
		{queenLeft, []string{"--json", "--pgn"}, exitBadUsage, "json"},
		{queenLeft, []string{"--nodes", "0"}, exitBadUsage, "--nodes"},
		{`[Variant "knightmate"] 1. e5 *`, nil, exitBadInput, "e5"},
	} {
		if code, out, errs := reviewCommand(t, c.pgn, c.flags...); code != c.code || !strings.Contains(out+errs, c.want) {
			t.Errorf("%s %q: exit %d with:\n%s%s\nwant %d with %q", c.pgn, c.flags, code, out, errs, c.code, c.want)
		}
	}
}

func TestReviewShowsNothingOfAnUnfinishedGhostriderGame(t *testing.T) {
	for _, flags := range [][]string{nil, {"--json"}, {"--pgn"}} {
		if code, out, errs := reviewCommand(t, hiddenGhost+"*", flags...); code != exitBadInput || out != "" ||
			errs != "errant: a game with hidden pieces can be reviewed only once it is over\n" {
			t.Errorf("%q: exit %d with %q and %q", flags, code, out, errs)
		}
	}
}
