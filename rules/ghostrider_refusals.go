package rules

import (
	"slices"

	"errant/internal/game/board"
	"errant/internal/game/ghost"
)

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

// refusals is what this turn's refusals have closed, so that they are not a
// free search of the board. Both players know it.
type refusals struct {
	tried    []Move // without promotions
	probed   bool   // a probe found no ghost
	kingOnly bool   // the king has tried to flee a ghost check
}

func (r refusals) with(a ghost.Attempt, verdict ghost.Verdict, ghostCheck bool) refusals {
	return refusals{
		tried:    append(slices.Clip(r.tried), Move{From: a.From, To: a.To}),
		probed:   r.probed || verdict == ghost.NoGhost,
		kingOnly: r.kingOnly || verdict == ghost.Attacked && ghostCheck,
	}
}

// closes says why an attempt within reach is closed, or returns nil.
func (r refusals) closes(sight *ghost.Sight, a ghost.Attempt) error {
	king := sight.King(sight.Turn)
	switch {
	case r.has(a):
		return illegalf("that was refused already in this turn")
	case r.kingOnly && a.From != king && r.anyUntried(sight, king.Set(), true):
		return illegalf("the king has begun to flee the ghost check, so it must try its other moves first")
	case r.probed && sight.Probes(a) && r.anyUntried(sight, board.AllSquares, false):
		return illegalf("one blind capture has missed in this turn, so no other is open while another move is left")
	default:
		return nil
	}
}

func (r refusals) has(a ghost.Attempt) bool {
	return slices.Contains(r.tried, Move{From: a.From, To: a.To})
}

func (r refusals) anyUntried(sight *ghost.Sight, movers Squares, probesToo bool) bool {
	for a := range sight.Candidates(movers) {
		if !r.has(a) && (probesToo || !sight.Probes(a)) && sight.Safe(a) {
			return true
		}
	}
	return false
}
