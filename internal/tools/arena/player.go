package main

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"errant/ai/search"
	"errant/rules"
)

// A player takes one side in one game after another.
type player interface {
	// NewGame prepares for a game.
	NewGame(seed uint64) error
	// Act answers for the side that must act. It must look only at that side's
	// view of the game.
	Act(ctx context.Context, g *rules.Game, clock search.Clock) (reply, error)
}

// A scorer is a player whose replies have no score. The match asks it for one off
// the clock, so that its games can be adjudicated.
type scorer interface {
	Score(ctx context.Context, g *rules.Game) (search.Score, bool)
}

// A reply is an action, and perhaps the score that its player expects.
type reply struct {
	action   rules.Action
	score    search.Score
	hasScore bool
}

// conditions are the settings that both players of a match get.
type conditions struct {
	variant  rules.Variant
	control  timeControl
	moveTime time.Duration // for a player that goes by time, when there is no clock
	nodes    int           // if not 0, level 8 searches this many nodes in place of a time
}

// addLimitFlags adds the flags that limit a move when there is no clock.
func (c *conditions) addLimitFlags(cmd *cobra.Command) {
	cmd.Flags().DurationVar(&c.moveTime, "movetime", 100*time.Millisecond, "time for a move when there is no clock")
	cmd.Flags().IntVar(&c.nodes, "nodes", 0, "nodes a move for level 8, in place of a time")
}

// limitText says what limits a move.
func (c *conditions) limitText() string {
	switch {
	case c.nodes > 0:
		return fmt.Sprint(c.nodes, " nodes for level 8")
	case c.control.isSet():
		return c.control.String()
	default:
		return c.moveTime.String() + " a move"
	}
}

// playerKinds makes players by name. The argument is what follows a colon, as in "level:3".
var playerKinds = map[string]func(argument string, c conditions) (player, error){
	"level":    newLevelPlayer,
	"opponent": newNamedOpponent,
	"build":    newBuildPlayer,
	"uci":      newUCIPlayer,
	"random":   newRandomPlayer,
}

// A responder makes a player itself, so its entry would make the table depend on itself.
func init() { playerKinds["responder"] = newResponder }

// closePlayer ends any program that a player runs.
func closePlayer(p player) {
	if external, ok := p.(interface{ Close() }); ok {
		external.Close()
	}
}

// newPlayer makes the player that a command line names.
func newPlayer(name string, c conditions) (player, error) {
	kind, argument, _ := strings.Cut(name, ":")
	create, ok := playerKinds[kind]
	if !ok {
		kinds := slices.Sorted(maps.Keys(playerKinds))
		return nil, fmt.Errorf("no player is called %q; try %s", name, strings.Join(kinds, ", "))
	}
	return create(argument, c)
}

// A randomPlayer plays random turns. It never blocks, and reveals a ghost only
// when a move needs that.
type randomPlayer struct{ random *rand.Rand }

func newRandomPlayer(string, conditions) (player, error) { return &randomPlayer{}, nil }

func (p *randomPlayer) NewGame(seed uint64) error {
	p.random = rand.New(rand.NewPCG(seed, 0))
	return nil
}

func (p *randomPlayer) Act(_ context.Context, g *rules.Game, _ search.Clock) (reply, error) {
	view := g.View(rules.SeatOf(g.ToAct()))
	return reply{action: p.shuffledActions(view)[0]}, nil
}

// shuffledActions lists the actions that the player chooses among, in random order.
func (p *randomPlayer) shuffledActions(v *rules.View) []rules.Action {
	var actions []rules.Action
	switch v.Phase() {
	case rules.BlockOffer:
		actions = []rules.Action{{Kind: rules.Allow}}
	case rules.KnightStep:
		actions = v.Actions()
	default:
		actions = slices.Clone(v.Choices())
	}
	p.random.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
	return actions
}
