package ghostai

import (
	"context"
	"slices"

	"errant/ai/search"
	"errant/rules"
)

// Revise lets a caller with evidence of its own change the weights of the player's belief
// in a view, before [Player.Decide] is given that view. The arena's best-responder uses it.
func (p *Player) Revise(ctx context.Context, v *rules.View, revise func([]Hypothesis)) {
	limits := p.settings.Limits(p.settings.SkillIn(v), search.Clock{})
	b := slices.Clone(p.updateBelief(p.newTask(ctx, v, p.actionLimits(v, limits))))
	revise(b)
	p.beliefs.put(v, b.normalised())
}
