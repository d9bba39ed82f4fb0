package ghostai

import (
	"context"
	"slices"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/ghost"
)

// A Comparison scores a move that was played and the best move, both by one search.
type Comparison struct {
	Best                   rules.Action
	BestScore, PlayedScore search.Score
	// Costly lists the placements in which the played move does worse than the best, those
	// that add most to the difference first. If there is none, it has the likeliest placement.
	Costly []rules.Squares
	// Gamble is set if the played move is one. Best is then another move.
	Gamble Gamble
	// Belief has the weights of the placements, from which the worlds were drawn.
	Belief []Hypothesis
	// Other is the best action that makes another move than the played one, if there is any.
	Other engine.Decision
}

// Compare judges a move that was played in a view, with so many nodes. The belief is
// cached, so a second call for the same view spends all its nodes on the moves.
func (p *Player) Compare(ctx context.Context, v *rules.View, played rules.Action, nodes int) (Comparison, error) {
	if !v.HasTracker() || v.Phase() != rules.OrdinaryMove {
		return Comparison{}, errNotToAct
	}
	t := p.newTask(ctx, v, search.Limits{Nodes: nodes})
	b := p.updateBelief(t)
	table := t.fillPayoffs(b, &played)
	playedOption := len(table.options) - 1
	ranking := p.rankForAdvice(t, table)
	if !v.Threat().GhostCheck {
		// To name a probe that will probably miss as the better move would hide the move that follows it.
		ranking = slices.DeleteFunc(ranking, func(r rankedOption) bool { return r.option != playedOption && table.probablyMisses(r.option) })
	}
	best := table.decision(ranking)
	c := Comparison{Best: best.Action, BestScore: best.Score, PlayedScore: best.Score, Gamble: table.options[playedOption].gamble}
	if i := slices.IndexFunc(ranking, func(r rankedOption) bool { return r.option == playedOption }); i >= 0 {
		c.PlayedScore = scoreOf(ranking[i].utility)
	} else if v.Threat().GhostCheck && played.Move.From != v.Threat().King {
		// It stands in none of the worlds. That is usually free, but this guess loses the game.
		c.PlayedScore = scoreOf(0)
	}
	if len(ranking) > 0 {
		c.Costly = table.costlyPlacements(playedOption, ranking[0].option, v.Turn().Other())
	}
	isOther := func(r rankedOption) bool { return table.options[r.option].action.Move != played.Move }
	if i := slices.IndexFunc(ranking, isOther); i >= 0 {
		c.Other = table.decision(ranking[i:])
	}
	c.Belief = slices.Clone(b)
	return c, nil
}

// probablyMisses reports whether an option is a probe that finds no ghost in most of the worlds' weight.
func (p *payoffTable) probablyMisses(option int) bool {
	if !p.options[option].isProbe {
		return false
	}
	var hits average
	for _, w := range p.worlds {
		hit := 0.0
		if w.cells[option].stands() {
			hit = 1
		}
		hits.add(hit, w.weight)
	}
	return hits.value() < 0.5
}

// costlyPlacements lists the worlds' placements in which one option does worse than a better
// one, by the loss times the world's weight, the largest first.
func (p *payoffTable) costlyPlacements(option, better int, enemy rules.Color) (placements []rules.Squares) {
	value := func(w *world, option int) utility {
		switch c := &w.cells[option]; c.verdict {
		case ghost.Stands:
			return cautiousValue(w, c)
		case ghost.Loses:
			return 0
		default:
			return w.best // The player moves again.
		}
	}
	var losses belief
	for _, w := range p.worlds {
		loss := value(w, better) - value(w, option)
		losses = append(losses, Hypothesis{Placement: w.position.Ghosts(enemy), Weight: w.weight * loss})
	}
	for _, h := range losses.normalised() {
		placements = append(placements, h.Placement)
	}
	if placements == nil { // The difference lies in the options' costs or risks, which no one world shows.
		return []rules.Squares{p.worlds[0].position.Ghosts(enemy)}
	}
	return placements
}
