package puzzles

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

func fromPGN(pgn string) ([]Puzzle, error) {
	return FromRecords(saves.Read(strings.NewReader(pgn), saves.ReadOptions{}))
}

func TestThePuzzleIsFoundInEachLayout(t *testing.T) {
	const (
		beforeSlip = `[FEN "1r2k3/7p/8/3N4/8/8/7P/4K3 b - - 0 30"] `
		afterSlip  = `[FEN "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 31"] `
		ghosts     = `[Variant "ghostrider"][FEN "3r2k1/5ppp/8/8/8/8/5PPP/G3R1K1 b"] `
		pawns      = `[FEN "4k3/p7/8/8/8/8/P7/4K3 b"] `
	)
	for pgn, want := range map[string]struct{ prompt, note string }{
		beforeSlip + "30... Ra8 31. Nc7+ Ke7 32. Nxa8 1-0":    {"White to play and win material", opponentFirstNote},
		beforeSlip + "30... Ra8 31. Nc7+ Ke7 32. Nxa8 *":      {"White to play and win material", opponentFirstNote},
		beforeSlip + "30... Ra8 31. Nc7+ Ke7 32. Nxa8 h6 1-0": {"White to play and win material", opponentFirstNote},
		beforeSlip + "30... Ra8 *":                            {"White to play and win material", leadUpNote},
		beforeSlip + "30... Ra8 1-0":                          {"White to play and win material", leadUpNote},
		afterSlip + "31. Nc7+ Ke7 32. Nxa8 *":                 {"White to play and win material", solverFirstNote},
		afterSlip + "31. Nc7+ Ke7 *":                          {"White to play and win material", solverFirstNote},
		afterSlip + "*":                                       {"White to play and win material", ""},
		ghosts + "1... Rd2 2. Re8# 1-0":                       {"White to play and mate in 1", opponentFirstNote},
		pawns + "1... Ke7 *":                                  {"Find Black's best move", solverFirstNote + unprovedNote},
		pawns + "1... Ke7 2. Kd2 Kd6 *":                       {"Find Black's best move", solverFirstNote + unprovedNote},
		pawns + "1... Kd8 2. a4 a5 3. Kf2 1-0":                {"Find White's best move", opponentFirstNote + unprovedNote},
	} {
		own, err := fromPGN(pgn)
		if err != nil {
			t.Fatal(err)
		}
		s := start(t, own[0])
		if !strings.HasPrefix(s.Prompt(), want.prompt) || s.LayoutNote() != want.note {
			t.Errorf("%s\ngot  %s %s\nwant %s", pgn, s.Prompt(), s.LayoutNote(), want)
		}
		if err := s.Solve(t.Context()); err != nil {
			t.Errorf("%s: %v", pgn, err)
		}
	}
}

func exported(t testing.TB, puzzles ...Puzzle) string {
	t.Helper()
	var out strings.Builder
	for _, p := range puzzles {
		if err := json.NewEncoder(&out).Encode(p); err != nil {
			t.Fatal(err)
		}
	}
	return out.String()
}

func TestAnExportIsReadBack(t *testing.T) {
	for _, v := range Games() {
		want := All(v)[0]
		var indented bytes.Buffer
		if err := json.Indent(&indented, []byte(exported(t, want)), "", "  "); err != nil {
			t.Fatal(err)
		}
		text := "\n" + exported(t, want) + indented.String()
		got, err := FromExport(text, nil)
		if !IsExport(text) || err != nil || len(got) != 2 {
			t.Fatalf("%s: %d puzzles, and %v", v, len(got), err)
		}
		for _, p := range got {
			if !p.FromFile || start(t, p).Prompt() != start(t, want).Prompt() {
				t.Errorf("got %+v, want %+v", p, want)
			}
		}
	}
	if IsExport(`{"A quotation": he said} 1. e4 *`) {
		t.Error("a comment is taken for JSON")
	}
}

func TestABadLineOfAnExportIsReportedAndTheRestAreRead(t *testing.T) {
	good := exported(t, All(rules.Knightmate)[0])
	for want, bad := range map[string]string{
		"line 2: unexpected end": good[:40] + "\n",
		"line 2: its variant is": strings.Replace(good, "knightmate", "peaceful", 1),
		"line 2: its pgn":        `{"variant":"chess","pgn":"1. e5 *"}` + "\n",
		"line 2: the goal":       `{"variant":"chess","pgn":"1. e4 *","goal":"mate"}` + "\n",
	} {
		got, err := FromExport(good+bad+good, nil)
		wantText(t, fmt.Sprint(err), want)
		if len(got) != 2 {
			t.Errorf("%s: %d puzzles are left", want, len(got))
		}
	}
	_, err := FromExport(good, new(rules.Peaceful))
	wantText(t, fmt.Sprint(err), "no Peaceful Knights puzzle")

	untrue, err := FromExport(`{"variant":"chess","pgn":"1. e4 *","goal":"mate","turns":1}`, nil)
	if err != nil {
		t.Fatal(err)
	}
	_, err = untrue[0].Start(t.Context(), rules.EngineLetters)
	wantText(t, fmt.Sprint(err), "cannot be forced")
}

func FuzzFromExport(f *testing.F) {
	for _, v := range Games() {
		f.Add(exported(f, All(v)[:2]...))
	}
	f.Fuzz(func(t *testing.T, text string) {
		puzzles, err := FromExport(text, nil)
		if IsExport(text) && len(puzzles) == 0 && err == nil {
			t.Error("there is neither a puzzle nor an error")
		}
	})
}
