package main

import (
	"fmt"
	"strconv"

	"errant/ai/engine"
	"errant/ai/ghostai"
	"errant/rules"
)

// An assumption puts the enemy's ghosts somewhere for the side to act, in place
// of deducing where they are. It returns nil to leave that to the player.
type assumption func(*rules.Game, *rules.View) []ghostai.Hypothesis

// seeing knows the truth. It cheats, and so exists only here.
func seeing(g *rules.Game, _ *rules.View) []ghostai.Hypothesis {
	return []ghostai.Hypothesis{{Placement: g.Truth().Ghosts[g.ToAct().Other()], Weight: 1}}
}

// ignoring plays as if the enemy had no hidden ghosts. So it meets a ghost check
// with a king move, and makes an honest guess only when it has none.
func ignoring(g *rules.Game, v *rules.View) []ghostai.Hypothesis {
	threat := v.Threat()
	for _, choice := range v.Choices() {
		if choice.Move.From == threat.King {
			threat.GhostCheck = false
		}
	}
	if threat.GhostCheck {
		return nil
	}
	return []ghostai.Hypothesis{{Placement: v.Revealed(g.ToAct().Other()), Weight: 1}}
}

func deducing(*rules.Game, *rules.View) []ghostai.Hypothesis { return nil }

// ghostKind makes top-level players that do not plan. They go by time, or by nodes if given a number.
func ghostKind(assume assumption) func(string, terms) (player, error) {
	return func(argument string, t terms) (player, error) {
		if !t.variant.Hidden() {
			return nil, fmt.Errorf("this player is for Ghostrider, not %s", t.variant.Title())
		}
		if argument == "" {
			return &levelPlayer{assume: assume, settings: t.topLevel()}, nil
		}
		nodes, err := strconv.Atoi(argument)
		return &levelPlayer{assume: assume, settings: engine.Settings{Nodes: nodes}}, err
	}
}
