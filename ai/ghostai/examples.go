package ghostai

import (
	"slices"

	"errant/ai/eval"
	"errant/ai/ghostai/model"
	"errant/rules"
	"errant/rules/board"
)

// Examples are training data for [model.Model], taken from finished games.
type Examples struct {
	Moves   []model.Example // which move was chosen
	Results []model.Example // how the game went from a quiet position
}

// AddGame adds the examples from a game, leaving out its first few actions and the
// positions in which one side is far ahead.
func (e *Examples) AddGame(g *rules.Game, skippedActions int, whitePoints float64) {
	const decidedScore = 900
	evaluator := eval.New(board.Orthodox, eval.Fitted(board.Orthodox))
	var players [2]Player // only for their caches of enemy beliefs
	var moves [2][]model.Example
	var quietPositions []model.QuietPosition
	for n := skippedActions; n < g.Len(); n++ {
		entry := g.Entry(n)
		if entry.Action.Kind != rules.Play || entry.Fate != rules.Played {
			continue
		}
		var beliefs [2]enemyBelief // about each side's ghosts
		var suspected [2]*[64]float64
		for c := range beliefs {
			beliefs[c] = players[c].enemyBeliefIn(g.ViewAt(n, rules.SeatOf(rules.Color(c))))
			suspected[c] = beliefs[c].bySquare()
		}
		position := beliefs[entry.By].sight.With(beliefs[entry.By.Other()].truePlacement())
		root, ok := asOrthodox(&position)
		if !ok {
			continue
		}
		score := evaluator.Evaluate(&root)
		if max(score, -score) > decidedScore {
			continue
		}
		played := attemptOf(entry.Action)
		if example := model.MoveExample(&position, played); example != nil {
			moves[entry.By] = append(moves[entry.By], example)
		}
		isQuiet := !root.InCheck() && !root.Occupied().Has(played.To) && played.Promotion == board.NoRole
		if isQuiet {
			if entry.By == rules.Black {
				score = -score
			}
			quietPositions = append(quietPositions, model.QuietPosition{Position: position, Score: score, Suspected: suspected})
		}
	}
	e.Moves = append(e.Moves, slices.Concat(moves[:]...)...)
	e.Results = append(e.Results, model.Fitted().ResultExamples(quietPositions, whitePoints)...)
}
