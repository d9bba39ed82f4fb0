package ghostai

import (
	"context"
	"slices"

	"errant/ai/search"
	"errant/rules"
	"errant/rules/ghost"
)

// A Comparison sets a move beside the best, both from one search.
type Comparison struct {
	Best                   rules.Action
	BestScore, PlayedScore search.Score
	// Costly are placements in which the move does worse than the best. Those
	// that add most to the difference come first. With none, it is the likeliest.
	Costly []rules.Squares
}

// Compare weighs a move that was played in a view, with so many nodes. To weigh
// it again costs none for the belief, which is remembered.
func (p *Player) Compare(ctx context.Context, v *rules.View, played rules.Action, nodes int) (Comparison, error) {
	if !v.HasTracker() || v.Phase() != rules.OrdinaryMove {
		return Comparison{}, errNotToAct
	}
	s := p.newTask(ctx, v, search.Limits{Nodes: nodes})
	d := s.fillPayoffs(p.believe(s), &played)
	ranking := d.rank((*world).cautious)
	best, required := d.decision(ranking), len(d.options)-1
	c := Comparison{Best: best.Action, BestScore: best.Score, PlayedScore: best.Score}
	if i := slices.IndexFunc(ranking, func(r ranked) bool { return r.option == required }); i >= 0 {
		c.PlayedScore = scoreOf(ranking[i].utility)
	} else if v.Threat().GhostCheck && played.Move.From != v.Threat().King {
		c.PlayedScore = scoreOf(0) // It stood in no world drawn, and was no free try.
	}
	if len(ranking) > 0 {
		c.Costly = d.costly(required, ranking[0].option, v.Turn().Other())
	}
	return c, nil
}

// costly orders the placements by what one option gives away there beside another.
func (d *payoffs) costly(option, better int, enemy rules.Color) (placements []rules.Squares) {
	var costs belief
	for _, w := range d.worlds {
		value := func(c *cell) utility {
			switch c.verdict {
			case ghost.Stands:
				return w.cautious(c)
			case ghost.Loses:
				return 0
			default:
				return w.best // The player moves again.
			}
		}
		costs = append(costs, Hypothesis{w.position.Ghosts(enemy), w.weight * (value(&w.cells[better]) - value(&w.cells[option]))})
	}
	for _, h := range costs.normalised() {
		placements = append(placements, h.Placement)
	}
	if placements == nil { // The difference is in what no one world shows.
		return []rules.Squares{d.worlds[0].position.Ghosts(enemy)}
	}
	return placements
}
