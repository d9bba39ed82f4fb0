package convert

import (
	"errant/rules"
	"errant/rules/board"
)

// These forward to package rules until their last callers have moved.

func Positions(positions []board.Position) []board.Position { return positions }
func Position(v *rules.View) board.Position                 { return v.Position() }
func Promotion(m rules.Move) board.Role                     { return m.Promotion.Orthodox() }
func ToBoard(s rules.Setup) board.Setup                     { return s.ToBoard() }
func FromBoard(v rules.Variant, s board.Setup) rules.Setup  { return v.FromBoard(s) }
func Truth(game *rules.Game) (board.Position, bool)         { return TruePosition(game) }
