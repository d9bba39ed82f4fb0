package ui

import (
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestAFrameDeducesOnlyWhatIsQuick(t *testing.T) {
	quick := gametest.New(t, rules.Ghostrider, "", "e4", "Gc6", "d4", "Gf6").View(rules.WhiteSeat)
	const moves = "Gf2 Gf6 Ggh3 Gg6 Gg4 Gf4 Gg5 G6h5 Ge6 Gc7 Gg5 Gf6 Gf2 Gfd7 Gc3 Gfd5 Gf7 Gba6 Ga4 Gc3"
	slow := gametest.New(t, rules.Ghostrider, "gg2k1gg/p6p/8/8/8/8/P6P/GG2K1GG w", strings.Fields(moves)...).View(rules.WhiteSeat)

	c := &Canvas{}
	if c.Tracker(quick) == nil || c.missingTracker != nil {
		t.Error("an ordinary game was left to the background")
	}
	if c.Tracker(slow) != nil || c.missingTracker != slow {
		t.Fatal("a frame worked through many placements")
	}

	var job trackerJob
	env := &Env{Context: t.Context()}
	unwanted := job.switchTo(env, slow)
	if job.switchTo(env, slow) != nil {
		t.Error("the same work was begun twice")
	}
	job.switchTo(env, nil)
	if unwanted() != nil || slow.ReadyTracker() != nil {
		t.Error("work went on that no frame wanted")
	}
	if job.switchTo(env, slow)() != (trackerReadyMsg{}) || c.Tracker(slow) == nil {
		t.Error("the tracker did not come from the background")
	}
}
