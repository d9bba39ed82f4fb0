package main

import (
	"fmt"
	"slices"

	"errant/internal/game/board"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

var knightmateRecipe = recipe{
	quotas: map[kind]int{
		"mate 1": 45, "mate 2": 75, "mate 3": 65, "mate 4": 25,
		"commoner mate 1": 20, "commoner mate 2": 17, "commoner mate 3": 10,
		"promotion":  22,
		"material 1": 10, "material 2": 50, "material 3": 35,
	},
	play:     func(p *players) *rules.Game { return p.play(rules.Knightmate, p.openTurn) },
	find:     findKnightmate,
	classify: classifyKnightmate,
}

func findKnightmate(p *finder) []candidate {
	return p.eachPosition(func(n int, position *board.Position) (found []candidate) {
		const deepestMate, deepestThreat, deepestGain = 4, 3, 3
		// A mate against a bare side is a drill, not a puzzle.
		contested := position.Side(position.Turn().Other()).Count() > 3
		switch {
		case contested && p.wants("mate") && isMate(p.bestScore(n, 2)) && forces(position, solver.Mate, deepestMate):
			found = append(found, candidate{p.excerpt(n), puzzles.Mate, deepestMate})
		case p.wants("material") && p.winsMaterial(n, position, deepestGain):
			found = append(found, candidate{p.excerpt(n), puzzles.Material, deepestGain})
		case p.wants("promotion"):
			if varied := p.underpromotion(position); varied != nil {
				found = append(found, candidate{setUp(rules.Knightmate, varied), puzzles.Mate, deepestMate})
			}
		}
		if passed, ok := threatened(position); ok && p.wants("mate") && p.bestScore(n-1, 1) > 0 && forces(passed, solver.Mate, deepestThreat) {
			for game, after := range p.oversights(n, 2) {
				if forces(after, solver.Mate, deepestThreat) {
					found = append(found, candidate{game, puzzles.Mate, deepestThreat})
				}
			}
		}
		return found
	})
}

// underpromotion looks near an ending for a mate that starts with a promotion to
// a commoner. A queen does all that a commoner can, so it fails only by stalemate,
// which needs a defender with nothing to move but a cramped royal knight.
func (p *finder) underpromotion(position *board.Position) *board.Position {
	const tries, mostMen = 3000, 15
	us := position.Turn()
	pawns := position.Pieces(us, board.Pawn)
	if pawns == 0 || position.Occupied().Count() > mostMen || solver.Balance(position, us) <= 0 {
		return nil
	}
	var from board.Square
	advance := func(setup *board.Setup) {
		pawn := p.pick(pawns)
		from = board.Relative(us, board.SquareAt(pawn.File(), 6))
		shift(setup, pawn, from)
		royal := slices.Index(setup.Board[:], board.MakePiece(us.Other(), board.King))
		shift(setup, board.Square(royal), p.pick(board.BackRanks|board.FileA|board.FileH))
		for s, piece := range setup.Board {
			stuck := piece.Role() == board.Pawn && setup.Board[board.Ahead(piece.Color(), board.Square(s))&63] != board.NoPiece
			if piece.Role() == board.Queen || piece.Color() != us && piece.Role() != board.King && !stuck {
				setup.Board[s] = board.NoPiece
			}
		}
	}
	for varied := range p.variations(position, tries, advance) {
		queen := varied.Find(from, board.Ahead(us, from), board.Queen)
		if queen == board.NoMove {
			continue
		}
		if after := varied.After(queen); after.Status() == board.Stalemate && onlyCommonerMates(varied, from) {
			return varied
		}
	}
	return nil
}

// onlyCommonerMates reports whether the shortest mate must start with the promotion.
func onlyCommonerMates(position *board.Position, from board.Square) bool {
	const deepest = 4
	budget := newBudget(quickBudget)
	prover := solver.NewProver(budget, solver.Mate, position)
	promotion := position.Find(from, board.Ahead(position.Turn(), from), board.Knight)
	mates := func(m board.Move, turns int) bool { return prover.Forces(new(position.After(m)), turns-1) }
	others := slices.DeleteFunc(legal(position), func(m board.Move) bool { return m == promotion })
	for turns := 1; turns <= deepest; turns++ {
		if slices.ContainsFunc(others, func(m board.Move) bool { return mates(m, turns) }) {
			return false
		}
		if mates(promotion, turns) {
			return budget.Err() == nil
		}
	}
	return false
}

func classifyKnightmate(p *proof) kind {
	if p.goal == puzzles.Material {
		return kind(fmt.Sprint("material ", p.task.Turns()))
	}
	end := p.steps[len(p.steps)-1].View()
	byCommoner := slices.ContainsFunc(slices.Collect(end.Threat().Checkers.All()), func(s rules.Square) bool {
		return end.At(s).Role == rules.Commoner
	})
	p.tag(byCommoner, "commoner-mate")
	queen := p.line[0]
	queen.Move.Promotion = rules.Queen
	switch {
	case p.tag(p.line[0].Move.Promotion == rules.Commoner && !slices.Contains(p.answers, queen), "commoner-promotion"):
		return "promotion"
	case byCommoner:
		return kind(fmt.Sprint("commoner mate ", p.task.Turns()))
	default:
		return kind(fmt.Sprint("mate ", p.task.Turns()))
	}
}
