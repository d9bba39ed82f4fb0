package ghost

import (
	"slices"

	"errant/rules/board"
)

// Refusals is what this turn's refusals have closed, so that they are not a
// free search of the board. Both players know it.
type Refusals struct {
	tried    []Attempt // their squares alone
	probed   bool      // a probe found no ghost
	kingOnly bool      // the king has tried to flee a ghost check
}

// Closure is why an attempt may not be made.
type Closure uint8

// The closures.
const (
	Open      Closure = iota
	Tried             // it was refused already
	KingFirst         // the king has other moves to try against a ghost check
	OneProbe          // a probe has missed, and other attempts are left
)

// Any reports whether anything has been refused.
func (r Refusals) Any() bool { return len(r.tried) > 0 }

// With adds a refused attempt.
func (r Refusals) With(a Attempt, verdict Verdict, ghostCheck bool) Refusals {
	return Refusals{
		tried:    append(slices.Clip(r.tried), Attempt{From: a.From, To: a.To}),
		probed:   r.probed || verdict == NoGhost,
		kingOnly: r.kingOnly || verdict == Attacked && ghostCheck,
	}
}

// Closes says whether an attempt within reach is closed, and why.
func (r Refusals) Closes(sight *Sight, a Attempt) Closure {
	king := sight.King(sight.Turn)
	switch {
	case r.has(a):
		return Tried
	case r.kingOnly && a.From != king && r.anyUntried(sight, king.Set(), true):
		return KingFirst
	case r.probed && sight.IsBlindCapture(a) && r.anyUntried(sight, board.AllSquares, false):
		return OneProbe
	default:
		return Open
	}
}

func (r Refusals) has(a Attempt) bool {
	return slices.Contains(r.tried, Attempt{From: a.From, To: a.To})
}

func (r Refusals) anyUntried(sight *Sight, movers board.Bitboard, probesToo bool) bool {
	for a := range sight.Candidates(movers) {
		if !r.has(a) && (probesToo || !sight.IsBlindCapture(a)) && sight.Safe(a) {
			return true
		}
	}
	return false
}

// State is a true position in the course of a turn.
type State struct {
	Position Position // before any pending move
	Refusals Refusals
	Pending  *Attempt
}
