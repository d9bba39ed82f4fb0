package main

import (
	"context"
	"fmt"
	"strconv"

	"errant/ai/internal/engine"
	"errant/ai/internal/ghostai"
	"errant/ai/internal/search"
	"errant/rules"
)

// An assumption puts the enemy's ghosts somewhere for the side to act, in place
// of deducing where they are. It returns nil to leave that to the player.
type assumption func(*rules.Game, *rules.View) []ghostai.Guess

// seeing knows the truth. It cheats, and so exists only here.
func seeing(g *rules.Game, _ *rules.View) []ghostai.Guess {
	return []ghostai.Guess{{Placement: g.Truth().Ghosts[g.ToAct().Other()], Weight: 1}}
}

// ignoring plays as if the enemy had no hidden ghosts. So it meets a ghost check
// with a king move, and makes an honest guess only when it has none.
func ignoring(g *rules.Game, v *rules.View) []ghostai.Guess {
	threat := v.Threat()
	for _, choice := range v.Choices() {
		if choice.Move.From == threat.King {
			threat.GhostCheck = false
		}
	}
	if threat.GhostCheck {
		return nil
	}
	return []ghostai.Guess{{Placement: v.Revealed(g.ToAct().Other()), Weight: 1}}
}

func deducing(*rules.Game, *rules.View) []ghostai.Guess { return nil }

// A ghostPlayer is the top level's Ghostrider search, with an assumption.
type ghostPlayer struct {
	settings engine.Settings
	assume   assumption
	player   *ghostai.Player
}

// ghostKind makes players that go by time, or by nodes if given a number.
func ghostKind(assume assumption) func(string, terms) (player, error) {
	return func(argument string, t terms) (player, error) {
		if !t.variant.Hidden() {
			return nil, fmt.Errorf("this player is for Ghostrider, not %s", t.variant.Title())
		}
		p := &ghostPlayer{assume: assume, settings: engine.Settings{Level: engine.Levels[len(engine.Levels)-1]}}
		if argument != "" {
			var err error
			p.settings.Nodes, err = strconv.Atoi(argument)
			return p, err
		}
		if !t.control.timed() {
			p.settings.MoveTime = t.moveTime
		}
		return p, nil
	}
}

func (p *ghostPlayer) Begin(seed uint64) error {
	p.settings.Seed = seed
	p.player = ghostai.NewPlayer(p.settings)
	return nil
}

func (p *ghostPlayer) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	view := g.View(rules.SeatOf(g.ToAct()))
	decision, err := p.player.DecideAmong(ctx, view, clock, p.assume(g, view))
	return reply{action: decision.Action, score: decision.Score, scored: true}, err
}

func (p *ghostPlayer) Close() {}
