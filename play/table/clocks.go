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
	side  rules.Color
	since time.Time // zero while stopped
}

func clocksOf(record *saves.Record) clocks {
	left := record.Remaining
	if left == [2]time.Duration{} {
		left = [2]time.Duration{record.Control.Base, record.Control.Base}
	}
	// Until a side has punched its clock, the record takes it to have the full time.
	if odds := terms.Of(record).Odds; odds.Gift.IsTime() && !hasPunched(record, odds.By) {
		left[odds.By] = min(left[odds.By], odds.Base(record.Control.Base))
	}
	return clocks{left: left}
}

func hasPunched(record *saves.Record, side rules.Color) bool {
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

func (c *clocks) fallen() bool { return c.running() && c.read().Left[c.side] == 0 }

func (c *clocks) stop() { c.left, c.since = c.read().Left, time.Time{} }

// runClock runs the clock of the side to act, if any should run. In Ghostrider
// that is the opponent from the moment of a move, pending or not.
func (t *Table) runClock() {
	t.clocks.stop()
	if t.flag != nil {
		t.flag.Stop()
	}
	if t.opts.PerTurn > 0 {
		t.runDeadline()
		return
	}
	if t.paused || t.over() || !t.record.Control.Timed() || t.players[t.record.Game.ToAct()].queued > 0 {
		return
	}
	t.clocks.side, t.clocks.since = t.record.Game.ToAct(), time.Now()
	t.flag = t.after(t.clocks.left[t.clocks.side], func() {}) // Table.do looks at the flag
}

// punchClock charges the actor for the latest action and notes the time left.
func (t *Table) punchClock(actor rules.Color) {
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
// hand play to the opponent. A move that was blocked has had the increment already.
func earnsIncrement(game *rules.Game) bool {
	last := game.Entry(game.Len() - 1)
	if last.Action.Kind != rules.Play || last.Fate == rules.Refused {
		return false
	}
	for i := game.Len() - 2; i >= 0; i-- {
		if entry := game.Entry(i); entry.Action.Kind == rules.Play && entry.Fate != rules.Refused {
			return entry.Fate != rules.Blocked
		}
	}
	return true
}
