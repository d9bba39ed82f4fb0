package ai

import (
	"errant/ai/review"
	"errant/rules"
)

// A Judge judges one player's turns, each from that player's view, and says what
// is wrong with the bad ones.
type Judge = review.Judge

// A Verdict compares a turn with the best that the search finds.
type Verdict = review.Verdict

// A Grade says how bad a turn was.
type Grade = review.Grade

// The grades.
const (
	Sound      = review.Sound
	Inaccuracy = review.Inaccuracy
	Mistake    = review.Mistake
	Blunder    = review.Blunder
)

// JudgedTurns returns the indices of the actions that a review judges.
func JudgedTurns(game *rules.Game) []int { return review.Turns(game) }
