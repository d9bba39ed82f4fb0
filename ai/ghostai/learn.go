package ghostai

import (
	"errant/ai/eval"
	"errant/ai/ghostai/model"
	"errant/rules"
	"errant/rules/board"
)

// Lessons are what a finished game has to teach.
type Lessons struct {
	Moves   [2][]model.Example // by colour
	Results []model.Example
}

// Study draws the lessons from a game in which White scored so many points, leaving
// out its first few actions.
func Study(g *rules.Game, skipped int, points float64) (l Lessons) {
	const decided = 900
	evaluator := eval.New(board.Orthodox, eval.Fitted(board.Orthodox))
	var players [2]Player
	var moments []model.Moment
	for n := skipped; n < g.Len(); n++ {
		entry := g.Entry(n)
		if entry.Action.Kind != rules.Play || entry.Fate != rules.Played {
			continue
		}
		var chances [2]*[64]float64
		var mirrors [2]mirror
		for c := range mirrors {
			mirrors[c] = players[c].mirrorIn(g.ViewAt(n, rules.SeatOf(rules.Color(c))))
			chances[c] = mirrors[c].chances()
		}
		enemy := entry.By.Other()
		position, played := mirrors[entry.By].sight.With(mirrors[enemy].sight.Ghosts(enemy)), attemptOf(entry.Action)
		root, ok := orthodox(&position)
		if !ok {
			continue
		}
		score := evaluator.Evaluate(&root)
		if max(score, -score) > decided {
			continue
		}
		if example := model.MoveExample(&position, played); example != nil {
			l.Moves[entry.By] = append(l.Moves[entry.By], example)
		}
		if !root.InCheck() && !root.Occupied().Has(played.To) && played.Promotion == board.NoRole {
			if entry.By == rules.Black {
				score = -score
			}
			moments = append(moments, model.Moment{Position: position, Score: score, Chances: chances})
		}
	}
	l.Results = model.Fitted().ResultExamples(moments, points)
	return l
}
