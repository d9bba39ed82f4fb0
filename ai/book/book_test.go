package book

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"errant/ai/convert"
	"errant/rules/board"
)

// line writes a book's line for the position after some moves.
func line(t *testing.T, moves, turns string) string {
	t.Helper()
	p := board.Start(board.Knightmate)
	for move := range strings.FieldsSeq(moves) {
		plies, err := convert.ReadPlies(p, move)
		if err != nil {
			t.Fatal(err)
		}
		p = p.AfterAll(plies)
	}
	return p.FEN() + ";9;" + turns + "\n"
}

func startOf(t *testing.T, text string) *Entry {
	t.Helper()
	b, err := Parse(board.Knightmate, text)
	if err != nil {
		t.Fatal(err)
	}
	return b.Find(new(board.Start(board.Knightmate)))
}

func TestScoresAreBackedUpFromTheLeaves(t *testing.T) {
	start := startOf(t, line(t, "", "e2e4 30;d2d4 20;c2c4 10")+line(t, "e2e4", "e7e5 -30;d7d5 -40")+
		line(t, "e2e4 e7e5", "d2d4 -5")+line(t, "d2d4", "d7d5 -25"))
	var got []string
	for _, turn := range start.Turns {
		var plies []string
		for _, m := range turn.MainLine() {
			plies = append(plies, m.Coordinates(board.Knightmate))
		}
		got = append(got, fmt.Sprint(plies, turn.Score))
	}
	if want := "[d2d4 d7d5] 25, [c2c4] 10, [e2e4 e7e5 d2d4] -5"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestAReturnToAnEarlierPositionIsALeaf(t *testing.T) {
	// The bishops go out and back, so the last four positions form a cycle.
	start := startOf(t, line(t, "", "e2e4 1")+line(t, "e2e4", "e7e5 1")+line(t, "e2e4 e7e5", "f1e2 1")+
		line(t, "e2e4 e7e5 f1e2", "f8e7 1")+line(t, "e2e4 e7e5 f1e2 f8e7", "e2f1 1")+line(t, "e2e4 e7e5 f1e2 f8e7 e2f1", "e7f8 7"))
	if turn := start.Turns[0]; len(turn.MainLine()) != 6 || turn.Score != -7 {
		t.Errorf("the line has %d plies and scores %d", len(turn.MainLine()), turn.Score)
	}
}

func TestOnlyGoodTurnsWithAReplyInTheBookAreChosen(t *testing.T) {
	start := startOf(t, line(t, "", "e2e4 0;d2d4 0;c2c4 0;g2g3 30")+
		line(t, "e2e4", "e7e5 -30")+line(t, "d2d4", "d7d5 -20")+line(t, "c2c4", "c7c5 -10"))
	random := rand.New(rand.NewPCG(1, 1))
	chosen := map[string]int{}
	for range 200 {
		turn, _ := start.Choose(random)
		chosen[turn.Plies[0].Coordinates(board.Knightmate)]++
	}
	if len(chosen) != 2 || chosen["d2d4"] == 0 || chosen["e2e4"] < 2*chosen["d2d4"] {
		t.Errorf("chose %v", chosen)
	}
	if _, found := start.Turns[0].Next.Choose(random); found {
		t.Error("a leaf was chosen")
	}
}

func FuzzParse(f *testing.F) {
	start := new(board.Start(board.Peaceful)).FEN()
	for _, seed := range []string{start + ";9;g1f3,e2e4 12;b1c3,d2d4 -3\n", start + ";9;g1f3 1", start + ";9", ";;"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		b, err := Parse(board.Peaceful, text)
		if err != nil {
			return
		}
		for _, entry := range b.entries {
			again, err := Parse(board.Peaceful, entry.String())
			if err != nil || len(again.Find(&entry.Position).Turns) != len(entry.Turns) {
				t.Errorf("%s cannot be read back: %v", entry, err)
			}
		}
	})
}

func TestTheBuiltInBooksAreWholeAndSmall(t *testing.T) {
	for rules, load := range builtIn {
		if b := load(); b.Len() < 2000 || Find(new(board.Start(rules))) == nil {
			t.Errorf("rules %d: %d positions, or none for the start", rules, b.Len())
		}
	}
	var size int64
	entries, _ := files.ReadDir(".")
	for _, entry := range entries {
		info, _ := entry.Info()
		size += info.Size()
	}
	if size == 0 || size >= 1e6 {
		t.Errorf("the books take %d bytes", size)
	}
}
