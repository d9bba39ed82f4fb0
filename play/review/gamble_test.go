package review

import (
	"strings"
	"testing"

	"errant/ai"
	"errant/rules"
	"errant/saves"
)

const raid = `[Variant "ghostrider"] 1. Gf3 d5 2. Ge5 e6 3. Gc6 bxc6 {resigns} 0-1`

func TestAGambleIsCachedAndReportedWithItsOdds(t *testing.T) {
	const odds = "It wins the queen on d8 if Black overlooks it (35% likely), and otherwise loses the ghost."
	options := Options{Dir: t.TempDir()}
	first := finished(t, raid, options)
	gamble := &first.turns[4].Verdict
	gamble.Gamble = ai.Gamble{Chance: 0.35, Victim: rules.Queen, Target: rules.SquareAt(3, 7)}
	gamble.Best = rules.Action{Move: rules.Move{From: rules.SquareAt(3, 1), To: rules.SquareAt(3, 3)}}
	first.saveCache()

	r := open(t, raid, options)
	if got := Describe(r.Verdicts()[4], rules.EngineLetters); got != "3. Gc6!? is a gamble. "+odds+"\nSafer was d4.\n" {
		t.Error(got)
	}
	report := r.TurnReports(read(t, raid).Game, 1, rules.EngineLetters)[4]
	if report.Mark != "" || report.Best != "d4" || *report.Gamble != (GambleReport{Chance: 0.35, Victim: "queen", Target: "d8"}) {
		t.Errorf("%+v", report)
	}
	pgn := raid
	for range 2 { // The second review must replace the first one's comment.
		var out strings.Builder
		if err := saves.Write(&out, r.Annotate(read(t, pgn), rules.EngineLetters)); err != nil {
			t.Fatal(err)
		}
		pgn = out.String()
		if note := read(t, pgn).Note(4); note.Glyphs != "$5" || note.Comment != "A gamble. "+odds+" Safer was d4." {
			t.Errorf("got %s {%s}", note.Glyphs, note.Comment)
		}
	}
}
