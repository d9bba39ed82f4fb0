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
	"errant/ai/raids"
	"errant/ai/search"
	"errant/rules"
)

// An opponentPlayer is one of this checkout's computer opponents, on one thread. It
// plays as ai.Player does, and reports its scores too.
type opponentPlayer struct {
	settings engine.Settings
	open     *engine.Player  // for the games with no hidden pieces
	hidden   *ghostai.Player // for Ghostrider
	memory   raids.Memory    // of the raids that it expects
}

// newLevelPlayer takes a level, as in "3".
func newLevelPlayer(argument string, c conditions) (player, error) {
	level, err := strconv.Atoi(argument)
	if err != nil || opponents.AtLevel(level) == nil {
		return nil, fmt.Errorf("the level %q must be from %d to %d", argument, ai.MinLevel, ai.MaxLevel)
	}
	return newOpponentPlayer(opponents.AtLevel(level), c), nil
}

// newNamedOpponent takes a name, and perhaps another strength to try, as in "Dragon@40".
func newNamedOpponent(argument string, c conditions) (player, error) {
	name, strengthText, hasStrength := strings.Cut(argument, "@")
	opponent, err := ai.ParseOpponent(name)
	if err != nil {
		return nil, err
	}
	character := *opponents.Named(string(opponent))
	if hasStrength {
		strength, err := strconv.ParseFloat(strengthText, 64)
		inRange := strength >= 0 && strength <= opponents.FullStrength
		if err != nil || !inRange {
			return nil, fmt.Errorf("the strength %q must be from 0 to %d", strengthText, opponents.FullStrength)
		}
		// Every variant falls back on Knightmate's entry.
		performance := opponents.Performance{Strength: strength, Nodes: character.Nodes(c.variant)}
		character.Games = map[string]opponents.Performance{rules.Knightmate.String(): performance}
	}
	return newOpponentPlayer(&character, c), nil
}

// newOpponentPlayer applies the match's nodes or time only to an opponent that goes
// by time. The others have their own number of nodes.
func newOpponentPlayer(character *opponents.Character, c conditions) *opponentPlayer {
	var settings engine.Settings
	goesByTime := engine.SkillOf(character, c.variant).Nodes == 0
	if goesByTime {
		settings = c.topLevelSettings()
	}
	settings.Character = character
	return &opponentPlayer{settings: settings}
}

// topLevelSettings returns level 8's settings under these conditions.
func (c *conditions) topLevelSettings() engine.Settings {
	settings := engine.Settings{Level: int(ai.MaxLevel), Nodes: c.nodes}
	if !c.control.isSet() && c.nodes == 0 {
		settings.MoveTime = c.moveTime
	}
	return settings
}

func (p *opponentPlayer) NewGame(seed uint64) error {
	p.settings.Seed = seed
	p.open = engine.NewPlayer(p.settings)
	p.hidden = ghostai.NewPlanner(p.settings, ghostai.DefaultStrategy())
	p.hidden.Expect(p.memory)
	return nil
}

func (p *opponentPlayer) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	decide := p.open.Decide
	if g.Variant().Hidden() {
		decide = p.hidden.Decide
	}
	view := g.View(rules.SeatOf(g.ToAct()))
	decision, err := decide(ctx, view, clock)
	// A player with lapses can throw away any lead, so it is not adjudicated a win.
	hasScore := decision.Score < 0 || p.settings.SkillIn(view).Lapse == 0
	return reply{action: decision.Action, score: decision.Score, hasScore: hasScore}, err
}
