package main

import (
	"context"
	"fmt"
	"strconv"

	"errant/ai"
	"errant/ai/internal/engine"
	"errant/ai/internal/ghostai"
	"errant/ai/internal/search"
	"errant/rules"
)

// A levelPlayer is the product's opponent, on one thread.
type levelPlayer struct {
	settings engine.Settings
	assume   assumption // in Ghostrider
	// These play as ai.Player does, and give their scores too.
	open   *engine.Player
	hidden *ghostai.Player
}

func newLevelPlayer(argument string, t terms) (player, error) {
	switch level, err := strconv.Atoi(argument); {
	case err != nil || level < int(ai.MinLevel) || level > int(ai.MaxLevel):
		return nil, fmt.Errorf("the level %q must be from %d to %d", argument, ai.MinLevel, ai.MaxLevel)
	case level == int(ai.MaxLevel):
		return &levelPlayer{assume: deducing, settings: t.topLevel()}, nil
	default:
		return &levelPlayer{assume: deducing, settings: engine.Settings{Level: level}}, nil
	}
}

func (t terms) topLevel() engine.Settings {
	if t.control.timed() {
		return engine.Settings{Level: int(ai.MaxLevel)}
	}
	return engine.Settings{Level: int(ai.MaxLevel), MoveTime: t.moveTime}
}

// newSkillPlayer makes a level to order, for trying one out.
func newSkillPlayer(argument string, _ terms) (player, error) {
	var s engine.Skill
	if _, err := fmt.Sscanf(argument, "%d,%d,%d,%d,%d", &s.Nodes, &s.Noise, &s.Haste, &s.Oversight, &s.Inattention); err != nil || s.Nodes <= 0 || s.Noise < 0 || s.Haste < 0 {
		return nil, fmt.Errorf("the skill %q must be nodes, noise, haste, oversight and inattention, as in 2500,65,52,80,0", argument)
	}
	return &levelPlayer{assume: deducing, settings: engine.Settings{Skill: s}}, nil
}

func (p *levelPlayer) Begin(seed uint64) error {
	p.settings.Seed = seed
	p.open, p.hidden = engine.NewPlayer(p.settings), ghostai.NewPlayer(p.settings)
	return nil
}

func (p *levelPlayer) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	view := g.View(rules.SeatOf(g.ToAct()))
	ladder, err := engine.LadderIn(view)
	if err != nil {
		return reply{}, err
	}
	var decision engine.Decision
	if g.Variant().Hidden() {
		decision, err = p.hidden.DecideAmong(ctx, view, clock, p.assume(g, view))
	} else {
		decision, err = p.open.Decide(ctx, view, clock)
	}
	// A hasty level may throw away any lead, so its games are played out.
	const steady = 10
	return reply{action: decision.Action, score: decision.Score, scored: p.settings.SkillOn(ladder).Haste <= steady}, err
}
