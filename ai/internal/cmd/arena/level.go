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
	// These play as ai.Player does, and give their scores too.
	open   *engine.Player
	hidden *ghostai.Player
}

func newLevelPlayer(argument string, t terms) (player, error) {
	n, err := strconv.Atoi(argument)
	level := ai.Level(n)
	if err != nil || level < ai.MinLevel || level > ai.MaxLevel {
		return nil, fmt.Errorf("the level %q must be from %d to %d", argument, ai.MinLevel, ai.MaxLevel)
	}
	p := &levelPlayer{settings: engine.Settings{Level: engine.Levels[level-ai.MinLevel]}}
	if level == ai.MaxLevel && !t.control.timed() {
		p.settings.MoveTime = t.moveTime
	}
	return p, nil
}

// newSkillPlayer makes a level to order, for trying one out.
func newSkillPlayer(argument string, _ terms) (player, error) {
	var s engine.Skill
	if _, err := fmt.Sscanf(argument, "%d,%d,%d,%d,%d", &s.Nodes, &s.Noise, &s.Haste, &s.Oversight, &s.Inattention); err != nil || s.Nodes <= 0 || s.Noise < 0 || s.Haste < 0 {
		return nil, fmt.Errorf("the skill %q must be nodes, noise, haste, oversight and inattention, as in 2500,65,52,80,0", argument)
	}
	return &levelPlayer{settings: engine.Settings{Level: engine.Level{Knightmate: s, Peaceful: s, Ghostrider: s}}}, nil
}

func (p *levelPlayer) Begin(seed uint64) error {
	p.settings.Seed = seed
	p.open, p.hidden = engine.NewPlayer(p.settings), ghostai.NewPlayer(p.settings)
	return nil
}

func (p *levelPlayer) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	decide := p.open.Decide
	if g.Variant().Hidden() {
		decide = p.hidden.Decide
	}
	view := g.View(rules.SeatOf(g.ToAct()))
	decision, err := decide(ctx, view, clock)
	// A hasty level may throw away any lead, so its games are played out.
	const steady = 10
	return reply{action: decision.Action, score: decision.Score, scored: p.settings.Level.SkillIn(view).Haste <= steady}, err
}

func (p *levelPlayer) Close() {}
