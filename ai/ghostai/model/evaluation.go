package model

import (
	"math"

	"errant/ai/eval"
	"errant/rules/board"
	"errant/rules/ghost"
)

const openingPhase = 20

// phaseOf goes from openingPhase with every bishop, rook and queen on the board to 0 with none.
func phaseOf(bishops, rooks, queens board.Bitboard) int {
	return min(bishops.Count()+2*rooks.Count()+4*queens.Count(), openingPhase)
}

// middlegameShare is the phase, from 1 to 0.
func middlegameShare(v *ghost.Visible) float64 {
	both := func(role board.Role) board.Bitboard { return v.Pieces(board.White, role) | v.Pieces(board.Black, role) }
	return float64(phaseOf(both(board.Bishop), both(board.Rook), both(board.Queen))) / openingPhase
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

// Terms are Ghostrider's changes to an orthodox evaluation: to the pieces' values, and
// for how far a ghost has advanced.
type Terms struct {
	material [board.King]eval.Pair
	advance  eval.Pair // for each rank
}

// Terms returns the model's changes, in the units of the orthodox evaluation.
func (m *Model) Terms() *Terms {
	pairOf := func(t term) eval.Pair {
		return eval.MakePair(int(math.Round(m.toScore(m[t]))), int(math.Round(m.toScore(m[t+1]))))
	}
	terms := &Terms{advance: pairOf(advance)}
	for role := board.Pawn; role < board.King; role++ {
		terms.material[role] = pairOf(material + 2*term(role-board.Pawn))
	}
	return terms
}

// Evaluate scores a position in which the ghosts are knights, for the side to move.
func (t *Terms) Evaluate(p *board.Position) int {
	us := p.Turn()
	sum := t.ofSide(p, us) - t.ofSide(p, us.Other())
	phase := phaseOf(p.ByRole(board.Bishop), p.ByRole(board.Rook), p.ByRole(board.Queen))
	return (sum.Mid()*phase + sum.End()*(openingPhase-phase)) / openingPhase
}

func (t *Terms) ofSide(p *board.Position, c board.Color) (sum eval.Pair) {
	for role := board.Pawn; role < board.King; role++ {
		sum += t.material[role] * eval.Pair(p.Pieces(c, role).Count())
	}
	for square := range p.Pieces(c, board.Knight).All() {
		sum += t.advance * eval.Pair(ranksAdvanced(board.Relative(c, square).Rank()))
	}
	return sum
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
