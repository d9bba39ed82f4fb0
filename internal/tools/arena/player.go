package main

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"errant/ai/search"
	"errant/rules"
)

// A player takes one side in one game after another.
type player interface {
	// Begin starts a game.
	Begin(seed uint64) error
	// Act answers for the side that must act. An honest player looks only at
	// that side's view of the game.
	Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error)
}

// A scorer is a player whose replies have no score, but for whom one can be found
// off the clock, so that its games need not all be played out.
type scorer interface {
	Score(ctx context.Context, g *rules.Game) (search.Score, bool)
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
	nodes    int           // if not 0, what full strength has in place of that time
}

// kinds makes players by name. The argument is what follows a colon, as in "level:3".
var kinds = map[string]func(argument string, t terms) (player, error){
	"level":           newLevelPlayer,
	"opponent":        newOpponent,
	"search":          newSearchPlayer,
	"novice":          newNovice,
	"random":          newRandomPlayer,
	"material":        newMaterialPlayer,
	"deducing":        ghostKind(deducing),
	"ignoring":        ghostKind(ignoring),
	"seeing":          ghostKind(seeing),
	"exploiter":       newExploiter,
	"build":           newBuildPeer,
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
