package table

import (
	"time"

	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

// clocks is a chess clock, as a value that can be read at any later time.
type clocks struct {
	left  [2]time.Duration // as of since
	side  rules.Color      // whose clock runs
	since time.Time        // zero while stopped
}

// clocksOf returns stopped clocks with the times that a record gives.
func clocksOf(record *saves.Record) clocks {
	left := record.Remaining
	if left == [2]time.Duration{} {
		left = [2]time.Duration{record.Control.Base, record.Control.Base}
	}
	// Until a side has pressed its clock, the record gives it the full time, even
	// if that side gives time odds.
	odds := terms.Of(record).Odds
	if odds.Kind.IsTime() && !hasPressedClock(record, odds.By) {
		left[odds.By] = min(left[odds.By], odds.Base(record.Control.Base))
	}
	return clocks{left: left}
}

func hasPressedClock(record *saves.Record, side rules.Color) bool {
	for i := range record.Game.Len() {
		if record.Note(i).Timed && record.Game.Entry(i).By == side {
			return true
		}
	}
	return false
}

func (c *clocks) running() bool { return !c.since.IsZero() }

func (c *clocks) read() Clocks {
	reading := Clocks{Left: c.left, Running: c.running()}
	if reading.Running {
		reading.Left[c.side] = max(c.left[c.side]-time.Since(c.since), 0)
	}
	return reading
}

// expired reports whether the running clock has reached zero.
func (c *clocks) expired() bool { return c.running() && c.read().Left[c.side] == 0 }

func (c *clocks) stop() {
	c.left = c.read().Left
	c.since = time.Time{}
}

// runClock runs the clock of the side to act, if any should run. In Ghostrider
// that is the opponent from the moment of a move, pending or not.
func (t *Table) runClock() {
	t.clocks.stop()
	if t.flagTimer != nil {
		t.flagTimer.Stop()
	}
	toAct := t.record.Game.ToAct()
	if t.opts.PerTurn > 0 {
		// Each correspondence turn has the full time, and a pause does not stop it.
		t.clocks = clocks{left: [2]time.Duration{t.opts.PerTurn, t.opts.PerTurn}}
		if !t.over() && t.ctx.Err() == nil {
			t.startClock(toAct, t.turnStart)
		}
		return
	}
	awaitsSearchSlot := t.players[toAct].queuedSearches > 0
	if t.record.Control.Timed() && !t.paused && !t.over() && !awaitsSearchSlot {
		t.startClock(toAct, time.Now())
	}
}

func (t *Table) startClock(side rules.Color, since time.Time) {
	t.clocks.side = side
	t.clocks.since = since
	// The timer needs no work of its own, because [Table.do] checks the clocks.
	t.flagTimer = t.after(t.clocks.read().Left[side], func() {})
}

// endOnTime ends the game because the running clock has reached zero. If a [Host]
// cannot save that, it could not have saved a move either, so the player gets more time.
func (t *Table) endOnTime() {
	const extraTime = time.Minute // by correspondence; a live turn starts again
	t.record.Game.TimeOut(t.clocks.side)
	t.resetOffers("")
	err := t.commit()
	if err != nil && t.opts.PerTurn > 0 {
		t.turnStart = time.Now().Add(extraTime - t.opts.PerTurn)
		t.markSaved() // or the next failure would restore the expired deadline
		t.runClock()
		t.publish()
	}
}

// pressClock charges the actor for the latest action, and notes the time left in the record.
func (t *Table) pressClock(actor rules.Color) {
	if !t.record.Control.Timed() {
		return
	}
	t.clocks.stop()
	if earnsIncrement(t.record.Game) {
		t.clocks.left[actor] += t.record.Control.Increment
	}
	t.record.SetClock(t.record.Game.Len()-1, t.clocks.left[actor])
}

// earnsIncrement reports whether the latest action is the first of its turn to
// pass play to the opponent. A move that was blocked has had the increment already.
func earnsIncrement(game *rules.Game) bool {
	if !passesPlay(game.Entry(game.Len() - 1)) {
		return false
	}
	for i := game.Len() - 2; i >= 0; i-- {
		if entry := game.Entry(i); passesPlay(entry) {
			return entry.Fate != rules.Blocked
		}
	}
	return true
}

// passesPlay reports whether an entry is a move that the referee did not refuse.
func passesPlay(entry rules.Entry) bool {
	return entry.Action.Kind == rules.Play && entry.Fate != rules.Refused
}
