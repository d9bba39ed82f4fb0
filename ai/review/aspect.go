package review

import (
	"cmp"

	"errant/ai/eval"
	"errant/ai/explain"
	"errant/rules"
	"errant/rules/board"
)

// aspectOf gives the aspect of each of the evaluation's tables. Those that are not
// listed are about activity.
var aspectOf = map[string]explain.Aspect{
	"material": explain.Balance, "bishop-pair": explain.Balance,
	"castling-right": explain.Safety, "royal-flights": explain.Safety,
	"threat": explain.Threats, "push-threat": explain.Threats, "pinned": explain.Threats,
	"doubled": explain.Structure, "isolated": explain.Structure, "backward": explain.Structure,
	"phalanx": explain.Structure, "supported": explain.Structure, "rammed": explain.Structure,
	"passer": explain.PassedPawns, "passer-guarded": explain.PassedPawns, "passer-own-royal": explain.PassedPawns,
	"passer-foe-royal": explain.PassedPawns, "passer-blocker": explain.PassedPawns, "unstoppable": explain.PassedPawns,
}

// worstAspect returns the part of the evaluation in which a bad position falls
// furthest behind a good one for a player. It returns NoAspect if either position
// is nil, or no part is worse.
func worstAspect(bad, good *board.Position, player rules.Color) (worst explain.Aspect) {
	if bad == nil || good == nil {
		return explain.NoAspect
	}
	badScores, goodScores := scoresByAspect(bad, player), scoresByAspect(good, player)
	largestFall := 0
	for aspect := range explain.AspectCount {
		if fall := goodScores[aspect] - badScores[aspect]; fall > largestFall {
			largestFall = fall
			worst = aspect
		}
	}
	return worst
}

// scoresByAspect splits a position's evaluation into its aspects, for a player.
func scoresByAspect(p *board.Position, player rules.Color) (scores [explain.AspectCount]int) {
	weights := eval.Fitted(p.Rules())
	trace := eval.New(p.Rules(), weights).Trace(p)
	// taper blends a middlegame and an endgame score by the phase of the game.
	taper := func(mid, end int) int { return (mid*trace.Phase + end*(eval.FullPhase-trace.Phase)) / eval.FullPhase }
	for _, feature := range trace.Linear {
		table, _ := eval.Term(feature.Term).Table()
		weight := weights[feature.Term] * eval.Pair(feature.Count)
		if player == rules.Black {
			weight = -weight
		}
		aspect := cmp.Or(aspectOf[table], explain.Activity)
		scores[aspect] += taper(weight.Mid(), weight.End())
	}
	// The evaluation counts the square of the danger to each royal piece.
	dangerTo := func(side rules.Color) int {
		var sum eval.Pair
		for _, feature := range trace.Danger[side] {
			sum += weights[feature.Term] * eval.Pair(feature.Count)
		}
		mid, end := max(sum.Mid(), 0), max(sum.End(), 0)
		return taper(mid*mid, end*end) / eval.DangerDivisor
	}
	scores[explain.Safety] -= dangerTo(player)
	scores[explain.Attack] += dangerTo(player.Other())
	return scores
}
