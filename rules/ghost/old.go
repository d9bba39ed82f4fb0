package ghost

import "errant/rules/board"

// These forward to the new names until their last callers have moved.

func (v *Visible) Body(s board.Square) board.Role { return v.NonGhostAt(s) }
func (v *Visible) Bodies() board.Bitboard         { return v.NonGhosts() }
func (v *Visible) Probes(a Attempt) bool          { return v.IsBlindCapture(a) }
func Arrange(setup board.Setup) Position          { return FromSetupUnchecked(setup) }
