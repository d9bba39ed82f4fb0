package ai

import (
	"fmt"

	"errant/ai/eval"
	"errant/ai/search"
	"errant/rules"
)

// A Score is an evaluation from White's point of view, in hundredths of a pawn,
// as screens show it. Forced mates lie beyond all other scores, so scores compare
// as numbers.
type Score int

// For returns the score from a side's point of view, so that above zero favours
// that side. [Score.Mate] then names White when that side mates.
func (s Score) For(c rules.Color) Score {
	if c == rules.Black {
		return -s
	}
	return s
}

// Mate reports whether a side can force mate, and in how many of its own turns.
func (s Score) Mate() (winner rules.Color, turns int, ok bool) {
	winner = rules.White
	if s < 0 {
		winner = rules.Black
	}
	forWinner := search.Score(s.For(winner))
	return winner, forWinner.MateIn(), forWinner.IsMate()
}

// Expected returns the share of the point that White can expect, from 0 to 1.
func (s Score) Expected() float64 { return eval.Expectation(float64(s)) }

// String returns a score such as "+0.35", "-1.20", "#3", or "#-2" when Black mates.
func (s Score) String() string {
	winner, turns, mate := s.Mate()
	switch {
	case mate && winner == rules.Black:
		return fmt.Sprintf("#-%d", turns)
	case mate:
		return fmt.Sprintf("#%d", turns)
	case s == 0:
		return "0.00"
	}
	return fmt.Sprintf("%+.2f", float64(s)/100)
}
