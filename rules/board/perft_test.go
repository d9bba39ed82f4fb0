package board

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

var rulesByName = map[string]Rules{"chess": Orthodox, "knightmate": Knightmate, "peaceful": Peaceful}

type perftCase struct {
	position Position
	counts   []uint64
}

func perftCases(t *testing.T) []perftCase {
	t.Helper()
	data, err := os.ReadFile("testdata/perft.tsv")
	if err != nil {
		t.Fatal(err)
	}
	var cases []perftCase
	for _, line := range strings.Split(strings.TrimSpace(string(data)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		c := perftCase{position: mustParse(t, rulesByName[fields[0]], fields[1])}
		for text := range strings.FieldsSeq(fields[2]) {
			count, err := strconv.ParseUint(text, 10, 64)
			if err != nil {
				t.Fatal(err)
			}
			c.counts = append(c.counts, count)
		}
		cases = append(cases, c)
	}
	return cases
}

func mustParse(t *testing.T, rules Rules, fen string) Position {
	t.Helper()
	p, err := ParseFEN(rules, fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return p
}

func TestPerft(t *testing.T) {
	for _, c := range perftCases(t) {
		for i, want := range c.counts {
			if got := c.position.Perft(i + 1); got != want {
				t.Errorf("%s: perft %d is %d, want %d", c.position.FEN(), i+1, got, want)
			}
		}
	}
}

func TestMovesDoNotAllocate(t *testing.T) {
	for _, c := range perftCases(t) {
		lists := make([]MoveList, 4)
		if n := testing.AllocsPerRun(1, func() { c.position.perft(2, lists) }); n != 0 {
			t.Errorf("%s: %v allocations", c.position.FEN(), n)
		}
	}
}

func BenchmarkPerft(b *testing.B) {
	for name, depth := range map[string]int{"chess": 5, "knightmate": 5, "peaceful": 3} {
		b.Run(name, func(b *testing.B) {
			p := Start(rulesByName[name])
			var turns uint64
			for b.Loop() {
				turns += p.Perft(depth)
			}
			b.ReportMetric(float64(turns)/b.Elapsed().Seconds(), "turns/s")
		})
	}
}
