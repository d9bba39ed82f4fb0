package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"errant/ai"
	"errant/internal/engine"
	"errant/internal/ghostai"
	"errant/internal/search"
	"errant/rules"
)

// A player takes one side in one game after another.
type player interface {
	// Begin starts a game.
	Begin(seed uint64) error
	// Act answers for the side that must act. An honest player looks only at
	// that side's view of the game.
	Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error)
	Close()
}

// A reply is an action, and perhaps the score that its player expects.
type reply struct {
	action  rules.Action
	score   search.Score
	scored  bool
	resigns bool
}

// terms are what both players of a match are told.
type terms struct {
	variant  rules.Variant
	control  control
	moveTime time.Duration // when there is no clock, for players not set by nodes
}

// kinds makes players by name. The argument is what follows a colon, as in "level:3".
var kinds = map[string]func(argument string, t terms) (player, error){
	"level":           newLevelPlayer,
	"material":        newMaterialPlayer,
	"deducing":        ghostKind(deducing),
	"ignoring":        ghostKind(ignoring),
	"seeing":          ghostKind(seeing),
	"uci":             newUCIPeer,
	"xboard":          newXBoardPeer,
	"fairy-stockfish": func(_ string, t terms) (player, error) { return newUCIPeer("fairy-stockfish", t) },
	"fairymax":        func(_ string, t terms) (player, error) { return newXBoardPeer("fairymax", t) },
	"sjaakii":         func(_ string, t terms) (player, error) { return newXBoardPeer("sjaakii", t) },
}

func newPlayer(name string, t terms) (player, error) {
	kind, argument, _ := strings.Cut(name, ":")
	create, ok := kinds[kind]
	if !ok {
		return nil, fmt.Errorf("no player is called %q; try %s", name, strings.Join(slices.Sorted(maps.Keys(kinds)), ", "))
	}
	return create(argument, t)
}

// A levelPlayer is the product's opponent, on one thread.
type levelPlayer struct {
	options ai.Options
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
	p := &levelPlayer{options: ai.Options{Level: level, Threads: 1}}
	if level == ai.MaxLevel && !t.control.timed() {
		p.options.MoveTime = t.moveTime
	}
	return p, nil
}

func (p *levelPlayer) Begin(seed uint64) error {
	settings := engine.Settings{Level: engine.Levels[p.options.Level-1], Seed: seed, MoveTime: p.options.MoveTime}
	p.open, p.hidden = engine.NewPlayer(settings), ghostai.NewPlayer(settings)
	return nil
}

func (p *levelPlayer) Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error) {
	decide := p.open.Decide
	if g.Variant().Hidden() {
		decide = p.hidden.Decide
	}
	decision, err := decide(ctx, g.View(rules.SeatOf(g.ToAct())), clock)
	// The weakest levels may throw away any lead, so their games are played out.
	return reply{action: decision.Action, score: decision.Score, scored: p.options.Level >= 5}, err
}

func (p *levelPlayer) Close() {}
