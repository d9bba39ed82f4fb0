// Package selfplay begins and ends the games that the arena and the tuner play.
package selfplay

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// ParseGame returns the variant that a command line names, and how the search moves in it.
func ParseGame(name string) (rules.Variant, board.Rules, error) {
	variant, unknown := rules.ParseVariant(name)
	movement, unfit := convert.Movement(variant)
	return variant, movement, cmp.Or(unknown, unfit)
}

// Opening plays some random turns that leave the game unfinished.
func Opening(start rules.Setup, turns int, random *rand.Rand) (*rules.Game, error) {
	g, err := rules.NewGame(start)
	for err == nil && (g.Len() < turns || g.Pending()) {
		actions := slices.DeleteFunc(g.View(rules.SeatOf(g.ToAct())).Actions(), func(a rules.Action) bool {
			return a.Kind != rules.Allow && (a.Kind != rules.Play || a.Claim || a.Reveals != 0)
		})
		if len(actions) == 0 {
			break
		}
		err = g.Apply(actions[random.IntN(len(actions))])
	}
	if err == nil && g.Outcome().Over() {
		return Opening(start, turns, random)
	}
	return g, err
}

// An Adjudicator ends a game once both players have long agreed on its result.
type Adjudicator struct {
	WinScore, DrawScore           search.Score
	WinTurns, DrawTurns, DrawFrom int

	winning [2]int // turns in a row that put each side far ahead
	level   int    // turns in a row with the score near zero
}

// Hear takes a side's score, if it gave one, when the game has had so many turns.
func (a *Adjudicator) Hear(score search.Score, given bool, side rules.Color, turns int) rules.Outcome {
	a.winning[side] = streak(a.winning[side], given && score >= a.WinScore)
	a.winning[side.Other()] = streak(a.winning[side.Other()], given && score <= -a.WinScore)
	a.level = streak(a.level, given && max(score, -score) <= a.DrawScore)
	for c, length := range a.winning {
		if length >= a.WinTurns {
			return rules.Outcome{Result: rules.WinFor(rules.Color(c)), Reason: rules.Resignation}
		}
	}
	if a.level >= a.DrawTurns && turns >= a.DrawFrom {
		return rules.Outcome{Result: rules.Draw, Reason: rules.Agreement}
	}
	return rules.Outcome{}
}

func streak(length int, continues bool) int {
	if continues {
		return length + 1
	}
	return 0
}

// Points returns a side's share of a finished game's point.
func Points(outcome rules.Outcome, side rules.Color) float64 {
	return map[rules.Result]float64{rules.WinFor(side): 1, rules.Draw: 0.5}[outcome.Result]
}
