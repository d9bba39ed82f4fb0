package review

import (
	"testing"
	"time"

	"errant/ai"
	"errant/ai/search"
	"errant/rules"
)

// BenchmarkFirstReview reviews 40 moves between two weak players, as White's.
func BenchmarkFirstReview(b *testing.B) {
	for _, variant := range rules.Games() {
		b.Run(variant.String(), func(b *testing.B) {
			var verdict time.Duration
			for b.Loop() {
				b.StopTimer()
				game := fortyMoves(b, variant)
				b.StartTimer()
				started := time.Now()
				r, err := New(game, Options{Player: rules.WhiteSeat, Abandoned: true})
				if err != nil {
					b.Fatal(err)
				}
				verdict = 0
				for range r.Run(b.Context()) {
					if verdict == 0 {
						verdict = time.Since(started)
					}
				}
			}
			b.ReportMetric(verdict.Seconds(), "s-to-first-verdict")
		})
	}
}

// fortyMoves returns the start of the first seeded game that lasts so long. It is
// played again, so that it comes with no deduction done.
func fortyMoves(b *testing.B, variant rules.Variant) *rules.Game {
	b.Helper()
	for seed := uint64(1); ; seed++ {
		game, _ := rules.NewGame(variant.Start())
		fresh, _ := rules.NewGame(variant.Start())
		players := [2]*ai.Player{ai.New(ai.Options{Level: 4, Seed: seed, Nodes: 3000}), ai.New(ai.Options{Level: 4, Seed: ^seed, Nodes: 3000})}
		for !game.Outcome().Over() {
			view := game.View(rules.SeatOf(game.ToAct()))
			if view.MoveNumber() > 40 && !game.Pending() {
				return fresh
			}
			action, err := players[game.ToAct()].Choose(b.Context(), view, search.Clock{})
			if err != nil || game.Apply(action) != nil || fresh.Apply(action) != nil {
				b.Fatal("the game cannot go on: ", err)
			}
		}
	}
}
