package engine

import (
	"fmt"

	"errant/internal/game/catalog"
	"errant/rules"
)

// A Ladder holds the skills of levels 1 to 7 in one game, since a node buys more
// in one game than in another. Each level should score 65-90% against the one
// below, so run the arena's ladders after a change here or to the search.
type Ladder [7]Skill

// Each skill is nodes, noise, haste, oversight and inattention.
var (
	knightmateLadder = Ladder{
		{1, 170, 100, 90, 30}, {600, 100, 76, 90, 20}, {2500, 65, 52, 80, 0}, {9000, 42, 29, 70, 0},
		{30000, 26, 16, 60, 0}, {75000, 15, 7, 50, 0}, {160000, 8, 3, 50, 0},
	}
	peacefulLadder = Ladder{
		{1, 260, 100, 100, 40}, {1200, 100, 67, 90, 20}, {5000, 55, 37, 80, 0}, {12000, 40, 23, 70, 0},
		{30000, 26, 12, 60, 0}, {70000, 15, 6, 50, 0}, {140000, 8, 2, 50, 0},
	}
	GhostriderLadder = Ladder{
		{1, 240, 100, 100, 40}, {400, 140, 80, 90, 25}, {1200, 80, 54, 80, 0}, {3600, 58, 33, 70, 0},
		{9000, 42, 19, 60, 0}, {20000, 28, 10, 50, 0}, {45000, 16, 4, 50, 0},
	}
)

// Orthodox play takes the ladder of Knightmate, which is most like it.
var ladders = map[rules.Variant]*Ladder{
	rules.Chess:         &knightmateLadder,
	rules.PeacefulEvent: &knightmateLadder,
	rules.Knightmate:    &knightmateLadder,
	rules.Peaceful:      &peacefulLadder,
	rules.Ghostrider:    &GhostriderLadder,
}

// LadderIn returns the ladder for the rules that now hold in a view.
func LadderIn(v *rules.View) (*Ladder, error) {
	if ladder, ok := ladders[rules.Variant(catalog.Of(v.Setup().Variant).PlayedAs)]; ok {
		return ladder, nil
	}
	return nil, fmt.Errorf("the computer has no levels for %s", v.Variant().Title())
}
