package ai_test

import (
	"runtime"
	"testing"
	"time"

	"errant/ai"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func liveMegabytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc >> 20)
}

func TestLowMemoryPlayersHoldNoSearchMemory(t *testing.T) {
	for _, variant := range rules.Games() {
		before := liveMegabytes()
		var players []*ai.Player
		for range 4 {
			p := ai.New(ai.Options{Level: ai.MaxLevel, Nodes: 1000, LowMemory: true})
			act(t, p, gametest.New(t, variant, ""))
			players = append(players, p)
		}
		if grown := liveMegabytes() - before; grown > 8 { // Each would hold over 10 MB.
			t.Errorf("%s: four players hold %d MB", variant, grown)
		}
		runtime.KeepAlive(players)
	}
}

// The process may grow to twice what is live, and endgame tables and hints come on top.
func TestTheTopLevelOnFourThreadsHoldsUnder40Megabytes(t *testing.T) {
	const outOfBook = "4k3/pppp4/8/8/8/8/4PPPP/R3K3 w"
	for variant, fen := range map[rules.Variant]string{
		rules.Knightmate: outOfBook,
		rules.Ghostrider: outOfBook,
		rules.Peaceful:   "n3k3/pppp4/8/8/8/8/4PPPP/R3K2N w",
	} {
		before := liveMegabytes()
		p := ai.New(ai.Options{Level: ai.MaxLevel, Threads: 4, MoveTime: time.Millisecond})
		act(t, p, gametest.New(t, variant, fen))
		if grown := liveMegabytes() - before; grown < 8 || grown >= 40 { // With less, it has not searched.
			t.Errorf("%s: the player holds %d MB", variant, grown)
		}
		runtime.KeepAlive(p)
	}
}
