package main

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"errant/ai"
	"errant/ai/engine"
	"errant/ai/ghostai"
	"errant/ai/opponents"
	"errant/ai/search"
	"errant/rules"
)

// A levelPlayer is the product's opponent, on one thread.
type levelPlayer struct {
	settings engine.Settings
	assume   assumption        // in Ghostrider
	strategy *ghostai.Strategy // there, if it plans
	// These play as ai.Player does, and give their scores too.
	open   *engine.Player
	hidden *ghostai.Player
}

// newLevelPlayer takes a level, as in "3".
func newLevelPlayer(argument string, t terms) (player, error) {
	level, err := strconv.Atoi(argument)
	if err != nil || opponents.AtLevel(level) == nil {
		return nil, fmt.Errorf("the level %q must be from %d to %d", argument, ai.MinLevel, ai.MaxLevel)
	}
	return t.seat(opponents.AtLevel(level)), nil
}

// newOpponent takes a name, and perhaps a strength to try it at, as in "Dragon@40".
func newOpponent(argument string, t terms) (player, error) {
	name, number, changed := strings.Cut(argument, "@")
	opponent, err := ai.ParseOpponent(name)
	if err != nil {
		return nil, err
	}
	member := *opponents.Named(string(opponent))
	if changed {
		strength, err := strconv.ParseFloat(number, 64)
		if inRange := strength >= 0 && strength <= opponents.FullStrength; err != nil || !inRange {
			return nil, fmt.Errorf("the strength %q must be from 0 to %d", number, opponents.FullStrength)
		}
		member.Games = map[string]opponents.Form{rules.Knightmate.String(): {Strength: strength}} // for every game
	}
	return t.seat(&member), nil
}

func (t terms) seat(member *opponents.Member) *levelPlayer {
	p := &levelPlayer{assume: deducing, strategy: ghostai.Usual()}
	if member.Strength(t.variant) == opponents.FullStrength {
		p.settings = t.topLevel()
	}
	p.settings.Member = member
	return p
}

func (t terms) topLevel() engine.Settings {
	s := engine.Settings{Level: int(ai.MaxLevel), Nodes: t.nodes}
	if !t.control.timed() && t.nodes == 0 {
		s.MoveTime = t.moveTime
	}
	return s
}

func (p *levelPlayer) Begin(seed uint64) error {
	p.settings.Seed = seed
	p.open, p.hidden = engine.NewPlayer(p.settings), ghostai.NewPlanner(p.settings, p.strategy)
	return nil
}

func (p *levelPlayer) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	view := g.View(rules.SeatOf(g.ToAct()))
	var err error
	var decision engine.Decision
	if g.Variant().Hidden() {
		decision, err = p.hidden.DecideAmong(ctx, view, clock, p.assume(g, view))
	} else {
		decision, err = p.open.Decide(ctx, view, clock)
	}
	// A player with lapses may throw away any lead, so it must play a win out.
	scored := decision.Score < 0 || p.settings.SkillIn(view).Lapse == 0
	return reply{action: decision.Action, score: decision.Score, scored: scored}, err
}
