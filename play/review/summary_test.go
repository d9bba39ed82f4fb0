package review

import (
	"strings"
	"testing"

	"errant/rules"
)

func TestTheSummaryNamesWhatDecidedTheGameAndWhatWasWellPlayed(t *testing.T) {
	const pgn = `[FEN "r1b2k1r/ppp1bppp/5q2/1B1Q4/8/2P5/PPP2PPP/R3R1K1 b"] 1... Qf4 2. Qd8+ Bxd8 3. Re8# 1-0`
	options := Options{Dir: t.TempDir()}
	if _, complete := open(t, pgn, options).Summary(); complete {
		t.Error("there is a summary before any verdict")
	}
	first := finished(t, pgn, options)
	for _, r := range []*Review{first, open(t, pgn, options)} { // The second is from the cache.
		summary, _ := r.Summary()
		got := summary.Text(rules.EngineLetters)
		for _, want := range []string{
			"White: accuracy 100%, with no mistakes.\nBlack: accuracy ",
			"with 1 blunder.\nWhat decided the game:\n1... Qf4?? took Black from ",
			"to losing (0%).\nWell played:\n2. Qd8+! was a sound sacrifice.\n",
		} {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in:\n%s", want, got)
			}
		}
	}
	reports := first.TurnReports(read(t, pgn).Game, 1, rules.EngineLetters)
	if !reports[0].Decisive || reports[1].Decisive || reports[1].Merit != "sacrifice" || reports[1].Mark != "" {
		t.Errorf("got %+v", reports)
	}
	const praise = "A sound sacrifice. Offers the queen on d8: White then forces mate."
	reviewedBefore := `[WhiteAccuracy "90"]` + strings.Replace(pgn, "Qd8+", "Qd8+ $1 {"+praise+"}", 1)
	for _, game := range []string{pgn, reviewedBefore} {
		if note := annotated(t, game).Note(1); note.Glyphs != "$1" || note.Comment != praise {
			t.Errorf("got %s {%s}", note.Glyphs, note.Comment)
		}
	}
}

func TestTheSummaryNamesOnlyTheFewWorstTurns(t *testing.T) {
	summary, _ := finished(t, blunders, Options{}).Summary()
	if len(summary.Decisive) != maxSummaryTurns || summary.Sections(rules.EngineLetters)[1].Heading != "What mattered most" {
		t.Error(summary.Text(rules.EngineLetters))
	}
	quiet, _ := finished(t, "1. e4 e5 1-0", Options{}).Summary()
	if got := quiet.Text(rules.EngineLetters); !strings.HasSuffix(got, "What decided the game:\nNo single mistake.\n") {
		t.Error(got)
	}
}
