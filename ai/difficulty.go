package ai

import (
	"errant/rules"
	"errant/rules/board"
)

// Difficulty estimates how many times longer a person would think about a position
// than about an obvious move, from 1 to 6. It grows with the number of attacked
// pieces. The same view always gives the same answer.
func Difficulty(view *rules.View) float64 {
	const (
		obvious = 1
		quiet   = 2 // nothing is attacked
		hardest = 6

		perAttacked        = 0.3
		perAttackedNonPawn = 0.6 // on top of perAttacked
		openingMoves       = 4
	)
	setup := view.Setup()
	converted := setup.ToBoard()
	position, err := converted.Position(setup.Variant.Description().Movement)
	if err != nil {
		return quiet
	}
	us := position.Turn()
	them := us.Other()
	weAttack := position.Attacked(us)
	theyAttack := position.Attacked(them)

	var moves board.MoveList
	position.Generate(&moves, board.AllMoves)
	last, _ := view.Last()
	canRecapture := last.Captured != rules.NoRole && weAttack.Has(last.Move.To)
	if moves.Len() <= 1 || canRecapture {
		return obvious
	}

	attacked := weAttack&position.Side(them) | theyAttack&position.Side(us)
	if position.Rules() == board.Peaceful {
		attacked &^= position.ByRole(board.Knight) // Peaceful knights cannot be captured.
	}
	nonPawns := attacked &^ position.ByRole(board.Pawn)
	difficulty := quiet + perAttacked*float64(attacked.Count()) + perAttackedNonPawn*float64(nonPawns.Count())
	if position.MoveNumber() <= openingMoves {
		difficulty /= quiet
	}
	// A factor from 0.8 to 1.2, taken from the hash, keeps the timing from looking mechanical.
	percentile := uint64(board.Scramble(uint64(position.Hash()))) % 100
	variation := 0.8 + 0.004*float64(percentile)
	return min(difficulty*variation, hardest)
}
