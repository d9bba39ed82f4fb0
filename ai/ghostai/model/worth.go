package model

import (
	"math"

	"errant/ai/eval"
	"errant/rules/board"
	"errant/rules/ghost"
)

// phase goes from 1 with every piece on the board to 0 with none, ghosts apart.
func phase(v *ghost.Visible) float64 {
	const full = 20
	sum := 0
	for _, c := range [...]board.Color{board.White, board.Black} {
		sum += v.Pieces(c, board.Bishop).Count() + 2*v.Pieces(c, board.Rook).Count() + 4*v.Pieces(c, board.Queen).Count()
	}
	return min(float64(sum)/full, 1)
}

// secret describes a ghost on whose square the enemy puts some chance.
func secret(list []feature, base term, v *ghost.Visible, owner board.Color, s board.Square, chance, sign float64) []feature {
	// What is usual counts as nothing, since the ghost's worth as a piece has that.
	const usual = 0.4
	middle, hidden := phase(v), 1-chance
	list = append(list, feature{base + unknown, sign * (hidden - usual) * middle}, feature{base + unknown + 1, sign * (hidden - usual) * (1 - middle)})
	if board.KnightAttacks(s)&board.AllKnightAttacks(v.Pieces(owner.Other(), board.Queen))&^v.Side(owner) != 0 {
		list = append(list, feature{base + nearQueen, sign * hidden})
	}
	return list
}

// Secret is the score for how little the enemy knows of a ghost, when its owner is
// next to move. The enemy puts that chance on its square.
func (m *Model) Secret(v *ghost.Visible, owner board.Color, s board.Square, chance float64) float64 {
	return m.sum(secret(nil, secrets, v, owner, s, chance, 1)) / (1 + m[scale]) * eval.OddsScale
}

// points converts a weight to the units of the orthodox evaluation.
func (m *Model) points(t term) float64 { return m[t] / (1 + m[scale]) * eval.OddsScale }

// Weights returns the orthodox evaluation with Ghostrider's changes to it.
func (m *Model) Weights() *eval.Weights {
	const squares, files = 32, 4 // in a table of placements
	pair := func(t term, times int) eval.Pair {
		return eval.MakePair(int(math.Round(m.points(t)*float64(times))), int(math.Round(m.points(t+1)*float64(times))))
	}
	weights := *eval.Fitted(board.Orthodox)
	for t := range weights {
		switch table, i := eval.Term(t).Table(); {
		case table == "material" && board.Pawn+board.Role(i) != board.King:
			weights[t] += pair(material+2*term(i), 1)
		case table == "placement" && board.Pawn+board.Role(i/squares) == board.Knight:
			weights[t] += pair(advance, advanceOf(i%squares/files))
		}
	}
	return &weights
}

func advanceOf(rank int) int { return rank - 2 }

// standing describes how White stands, given its orthodox score and what each side's enemy
// believes of its ghosts.
func standing(p *ghost.Position, score int, chances [2]*[64]float64) []feature {
	list, middle := []feature{{scale, float64(score) / eval.OddsScale}}, phase(&p.Visible)
	add := func(t term, amount float64) {
		list = append(list, feature{t, amount * middle}, feature{t + 1, amount * (1 - middle)})
	}
	for c, sign := range [...]float64{board.White: 1, board.Black: -1} {
		side := board.Color(c)
		for role := board.Pawn; role < board.King; role++ {
			add(material+2*term(role-board.Pawn), sign*float64(p.Pieces(side, role).Count()))
		}
		add(material+2*term(board.Knight-board.Pawn), sign*float64(p.Hidden[c].Count()))
		for s := range p.Ghosts(side).All() {
			add(advance, sign*float64(advanceOf(board.Relative(side, s).Rank())))
			list = secret(list, secrets+secretTerms*oneIf(side != p.Turn), &p.Visible, side, s, chances[c][s], sign)
		}
	}
	return list
}
