package rules

import "errant/rules/ghost"

// Refusal is why the Ghostrider referee turned an attempt down.
type Refusal uint8

// The refusals.
const (
	NotRefused = Refusal(ghost.Stands)
	Occupied   = Refusal(ghost.Occupied) // a pawn push onto a hidden ghost
	Attacked   = Refusal(ghost.Attacked) // a king move that a hidden ghost attacks
	NoGhost    = Refusal(ghost.NoGhost)  // a capture or standing claim that finds nothing
)

// String returns "occupied", "attacked" or "no-ghost", and "" for [NotRefused].
func (r Refusal) String() string { return [...]string{"", "occupied", "attacked", "no-ghost"}[r&3] }

// closures says why an attempt is closed.
var closures = map[ghost.Closure]string{
	ghost.Tried:     "that was refused already in this turn",
	ghost.KingFirst: "the king has begun to flee the ghost check, so it must try its other moves first",
	ghost.OneProbe:  "one blind capture has missed in this turn, so no other is open while another move is left",
}
