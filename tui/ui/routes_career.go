package ui

import (
	"errant/ai"
	"errant/rules"
)

// Ladder is the opponents in each game.
type Ladder struct{}

// Progress is the player's record in each game.
type Progress struct{}

// Challenge is the new-game form, set to one of the computer's characters.
type Challenge struct {
	Variant  rules.Variant
	Opponent ai.Opponent
}

func (Ladder) route()    {}
func (Progress) route()  {}
func (Challenge) route() {}
