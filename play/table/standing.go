package table

import (
	"time"

	"errant/rules"
)

// Standing is how a game stands, as anyone may know it: it is the same whether
// or not a Ghostrider move is pending. A server lists games by it without
// opening them, and hands it back to the next table, since no record holds it.
type Standing struct {
	// Round and Heard, the number of public announcements, name the moment.
	Round, Heard int
	MoveNumber   int
	ToAct        rules.Color
	Result       rules.Result
	// Since is when the game began to wait for that side. An attempt that is
	// refused, a reveal or a block that is declined does not renew it.
	Since  time.Time
	Offer  Offer
	Notice string
}

// takeUp goes on from an earlier table, unless the record has moved on since that reported.
func (t *Table) takeUp(last Standing) {
	if t.record.Players[rules.White].IsComputer() || t.record.Players[rules.Black].IsComputer() {
		return // It answers offers at once, and its pause must start afresh.
	}
	game := t.record.Game
	heard := heardIn(game.View(rules.Public))
	if !last.Since.IsZero() && last.Round == t.round && last.Heard == heard && last.ToAct == game.ToAct() && last.Result == game.Outcome().Result {
		t.spell, t.offer, t.notice = last.Since, last.Offer, last.Notice
	}
}

func (t *Table) report() {
	if t.opts.Report == nil {
		return
	}
	public := t.spectator.view
	standing := Standing{
		Round: t.round, Heard: heardIn(public), MoveNumber: public.MoveNumber(),
		ToAct: t.spectator.toAct, Result: public.Outcome().Result,
		Since: t.spell, Offer: t.offer, Notice: t.notice,
	}
	if standing != t.reported {
		t.reported = standing
		t.opts.Report(standing)
	}
}

// heardIn is the length of a view's log.
func heardIn(view *rules.View) (n int) {
	for ; view.Earlier() != nil; view = view.Earlier() {
		n++
	}
	return n
}

// runDeadline is runClock for [Options.PerTurn]. Nothing pauses it.
func (t *Table) runDeadline() {
	t.clocks = clocks{left: [2]time.Duration{t.opts.PerTurn, t.opts.PerTurn}}
	if !t.over() && t.ctx.Err() == nil {
		t.clocks.side, t.clocks.since = t.record.Game.ToAct(), t.spell
		t.flag = t.after(t.clocks.read().Left[t.clocks.side], func() {}) // Table.do looks at the flag
	}
}
