package main

import (
	"context"
	"slices"

	"errant/internal/game/board"
	"errant/internal/search"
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
		position, err := board.ParseFEN(board.Orthodox, withKnights(truth, known).FEN())
		if err != nil {
			return p.orAny(view, nil, board.Orthodox)
		}
		plies := p.think([]board.Position{position}, moveNodes).Turn()
		if ride := p.ride(&position); ride != board.NoMove && p.random.Float64() < riding {
			plies = []board.Move{ride}
		}
		action := p.orAny(view, plies, board.Orthodox)
		action.Claim = action.Claim || view.At(action.Move.From).Role == rules.Ghost && known[us.Other()].Has(action.Move.To)
		return action
	})
}

// ride returns the best knight move, unless it is far worse than another move.
// It favours a check, which a hidden ghost gives at little risk.
func (p *players) ride(position *board.Position) board.Move {
	const forCheck, tolerated = 330, 100
	var list board.MoveList
	position.Generate(&list, board.AllMoves)
	rides := slices.DeleteFunc(list.Moves(), func(m board.Move) bool { return position.At(m.From()).Role() != board.Knight })
	if len(rides) == 0 {
		return board.NoMove
	}
	searcher := p.searchers[board.Orthodox]
	best, bestScore := board.NoMove, searcher.Quiet(position)-tolerated
	for i, score := range searcher.ScoreMoves(context.Background(), []board.Position{*position}, rides, search.Limits{Depth: 2}) {
		if after := position.After(rides[i]); after.InCheck() {
			score += forCheck
		}
		if score > bestScore {
			best, bestScore = rides[i], score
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
