package main

import (
	"context"
	"math/rand/v2"

	"errant/ai"
	"errant/internal/game/board"
	"errant/rules"
)

const (
	mostActions = 130
	// moveNodes makes club players, who leave something to punish.
	moveNodes = 800
	// checkNodes is the second opinion on a gain of material.
	checkNodes = 25_000
)

// players play the games.
type players struct {
	random   *rand.Rand
	computer *ai.Player // moves for both sides, and errs
	engine   ai.Engine  // says how the game stands
	// scores holds how each position of the last open game looked for its mover.
	scores [mostActions]ai.Score
}

// play plays a game in which choose picks each action.
func (p *players) play(variant rules.Variant, choose func(*rules.Game) rules.Action) *rules.Game {
	const weakest, levels = 4, 3
	p.computer = ai.New(ai.Options{Level: weakest + ai.Level(p.random.IntN(levels)), Seed: p.random.Uint64(), Nodes: moveNodes})
	p.engine.Reset(rules.Position(board.Start(board.Orthodox)))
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
	p.scores[game.Len()] = p.search(view.Positions(), ai.Limits{Nodes: moveNodes}).Score.For(view.Turn())
	return p.choose(view)
}

// choose returns the computer's action, or one that is not legal if the game is over.
func (p *players) choose(view *rules.View) rules.Action {
	action, _ := p.computer.Choose(context.Background(), view, ai.Clock{})
	return action
}

// bestScore returns the best that the game looked for the mover after n actions,
// then or in so many later turns. It says where a search is worth its cost.
func (p *players) bestScore(n, later int) ai.Score {
	best := p.scores[n]
	for i := n; i <= n+2*later && i < mostActions; i += 2 {
		best = max(best, p.scores[i])
	}
	return best
}

// isMate reports whether the side that a score is for gives mate.
func isMate(score ai.Score) bool {
	_, _, mate := score.Mate()
	return mate && score > 0
}

func (p *players) search(game []rules.Position, limits ai.Limits) ai.Line {
	return p.engine.Search(context.Background(), game, limits, nil).Lines[0]
}
