package table_test

import (
	"testing"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

func TestClocks(t *testing.T) {
	run(t, "a move is charged and earns its increment", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		pass(10 * time.Second)
		play(t, tb, "e4")
		pass(5 * time.Second)
		wantClocks(t, tb, 52, 55)
	})

	run(t, "they stand still under the curtain", func(t *testing.T) {
		tb := openChess(t, table.Options{Paused: true})
		pass(time.Hour)
		tb.Resume()
		pass(3 * time.Second)
		play(t, tb, "e4")
		tb.Pause()
		pass(time.Hour)
		wantClocks(t, tb, 59, 60)
		equal(t, "running", public(tb).Clocks.Running, false)
	})

	run(t, "a flag falls by itself", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		start := time.Now()
		public(tb).Wait(t.Context())
		equal(t, "time taken", time.Since(start), time.Minute)
		equal(t, "outcome", public(tb).View.Outcome(), rules.Outcome{Result: rules.BlackWins, Reason: rules.Time})
		wantClocks(t, tb, 0, 60)
	})

	run(t, "a flag against a bare king is a draw", func(t *testing.T) {
		tb := open(t, newRecord(t, rules.Chess, "4k3/8/8/8/8/8/8/R3K3 w", blitz), table.Options{})
		pass(time.Minute)
		equal(t, "result", public(tb).View.Outcome().Result, rules.Draw)
	})

	run(t, "without a time control nothing runs", func(t *testing.T) {
		tb := open(t, newRecord(t, rules.Chess, "", saves.TimeControl{}), table.Options{})
		pass(24 * time.Hour)
		equal(t, "running", public(tb).Clocks.Running, false)
		equal(t, "over", public(tb).Over(), false)
	})

	run(t, "a blocked turn earns one increment, and the block none", func(t *testing.T) {
		tb := open(t, newRecord(t, rules.Ghostrider, ambush, blitz), table.Options{})
		play(t, tb, "Ga4", "Ra6")
		pass(10 * time.Second)
		wantClocks(t, tb, 62, 52)
		play(t, tb, "block a4")
		pass(time.Second)
		play(t, tb, "h3")
		wantClocks(t, tb, 61, 52)
		play(t, tb, "h6", "h4")
		wantClocks(t, tb, 63, 54)
	})

	run(t, "reveals and refusals earn nothing", func(t *testing.T) {
		tb := open(t, newRecord(t, rules.Ghostrider, "", blitz), table.Options{})
		play(t, tb, "reveal b1", "exd3")
		equal(t, "side to act", public(tb).ToAct, white)
		wantClocks(t, tb, 60, 60)
		play(t, tb, "e3")
		wantClocks(t, tb, 62, 60)
	})

	run(t, "a takeback gives the time back", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		pass(10 * time.Second)
		play(t, tb, "e4", "e5")
		pass(20 * time.Second)
		play(t, tb, "Nf3", "Nc6")
		must(t, tb.Seat(white).Offer(table.Takeback))
		wantClocks(t, tb, 52, 62)
	})
}
