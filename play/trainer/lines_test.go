package trainer

import (
	"slices"
	"strings"
	"testing"

	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

func linesOf(t *testing.T, pgn string, side rules.Color) []puzzles.Line {
	t.Helper()
	record, err := saves.First(saves.Read(strings.NewReader(pgn), saves.ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	return puzzles.Lines(record, side)
}

func TestEachLineOfAChapterIsSet(t *testing.T) {
	const repertoire = "1. e4 e5 (1... c5 2. Nf3 d6) (1... e6) 2. Nf3 (2. d4 exd4 3. c3) (2. Nc3) (2. Ke2? d5 3. a3) Nc6 *"
	for _, c := range []struct {
		pgn  string
		side rules.Color
		want []string
	}{
		{repertoire, rules.White, []string{"e4 e5 Nf3", "e4 e5 d4 exd4 c3", "e4 c5 Nf3"}},
		{repertoire, rules.Black, []string{"e4 e5 Nf3 Nc6", "e4 e5 d4 exd4", "e4 e5 Ke2 d5", "e4 c5 Nf3 d6"}},
		{"1. e4 e5 2. Qh5? (2. Nf3) Nc6 3. Bc4 *", rules.White, []string{"e4 e5 Qh5 Nc6 Bc4", "e4 e5 Nf3"}},
		{"1. Nf3,e4 Nc6,d5 (1... Nf6,e5 2. Nc3,d4) 2. Nc3,exd5 *", rules.White, []string{"Nf3,e4 Nc6,d5 Nc3,exd5", "Nf3,e4 Nf6,e5 Nc3,d4"}},
		{"1. e4 Gc6 2. a3 Ga5 3. a4 Gc4 4. {[%try Bb5 blocked c4]} Bxc4 *", rules.White, []string{"e4 G? a3 G? a4 G? Bb5 Bxc4"}},
		{"1. e4 *", rules.Black, nil},
	} {
		var got []string
		for _, line := range linesOf(t, c.pgn, c.side) {
			session, err := line.Start(t.Context(), rules.EngineLetters)
			if err == nil {
				err = session.Solve(t.Context())
			}
			if err != nil {
				t.Fatal(err)
			}
			var moves []string
			for _, heard := range session.View().Log() {
				moves = append(moves, heard.Notation(rules.EngineLetters))
			}
			got = append(got, strings.Join(moves, " "))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s as %s: got %q", c.pgn, c.side, got)
		}
	}
}

func TestAMissedLineComesBackUntilItIsKnown(t *testing.T) {
	mode := Lines("Replies", linesOf(t, "1. e4 (1. d4 d5) (1. c4 e5) (1. f4 d5) e5 *", rules.Black))
	results := []puzzles.Result{puzzles.Failed, puzzles.Solved, puzzles.Solved, puzzles.Hinted, puzzles.Solved, puzzles.Solved}
	var titles []string
	var last *Exercise
	for n, result := range results {
		last = mode.exercise(n)
		last.scoreOnce(result)
		titles = append(titles, strings.TrimPrefix(last.Title, "Replies, line "))
	}
	want := []string{"1 of 4", "2 of 4", "3 of 4", "1 of 4, again", "4 of 4", "1 of 4, again"}
	if !slices.Equal(titles, want) || mode.exercise(len(results)) != nil || last.Score != "4 of 4 lines known" || last.NextLabel != "Finish" {
		t.Errorf("got %q, and then %+v", titles, last)
	}
}
