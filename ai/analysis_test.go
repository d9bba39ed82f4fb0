package ai_test

import (
	"context"
	"math"
	"testing"

	"errant/ai"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestEveryGameIsAnalysedInSeveralLines(t *testing.T) {
	for _, variant := range rules.Variants() {
		game := gametest.New(t, variant, "")
		for range 3 { // so that it is Black's turn
			if err := game.Apply(gametest.ToAct(game).Actions()[0]); err != nil {
				t.Fatal(err)
			}
		}
		view := gametest.ToAct(game)
		ctx, cancel := context.WithCancel(t.Context())
		var last ai.Report
		err := ai.AnalyseLines(ctx, view, 99, func(r ai.Report) {
			last = r
			if r.Depth >= 2 {
				cancel()
			}
		})
		cancel()
		if err != nil || len(last.Lines) != ai.MaxLines {
			t.Fatalf("%v: %d lines, and %v", variant, len(last.Lines), err)
		}
		for i, line := range last.Lines {
			score := line.Score.For(view.Turn())
			if view.Check(line.Turns[0]) != nil || i > 0 && score > last.Lines[i-1].Score.For(view.Turn()) ||
				variant.Hidden() && (line.Worst.Score.For(view.Turn()) > score || line.Worst.Placement.Count() != 2) {
				t.Errorf("%v: line %d is %+v", variant, i, line)
			}
		}
		var ghosts float64
		for _, chance := range last.Belief {
			ghosts += chance
		}
		var want float64
		if variant.Hidden() {
			want = 2
		}
		if math.Abs(ghosts-want) > 0.001 {
			t.Errorf("%v: the belief adds up to %v ghosts", variant, ghosts)
		}
	}
}
