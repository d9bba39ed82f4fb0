//go:build linux

package saves

import (
	"errant/rules"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func processorTime(b *testing.B) time.Duration {
	var used unix.Timespec
	if err := unix.ClockGettime(unix.CLOCK_PROCESS_CPUTIME_ID, &used); err != nil {
		b.Fatal(err)
	}
	return time.Duration(used.Nano())
}

// BenchmarkTree reads, writes and walks trees of 1,000 and of 10,000 nodes. Each
// should take about ten times the processor time at ten times the size.
func BenchmarkTree(b *testing.B) {
	shapes := map[string]func(nodes int) string{
		"random": func(nodes int) string {
			random, tree := rand.New(rand.NewPCG(1, 2)), mustRead(b, "1. Gf3").Tree()
			for tree.size < nodes {
				growRandomly(b, random, tree, max(nodes-tree.size, 20))
			}
			annotateRandomly(random, tree)
			return string(tree.Record().plainPGN(rules.EngineLetters))
		},
		"comb": func(nodes int) string { return strings.Repeat("Nf3 (a3) Nf6 (a6) Ng1 (a3) Ng8 (a6) ", nodes/8) },
		"fan":  func(nodes int) string { return "e4 " + strings.Repeat("(d4 d5) ", nodes/2) },
		"deep": func(nodes int) string {
			level := "Nf3 Nf6 Ng1 Ng8 a3 ("
			return "e4 (" + strings.Repeat(level, 98) + strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", (nodes-500)/4) + strings.Repeat(")", 99)
		},
	}
	for name, shape := range shapes {
		b.Run(name, func(b *testing.B) {
			texts, took := [2]string{shape(1000), shape(10_000)}, map[string]*[2]time.Duration{"read": {}, "write": {}, "walk": {}}
			var allocated [2]uint64
			for b.Loop() {
				for i, text := range texts {
					timed := func(what string, do func()) {
						runtime.GC()
						start := processorTime(b)
						do()
						took[what][i] += processorTime(b) - start
					}
					var record *Record
					var before, after runtime.MemStats
					runtime.ReadMemStats(&before)
					visited := 0
					timed("read", func() { record = mustRead(b, text) })
					timed("write", func() { record.plainPGN(rules.EngineLetters) })
					timed("walk", func() {
						for range record.Tree().All() {
							visited++
						}
					})
					runtime.ReadMemStats(&after)
					allocated[i] += after.TotalAlloc - before.TotalAlloc
					if visited < 900 || i == 1 && visited < 9900 {
						b.Fatalf("only %d nodes were read", visited)
					}
				}
			}
			b.ReportMetric(float64(allocated[1])/float64(allocated[0]), "times-the-memory")
			for what, times := range took {
				b.ReportMetric(times[1].Seconds()*1000/float64(b.N), what+"-ms")
				b.ReportMetric(times[1].Seconds()/times[0].Seconds(), what+"-times-as-long")
			}
		})
	}
}
