package review

import (
	"cmp"

	"errant/ai/eval"
	"errant/ai/explain"
	"errant/rules"
	"errant/rules/board"
)

// aspectOf sorts the evaluation's tables. Those not named are about activity.
var aspectOf = map[string]explain.Aspect{
	"material": explain.Balance, "bishop-pair": explain.Balance,
	"castling-right": explain.Safety, "royal-flights": explain.Safety,
	"threat": explain.Threats, "push-threat": explain.Threats, "pinned": explain.Threats,
	"doubled": explain.Structure, "isolated": explain.Structure, "backward": explain.Structure,
	"phalanx": explain.Structure, "supported": explain.Structure, "rammed": explain.Structure,
	"passer": explain.PassedPawns, "passer-guarded": explain.PassedPawns, "passer-own-royal": explain.PassedPawns,
	"passer-foe-royal": explain.PassedPawns, "passer-blocker": explain.PassedPawns, "unstoppable": explain.PassedPawns,
}

// worstAspect returns the part of the evaluation in which one position falls
// furthest behind another for a player, if both are known and any part does.
func worstAspect(bad, good *board.Position, player rules.Color) (worst explain.Aspect) {
	if bad == nil || good == nil {
		return explain.NoAspect
	}
	most, badParts, goodParts := 0, aspects(bad, player), aspects(good, player)
	for aspect := range explain.AspectCount {
		if fall := goodParts[aspect] - badParts[aspect]; fall > most {
			worst, most = aspect, fall
		}
	}
	return worst
}

// aspects takes the evaluation of a position apart, for a player.
func aspects(p *board.Position, player rules.Color) (parts [explain.AspectCount]int) {
	weights := eval.Fitted(p.Rules())
	trace := eval.New(p.Rules(), weights).Trace(p)
	blend := func(mid, end int) int { return (mid*trace.Phase + end*(eval.FullPhase-trace.Phase)) / eval.FullPhase }
	for _, feature := range trace.Linear {
		table, _ := eval.Term(feature.Term).Table()
		weight := weights[feature.Term] * eval.Pair(feature.Count)
		if player == rules.Black {
			weight = -weight
		}
		parts[cmp.Or(aspectOf[table], explain.Activity)] += blend(weight.Mid(), weight.End())
	}
	danger := func(side rules.Color) int {
		var sum eval.Pair
		for _, feature := range trace.Danger[side] {
			sum += weights[feature.Term] * eval.Pair(feature.Count)
		}
		mid, end := max(sum.Mid(), 0), max(sum.End(), 0)
		return blend(mid*mid, end*end) / eval.DangerDivisor
	}
	parts[explain.Safety] -= danger(player)
	parts[explain.Attack] += danger(player.Other())
	return parts
}
