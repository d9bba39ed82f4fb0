package search

import (
	"testing"

	"errant/rules/board"
)

var allRules = map[string]board.Rules{"chess": board.Orthodox, "knightmate": board.Knightmate, "peaceful": board.Peaceful}

// BenchmarkSearch plays the first moves of a game against itself.
func BenchmarkSearch(b *testing.B) {
	for name, rules := range allRules {
		b.Run(name, func(b *testing.B) {
			config := Strongest(rules)
			config.Megabytes = 16
			s := New(config)
			nodes := 0
			b.ReportAllocs()
			for b.Loop() {
				s.Reset(Handicap{})
				game := []board.Position{board.Start(rules)}
				for range 60 {
					result := s.Search(b.Context(), game, Limits{Nodes: 50000}, nil)
					game = append(game, game[len(game)-1].AfterAll(result.Turn()))
					nodes += result.Nodes
				}
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}
