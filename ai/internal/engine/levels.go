package engine

import "errant/rules"

// A Level is a strength of play. A node buys more in one game than in another,
// so it has a skill for each.
type Level struct {
	Name                             string
	Knightmate, Peaceful, Ghostrider Skill
}

// Levels lists the levels from 1 to 8. Each should score 65-90% against the one
// below, so run the arena's ladders after a change here or to the search.
var Levels = [...]Level{
	// Each skill is nodes, noise, haste, oversight and inattention.
	{"Page", Skill{1, 170, 100, 90, 30}, Skill{1, 260, 100, 100, 40}, Skill{1, 240, 100, 100, 40}},
	{"Herald", Skill{600, 100, 76, 90, 20}, Skill{1200, 100, 67, 90, 20}, Skill{400, 140, 80, 90, 25}},
	{"Squire", Skill{2500, 65, 52, 80, 0}, Skill{5000, 55, 37, 80, 0}, Skill{1200, 80, 54, 80, 0}},
	{"Lancer", Skill{9000, 42, 29, 70, 0}, Skill{12000, 40, 23, 70, 0}, Skill{3600, 58, 33, 70, 0}},
	{"Cavalier", Skill{30000, 26, 16, 60, 0}, Skill{30000, 26, 12, 60, 0}, Skill{9000, 42, 19, 60, 0}},
	{"Banneret", Skill{75000, 15, 7, 50, 0}, Skill{70000, 15, 6, 50, 0}, Skill{20000, 28, 10, 50, 0}},
	{"Champion", Skill{160000, 8, 3, 50, 0}, Skill{140000, 8, 2, 50, 0}, Skill{45000, 16, 4, 50, 0}},
	{Name: "Paladin"},
}

// SkillIn returns the level's skill under the rules that hold in a view.
// Orthodox chess is played with that of Knightmate, which is most like it.
func (l Level) SkillIn(v *rules.View) Skill {
	switch {
	case v.Variant().Hidden():
		return l.Ghostrider
	case v.Peaceful():
		return l.Peaceful
	default:
		return l.Knightmate
	}
}
