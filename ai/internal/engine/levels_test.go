package engine

import (
	"testing"

	"errant/ai/internal/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestEveryVariantHasLevelsThatThinkMoreAndErrLess(t *testing.T) {
	for _, variant := range rules.Variants() {
		ladder, err := LadderIn(gametest.ToAct(gametest.New(t, variant, "")))
		if err != nil {
			t.Fatal(err)
		}
		for level := 2; level <= len(ladder)+1; level++ {
			low, high := Settings{Level: level - 1}.SkillOn(ladder), Settings{Level: level}.SkillOn(ladder)
			thinksMore := high.IsFull() || high.Nodes > low.Nodes
			errsLess := high.Noise < low.Noise && high.Haste < low.Haste && high.Oversight <= low.Oversight && high.Inattention <= low.Inattention
			if low.IsFull() || !thinksMore || !errsLess {
				t.Errorf("%v: level %d has %+v, and the level below %+v", variant, level, high, low)
			}
		}
	}
}

func TestTheEventChangesTheLadder(t *testing.T) {
	before, _ := LadderIn(gametest.ToAct(gametest.New(t, rules.PeacefulEvent, "")))
	after, _ := LadderIn(gametest.ToAct(gametest.New(t, rules.PeacefulEvent, "", "event")))
	if before != &knightmateLadder || after != &peacefulLadder {
		t.Errorf("the ladder goes from %v to %v", before, after)
	}
}

func TestHasteIsAShareOfMoves(t *testing.T) {
	view := gametest.ToAct(gametest.New(t, rules.Knightmate, ""))
	for haste, want := range map[int][2]int{0: {0, 0}, 30: {250, 350}, 100: {1000, 1000}} {
		skill, hasty := Skill{Nodes: 500, Haste: haste, Oversight: 50}, 0
		for seed := range uint64(1000) {
			h, limits := skill.Hurry(view, skill.Handicap(view, seed), search.Limits{Nodes: skill.Nodes})
			if (h.Oversight > 0) != (limits.Nodes < skill.Nodes) {
				t.Fatalf("%+v comes with %+v", h, limits)
			}
			if h.Oversight > 0 {
				hasty++
			}
		}
		if hasty < want[0] || hasty > want[1] {
			t.Errorf("haste %d: %d of 1,000 moves were hasty", haste, hasty)
		}
	}
}
