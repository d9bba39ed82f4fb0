package table

import (
	"time"

	"errant/ai"
)

// HumanPace is the Options.Pace at which a person can follow the computer.
const HumanPace = 400 * time.Millisecond

// SetPauses says whether the computer pauses before its replies, as it does by
// default. In Ghostrider the shortest pause stays, since it hides the time that a
// decision to block takes. It does nothing for a spectator.
func (s *Seat) SetPauses(on bool) {
	t := s.table
	t.doIfOpen(func() {
		if s == t.spectator {
			return
		}
		t.skipPauses = !on
		// A running task was given its pauses when it began, so it must start again.
		t.cancelTask()
		t.scheduleComputer()
	})
}

// pauses returns two times, both counted from the start of the computer's turn:
// when it starts to search, and when it may play its move at the earliest. Both
// follow from what a spectator knows, so neither gives away a ghost or a pending move.
func (t *Table) pauses() (beforeSearch, beforeReply time.Duration) {
	public := t.spectator.view
	if t.opts.Pace == 0 || t.skipPauses && !public.Variant().Hidden() {
		return 0, 0
	}
	beforeSearch = t.opts.Pace
	if !t.skipPauses {
		beforeReply = time.Duration(float64(t.opts.Pace) * ai.Difficulty(public))
	}
	if t.record.Control.Timed() {
		// Neither pause may cost a noticeable part of the time left: 1% and 0.5%.
		left := t.clocks.left[t.record.Game.ToAct()]
		return min(beforeSearch, left/100), min(beforeReply, left/200)
	}
	return beforeSearch, beforeReply
}
