// Package selfplay has what the arena and the training tools share: random
// openings, and adjudication of games by the players' scores.
package selfplay

import (
	"math/rand/v2"
	"slices"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/rules"
	"errant/rules/board"
)

// ParseVariant returns the variant that a command line names, and the movement rules
// that the search uses for it. It refuses a variant that a bare search cannot play.
func ParseVariant(name string) (rules.Variant, board.Rules, error) {
	variant, err := rules.ParseVariant(name)
	if err != nil {
		return variant, 0, err
	}
	movement, err := convert.Movement(variant)
	return variant, movement, err
}

// RandomOpening plays the given number of random turns. It starts again if they
// end the game.
func RandomOpening(start rules.Setup, turns int, random *rand.Rand) (*rules.Game, error) {
	g, err := rules.NewGame(start)
	if err != nil {
		return nil, err
	}
	for g.Len() < turns || g.Pending() {
		view := g.View(rules.SeatOf(g.ToAct()))
		actions := slices.DeleteFunc(view.Actions(), isSpecial)
		if len(actions) == 0 {
			break
		}
		if err := g.Apply(actions[random.IntN(len(actions))]); err != nil {
			return nil, err
		}
	}
	if g.Outcome().Over() {
		return RandomOpening(start, turns, random)
	}
	return g, nil
}

// isSpecial reports whether an action is anything but a plain turn or the choice
// not to block: an event, a block, a claim or a reveal.
func isSpecial(a rules.Action) bool {
	if a.Kind == rules.Play {
		return a.Claim || a.Reveals != 0
	}
	return a.Kind != rules.Allow
}

// An Adjudicator ends a game once both players' scores have agreed on its result
// for several turns in a row. Turns are counted for both sides together.
type Adjudicator struct {
	WinScore  search.Score // the least lead that counts as winning
	WinTurns  int
	DrawScore search.Score // the largest lead that counts as level
	DrawTurns int
	DrawFrom  int // no game shorter than this is drawn

	winStreak  [2]int // by the side that is ahead
	drawStreak int
}

// Record takes the score that side gave for its last turn, and returns the outcome,
// which is unfinished until the game can be adjudicated. A turn without a score ends
// every streak. Turns is the length of the game so far.
func (a *Adjudicator) Record(score search.Score, hasScore bool, side rules.Color, turns int) rules.Outcome {
	a.winStreak[side] = extendStreak(a.winStreak[side], hasScore && score >= a.WinScore)
	a.winStreak[side.Other()] = extendStreak(a.winStreak[side.Other()], hasScore && score <= -a.WinScore)
	a.drawStreak = extendStreak(a.drawStreak, hasScore && max(score, -score) <= a.DrawScore)
	for c, length := range a.winStreak {
		if length >= a.WinTurns {
			return rules.Outcome{Result: rules.WinFor(rules.Color(c)), Reason: rules.Resignation}
		}
	}
	if a.drawStreak >= a.DrawTurns && turns >= a.DrawFrom {
		return rules.Outcome{Result: rules.Draw, Reason: rules.Agreement}
	}
	return rules.Outcome{}
}

// extendStreak returns a streak's length after one more turn.
func extendStreak(length int, continues bool) int {
	if continues {
		return length + 1
	}
	return 0
}

// Points returns what a side scored in a finished game: 1, ½ or 0.
func Points(outcome rules.Outcome, side rules.Color) float64 {
	switch outcome.Result {
	case rules.WinFor(side):
		return 1
	case rules.Draw:
		return 0.5
	}
	return 0
}
