package main

import (
	"errant/ai"
	"errant/internal/proof/convert"
	"errant/rules"
)

// playGhostrider plays a game of orthodox searches that ride their ghosts often.
// A player who deduces well but not always is imitated cheaply: on some turns
// the search is shown the enemy's ghosts, and on the others it is not.
func playGhostrider(p *players) *rules.Game {
	const seeing, riding, blocking = 0.6, 0.35, 0.3
	return p.play(rules.Ghostrider, func(game *rules.Game) rules.Action {
		us := game.ToAct()
		view, truth := game.View(rules.SeatOf(us)), game.Truth()
		if offer, ok := view.Offer(); ok {
			if p.random.Float64() < blocking {
				return rules.Action{Kind: rules.Block, Square: offer.Blocks.First()}
			}
			return rules.Action{Kind: rules.Allow}
		}
		known := truth.Ghosts
		if last, _ := view.Last(); last.By != us && !last.GhostCheck && p.random.Float64() > seeing {
			known[us.Other()] = truth.Revealed[us.Other()]
		}
		open, err := rules.NewGame(withKnights(truth, known))
		if err != nil {
			return p.orAny(view, rules.Action{})
		}
		action := p.choose(open.View(rules.Public))
		if p.random.Float64() < riding {
			action = p.ride(open.View(rules.Public), action)
		}
		action = p.orAny(view, action)
		action.Claim = action.Claim || view.At(action.Move.From).Role == rules.Ghost && known[us.Other()].Has(action.Move.To)
		return action
	})
}

// orAny returns the attempt that makes an orthodox move, or else a random action.
func (p *players) orAny(view *rules.View, orthodox rules.Action) rules.Action {
	if orthodox.Move.Promotion == rules.Knight {
		orthodox.Move.Promotion = rules.Ghost
	}
	for _, attempt := range view.Choices() {
		if attempt.Move == orthodox.Move {
			return attempt
		}
	}
	actions := view.Actions()
	return actions[p.random.IntN(len(actions))]
}

// ride returns the best knight move, unless it is far worse than the usual move.
// It favours a check, which a hidden ghost gives at little risk.
func (p *players) ride(view *rules.View, usual rules.Action) rules.Action {
	const forCheck, tolerated = 330, 100
	position, oneTurn := convert.Position(view), ai.Limits{Depth: 1}
	best, bestScore := usual, p.search(view.Positions(), oneTurn).Score.For(view.Turn())-tolerated
	for _, action := range view.Choices() {
		if view.At(action.Move.From).Role != rules.Knight {
			continue
		}
		after, _ := convert.After(position, action)
		score := p.search([]rules.Position{rules.Position(after)}, oneTurn).Score.For(view.Turn())
		if after.InCheck() {
			score += forCheck
		}
		if score > bestScore {
			best, bestScore = action, score
		}
	}
	return best
}

// withKnights returns a Ghostrider position as one of orthodox chess, with
// knights for the given ghosts.
func withKnights(truth rules.Truth, ghosts [2]rules.Squares) rules.Setup {
	return place(truth.Setup, ghosts, rules.Chess, rules.Knight)
}

func place(setup rules.Setup, ghosts [2]rules.Squares, variant rules.Variant, role rules.Role) rules.Setup {
	setup.Variant = variant
	for _, c := range []rules.Color{setup.Turn, setup.Turn.Other()} {
		for s := range ghosts[c].All() {
			setup.Board[s] = rules.Piece{Color: c, Role: role}
		}
	}
	return setup
}
