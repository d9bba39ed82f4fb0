package ai_test

import (
	"runtime"
	"testing"

	"errant/ai"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestLowMemoryPlayersHoldNoSearchMemory(t *testing.T) {
	held := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc >> 20)
	}
	for _, variant := range rules.Games() {
		before := held()
		var players []*ai.Player
		for range 4 {
			p := ai.New(ai.Options{Level: ai.MaxLevel, Nodes: 1000, LowMemory: true})
			act(t, p, gametest.New(t, variant, ""))
			players = append(players, p)
		}
		if grown := held() - before; grown > 8 { // Each would hold over 10 MB.
			t.Errorf("%s: four players hold %d MB", variant, grown)
		}
		runtime.KeepAlive(players)
	}
}
