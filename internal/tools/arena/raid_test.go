package main

import (
	"flag"
	"testing"

	"errant/internal/tools/arena/raider"
	"errant/rules"
)

var screenRaids = flag.Bool("raids", false, "look for the raids that pay most, and measure those too")

// The player is limited by nodes, so the result is the same on every machine.
func TestNoRaidWinsTheQueenInMostGames(t *testing.T) {
	const mostQueens = 0.55
	for _, level := range []string{"level:3", "level:8"} {
		r := raid{
			conditions:   conditions{variant: rules.Ghostrider, nodes: 3000},
			name:         level,
			answers:      raider.NewAnswers(),
			plans:        []string{"white g1f3 f3e5 e5c6 c6d8"},
			trials:       24,
			maxMoves:     4,
			screenNodes:  3000,
			screenTrials: 3,
			finalists:    3,
		}
		if *screenRaids {
			r.plans = nil
			r.trials = 40
		}
		plans, err := r.choosePlans(t.Context(), t.Output())
		if err != nil {
			t.Fatal(err)
		}
		defender, err := newPlayer(level, r.conditions)
		if err != nil {
			t.Fatal(err)
		}
		for _, plan := range plans {
			record, err := r.newTester(defender, r.conditions).Measure(t.Context(), plan, measuringSeeds, r.trials)
			t.Log(level, record)
			if err != nil || record.QueenShare() > mostQueens {
				t.Errorf("against %s: %v, %v", level, record, err)
			}
		}
	}
}
