package model

import (
	"math"

	"errant/ai/eval"
	"errant/rules/board"
	"errant/rules/ghost"
)

// middlegameShare goes from 1 with every bishop, rook and queen on the board to 0 with none.
func middlegameShare(v *ghost.Visible) float64 {
	const atStart = 20
	sum := 0
	for _, c := range [...]board.Color{board.White, board.Black} {
		sum += v.Pieces(c, board.Bishop).Count() + 2*v.Pieces(c, board.Rook).Count() + 4*v.Pieces(c, board.Queen).Count()
	}
	return min(float64(sum)/atStart, 1)
}

// appendTapered splits an amount between a middlegame term and the ending term after it.
func appendTapered(features []feature, v *ghost.Visible, t term, amount float64) []feature {
	middlegame := middlegameShare(v)
	return append(features, feature{term: t, amount: amount * middlegame}, feature{term: t + 1, amount: amount * (1 - middlegame)})
}

// appendSecrecyFeatures describes how well hidden one ghost is. Suspected is the enemy's
// probability of a ghost on its square. Every amount is multiplied by sign.
func appendSecrecyFeatures(features []feature, table term, v *ghost.Visible, owner board.Color, square board.Square, suspected, sign float64) []feature {
	// The usual secrecy counts as zero, since the ghost's value as a piece includes it.
	const usualSecrecy = 0.4
	unsuspected := 1 - suspected
	features = appendTapered(features, v, table+unknown, sign*(unsuspected-usualSecrecy))
	attacksQueen := board.AllKnightAttacks(v.Pieces(owner.Other(), board.Queen)) &^ v.Side(owner)
	if board.KnightAttacks(square)&attacksQueen != 0 {
		features = append(features, feature{term: table + nearQueen, amount: sign * unsuspected})
	}
	return features
}

// SecrecyScore is what it is worth that the enemy is unsure of one ghost, when the ghost's
// owner is next to move. Suspected is the enemy's probability of a ghost on its square.
func (m *Model) SecrecyScore(v *ghost.Visible, owner board.Color, square board.Square, suspected float64) float64 {
	return m.toScore(m.logOdds(appendSecrecyFeatures(nil, secrecy, v, owner, square, suspected, 1)))
}

// toScore converts a logarithm of odds to the units of the orthodox evaluation.
func (m *Model) toScore(logOdds float64) float64 { return logOdds / (1 + m[scale]) * eval.OddsScale }

// Weights returns the orthodox evaluation with Ghostrider's changes to the pieces' values
// and to the knight's piece-square table.
func (m *Model) Weights() *eval.Weights {
	const squares, files = 32, 4 // of a piece-square table, which covers half of the board
	pairOf := func(t term, times int) eval.Pair {
		mid := math.Round(m.toScore(m[t]) * float64(times))
		end := math.Round(m.toScore(m[t+1]) * float64(times))
		return eval.MakePair(int(mid), int(end))
	}
	weights := *eval.Fitted(board.Orthodox)
	for t := range weights {
		table, index := eval.Term(t).Table()
		switch {
		case table == "material" && board.Pawn+board.Role(index) != board.King:
			weights[t] += pairOf(material+2*term(index), 1)
		case table == "placement" && board.Pawn+board.Role(index/squares) == board.Knight:
			weights[t] += pairOf(advance, ranksAdvanced(index%squares/files))
		}
	}
	return &weights
}

// ranksAdvanced measures a rank, counted from 0, from the side's third rank.
func ranksAdvanced(rank int) int { return rank - 2 }

// resultFeatures describes a position from White's side, for predicting the result.
func resultFeatures(q *QuietPosition) []feature {
	p := &q.Position
	features := []feature{{term: scale, amount: float64(q.Score) / eval.OddsScale}}
	add := func(t term, amount float64) { features = appendTapered(features, &p.Visible, t, amount) }
	for c, sign := range [...]float64{board.White: 1, board.Black: -1} {
		side := board.Color(c)
		for role := board.Pawn; role < board.King; role++ {
			add(material+2*term(role-board.Pawn), sign*float64(p.Pieces(side, role).Count()))
		}
		add(material+2*term(board.Knight-board.Pawn), sign*float64(p.Hidden[side].Count()))
		secrecyTable := secrecy + secrecyTerms*oneIf(side != p.Turn)
		for square := range p.Ghosts(side).All() {
			add(advance, sign*float64(ranksAdvanced(board.Relative(side, square).Rank())))
			features = appendSecrecyFeatures(features, secrecyTable, &p.Visible, side, square, q.Suspected[side][square], sign)
		}
	}
	return features
}
