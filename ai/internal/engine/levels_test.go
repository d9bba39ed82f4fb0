package engine

import (
	"testing"

	"errant/ai/internal/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestEachLevelThinksMoreAndErrsLess(t *testing.T) {
	for _, variant := range []rules.Variant{rules.Knightmate, rules.Peaceful, rules.Ghostrider} {
		view := gametest.ToAct(gametest.New(t, variant, ""))
		for i, level := range Levels[1:] {
			low, high := Levels[i].SkillIn(view), level.SkillIn(view)
			thinksMore := high.IsFull() || high.Nodes > low.Nodes
			errsLess := high.Noise < low.Noise && high.Haste < low.Haste && high.Oversight <= low.Oversight && high.Inattention <= low.Inattention
			if low.IsFull() || !thinksMore || !errsLess {
				t.Errorf("%v: %s has %+v, and the level below %+v", variant, level.Name, high, low)
			}
		}
	}
}

func TestTheEventChangesTheSkill(t *testing.T) {
	level := Level{Knightmate: Skill{Nodes: 1}, Peaceful: Skill{Nodes: 2}}
	before := level.SkillIn(gametest.ToAct(gametest.New(t, rules.PeacefulEvent, "")))
	after := level.SkillIn(gametest.ToAct(gametest.New(t, rules.PeacefulEvent, "", "event")))
	if before != level.Knightmate || after != level.Peaceful {
		t.Errorf("the skill goes from %+v to %+v", before, after)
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
