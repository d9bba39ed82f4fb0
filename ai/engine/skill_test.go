package engine

import (
	"testing"

	"errant/ai/opponents"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestEveryVariantHasLevelsThatSearchMoreAndErrLess(t *testing.T) {
	const top, firstWithoutLapses = 8, 3
	for _, variant := range rules.Variants() {
		start := gametest.ToAct(gametest.New(t, variant, ""))
		for level := 2; level <= top; level++ {
			low, high := Settings{Level: level - 1}.SkillIn(start), Settings{Level: level}.SkillIn(start)
			searchesMore := high.IsFull() || high.Nodes > low.Nodes || high.Lapse < low.Lapse
			errsLess := high.Noise < low.Noise && high.Oversight <= low.Oversight && high.Lapse <= low.Lapse
			if low.IsFull() || !searchesMore || !errsLess || high.IsFull() != (level == top) {
				t.Errorf("%v: level %d has %+v, and the level below %+v", variant, level, high, low)
			}
		}
		for _, c := range opponents.All() {
			if skill := (Settings{Character: c}).SkillIn(start); skill.Lapse > 0 && c.Level >= firstWithoutLapses {
				t.Errorf("%v: %s, of level %d, has %+v", variant, c.Name, c.Level, skill)
			}
		}
	}
}

func TestTheEventChangesTheSkill(t *testing.T) {
	skill := func(variant rules.Variant, script ...string) Skill {
		return Settings{Level: 4}.SkillIn(gametest.ToAct(gametest.New(t, variant, "", script...)))
	}
	before, after := skill(rules.PeacefulEvent), skill(rules.PeacefulEvent, "event")
	if before == after || before != skill(rules.Knightmate) || after != skill(rules.Peaceful) {
		t.Errorf("the skill goes from %+v to %+v", before, after)
	}
}

func TestAnOpponentMayHaveTheWholeEngineForFewNodes(t *testing.T) {
	for _, variant := range rules.Variants() {
		settings := Settings{Character: opponents.Named("Marshal")}
		skill := settings.SkillIn(gametest.ToAct(gametest.New(t, variant, "")))
		if limits := settings.Limits(skill, search.Clock{}); !skill.IsFull() || limits.Nodes == 0 || limits.Time != 0 {
			t.Errorf("%v: Marshal has %+v and %+v", variant, skill, limits)
		}
	}
}
