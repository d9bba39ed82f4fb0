package solver

import (
	"slices"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestEveryKeyIsListedOnce(t *testing.T) {
	for _, c := range []struct {
		name    string
		variant rules.Variant
		fen     string
		turns   int
		want    []string
	}{
		{"a sound problem", rules.Chess, smothered, 2, []string{"Qg8+ Rxg8 Nf7#"}},
		{"a cook", rules.Chess, "6k1/5ppp/8/8/8/8/8/RR2K3 w", 1, []string{"Ra8#", "Rb8#"}},
		{"each knight step", rules.Peaceful, "6k1/5ppp/8/8/8/8/n7/1R2K2N w", 1, []string{"Nf2,Rb8#", "Ng3,Rb8#"}},
		{"no needless reveal", rules.Ghostrider, "6k1/5ppp/8/8/8/8/8/RR2K2G w", 1, []string{"Ra8#", "Rb8#"}},
		{"a block makes the reveal needless", rules.Ghostrider, "7k/8/8/5B2/8/3g4/r4PPP/6K1 b", 1, []string{"Ra1+ Bb1 block d3"}},
		{"a needed reveal", rules.Ghostrider, "6k1/5ppp/8/8/8/8/6PP/rR3G1K w", 1, []string{"Rb8,G@f1#"}},
		{"the event", rules.PeacefulEvent, "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w", 1, []string{"event Nf6,Qxh8#"}},
	} {
		task := NewTask(gametest.New(t, c.variant, c.fen), Mate, c.turns)
		var got []string
		for _, line := range task.KeyLines(unlimited()) {
			got = append(got, strings.Join(task.Write(line), " "))
		}
		slices.Sort(got)
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
