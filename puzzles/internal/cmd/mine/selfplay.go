package main

import (
	"context"
	"math/rand/v2"
	"strings"

	"errant/internal/game/board"
	"errant/internal/search"
	"errant/rules"
)

const (
	mostActions = 130
	// moveNodes makes club players, who leave something to punish.
	moveNodes = 800
	// checkNodes is the second opinion on a gain of material.
	checkNodes = 25_000
)

// players are the searchers that play the games, one for each set of rules.
type players struct {
	random    *rand.Rand
	searchers map[board.Rules]*search.Searcher
	// scores holds what the mover thought of each position of the last open game.
	scores [mostActions]search.Score
}

func newPlayers() *players {
	p := &players{searchers: map[board.Rules]*search.Searcher{}}
	for _, r := range []board.Rules{board.Orthodox, board.Knightmate, board.Peaceful} {
		p.searchers[r] = search.New(search.Config{Rules: r})
	}
	return p
}

// play plays a game in which choose picks each action.
func (p *players) play(variant rules.Variant, choose func(*rules.Game) rules.Action) *rules.Game {
	handicap := search.Handicap{Seed: p.random.Uint64(), Noise: search.Score(30 + p.random.IntN(60)), Oversight: p.random.IntN(25)}
	for _, s := range p.searchers {
		s.Reset(handicap)
	}
	clear(p.scores[:])
	game, err := rules.NewGame(variant.Start())
	for err == nil && !game.Outcome().Over() && game.Len() < mostActions {
		err = game.Apply(choose(game))
	}
	return game
}

// openTurn chooses a turn in an open game.
func (p *players) openTurn(game *rules.Game) rules.Action {
	view := game.View(rules.Public)
	var history []board.Position
	for _, position := range view.Positions() {
		history = append(history, board.Position(position))
	}
	result := p.think(history, moveNodes)
	p.scores[game.Len()] = result.Score
	return p.orAny(view, result.Turn(), history[0].Rules())
}

// hope returns the best that the mover after n actions thought of the game, then
// or in so many later turns. It says where a search is worth its cost.
func (p *players) hope(n, later int) search.Score {
	best := p.scores[n]
	for i := n; i <= n+2*later && i < mostActions; i += 2 {
		best = max(best, p.scores[i])
	}
	return best
}

func (p *players) think(history []board.Position, nodes int) search.Result {
	return p.searchers[history[0].Rules()].Search(context.Background(), history, search.Limits{Nodes: nodes}, nil)
}

// orAny returns the action of some plies, or a random one if they make none.
func (p *players) orAny(view *rules.View, plies []board.Move, r board.Rules) rules.Action {
	var parts []string
	for _, ply := range plies {
		parts = append(parts, ply.Coordinates(r))
	}
	// A move that lacks only its reveals comes back with them.
	if action, _ := view.Parse(strings.Join(parts, ","), rules.EngineLetters); view.Check(action) == nil {
		return action
	}
	actions := view.Actions()
	return actions[p.random.IntN(len(actions))]
}

// secondOpinion searches a position without a handicap.
func (p *players) secondOpinion(position board.Position) search.Result {
	p.searchers[position.Rules()].Reset(search.Handicap{})
	return p.think([]board.Position{position}, checkNodes)
}
