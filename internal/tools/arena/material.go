package main

import (
	"context"
	"errors"
	"slices"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// A materialPlayer searches its own turn and every reply, counts material, and
// picks at random among equals. It shares nothing with the real search.
type materialPlayer struct{ randomPlayer }

func newMaterialPlayer(_ string, t terms) (player, error) {
	if t.variant.Hidden() {
		return nil, errors.New("the material player knows only the open games")
	}
	return &materialPlayer{}, nil
}

func (m *materialPlayer) Act(_ context.Context, g *rules.Game, _ search.Clock) (reply, error) {
	root := convert.Position(g.View(rules.Public))
	_, line := m.search(root, 2, -2*search.Mate, 2*search.Mate)
	return reply{action: convert.Actions(root, line)[0]}, nil
}

func (m *materialPlayer) search(p board.Position, turns int, alpha, beta search.Score) (search.Score, []board.Move) {
	switch status := p.Status(); {
	case status == board.Checkmate:
		return -search.Mate - search.Score(turns), nil
	case status == board.Stalemate:
		return 0, nil
	case turns == 0:
		return material(&p, p.Turn()) - material(&p, p.Turn().Other()), nil
	}
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	plies := list.Moves()
	m.random.Shuffle(len(plies), func(i, j int) { plies[i], plies[j] = plies[j], plies[i] })
	var best []board.Move
	for _, ply := range plies {
		var score search.Score
		var line []board.Move
		if ply.IsStep() {
			score, line = m.search(p.After(ply), turns, alpha, beta)
		} else {
			score, line = m.search(p.After(ply), turns-1, -beta, -alpha)
			score = -score
		}
		if score > alpha {
			alpha, best = score, slices.Insert(line, 0, ply)
		}
		if alpha >= beta {
			break
		}
	}
	return alpha, best
}

func material(p *board.Position, c board.Color) (sum search.Score) {
	for role, worth := range [...]int{board.Pawn: 100, board.Knight: 300, board.Bishop: 300, board.Rook: 500, board.Queen: 900} {
		sum += search.Score(worth * p.Pieces(c, board.Role(role)).Count())
	}
	return sum
}
