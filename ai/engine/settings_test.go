package engine

import (
	"testing"
	"time"

	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestLimits(t *testing.T) {
	const top, low = 8, 3
	start := gametest.ToAct(gametest.New(t, rules.Knightmate, ""))
	lowNodes := Settings{Level: low}.SkillIn(start).Nodes
	short := search.Clock{Remaining: time.Second}
	for name, c := range map[string]struct {
		settings Settings
		clock    search.Clock
		nodes    int
		most     time.Duration // 0 for no limit
	}{
		"a low level":           {Settings{Level: low}, search.Clock{}, lowNodes, 0},
		"the top level":         {Settings{Level: top}, search.Clock{}, 0, 2 * time.Second},
		"with a long clock":     {Settings{Level: top}, search.Clock{Remaining: time.Hour}, 0, 2 * time.Second},
		"with a short clock":    {Settings{Level: top}, short, 0, time.Second / 4},
		"by nodes":              {Settings{Level: top, Nodes: 77}, search.Clock{}, 77, 0},
		"a low level, hurried":  {Settings{Level: low}, short, lowNodes, time.Second / 4},
		"a long time for moves": {Settings{Level: top, MoveTime: time.Minute}, short, 0, time.Second / 4},
	} {
		if got := c.settings.Limits(c.settings.SkillIn(start), c.clock); got.Nodes != c.nodes || got.Time > c.most || (got.Time == 0) != (c.most == 0) {
			t.Errorf("%s: the limits are %+v", name, got)
		}
	}
}
