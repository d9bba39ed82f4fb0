package ghost

import (
	"slices"

	"errant/rules/board"
)

// Refusals records the attempts that the referee has refused in this turn. They
// restrict what the player may try next, so that refusals cannot be used to search the
// board for ghosts. Both players know them.
type Refusals struct {
	tried              []Attempt // only From and To are set
	missedBlindCapture bool
	kingOnly           bool // a king move was refused under ghost check
}

// Restriction is the reason why earlier refusals forbid an attempt.
type Restriction uint8

// The restrictions.
const (
	Unrestricted       Restriction = iota
	AlreadyTried                   // the same move was refused
	KingMovesFirst                 // a king move was refused under ghost check, and others remain
	BlindCaptureMissed             // a blind capture missed, and moves of other kinds remain
)

// Any reports whether anything has been refused.
func (r Refusals) Any() bool { return len(r.tried) > 0 }

// With returns the refusals with one more attempt. ghostCheck says whether the player
// is under ghost check.
func (r Refusals) With(a Attempt, verdict Verdict, ghostCheck bool) Refusals {
	return Refusals{
		tried:              append(slices.Clip(r.tried), Attempt{From: a.From, To: a.To}),
		missedBlindCapture: r.missedBlindCapture || verdict == NoGhost,
		kingOnly:           r.kingOnly || verdict == Attacked && ghostCheck,
	}
}

// Restriction returns the reason why the refusals forbid an attempt, or Unrestricted.
func (r Refusals) Restriction(sight *Sight, a Attempt) Restriction {
	king := sight.King(sight.Turn)
	switch {
	case r.has(a):
		return AlreadyTried
	case r.kingOnly && a.From != king && r.anyUntried(sight, king.Set(), true):
		return KingMovesFirst
	case r.missedBlindCapture && sight.IsBlindCapture(a) && r.anyUntried(sight, board.AllSquares, false):
		return BlindCaptureMissed
	default:
		return Unrestricted
	}
}

func (r Refusals) has(a Attempt) bool {
	return slices.Contains(r.tried, Attempt{From: a.From, To: a.To})
}

// anyUntried reports whether one of the pieces on movers has a safe attempt that has
// not been refused. Blind captures count only if countBlind is true.
func (r Refusals) anyUntried(sight *Sight, movers board.Bitboard, countBlind bool) bool {
	for a := range sight.Candidates(movers) {
		if !r.has(a) && (countBlind || !sight.IsBlindCapture(a)) && sight.Safe(a) {
			return true
		}
	}
	return false
}

// State is a true position, with what has happened so far in the current turn.
type State struct {
	Position Position // before any pending move
	Refusals Refusals
	Pending  *Attempt // the move that waits to be blocked or allowed, if any
}
