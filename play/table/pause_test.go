package table_test

import (
	"testing"
	"testing/synctest"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

func TestTheComputerTakesLongerInAHardPosition(t *testing.T) {
	const (
		quiet    = "r1bqk2r/pppppppp/8/8/8/8/PPPPPPPP/R1BQK2R w - - 0 20"
		tense    = "r2qk2r/p1p2ppp/1p6/1b1pp1B1/2PPPb2/2Q3P1/PP3P1P/R3KB1R w - - 0 20"
		exchange = "3qk3/7p/8/8/8/8/7P/3QK3 w - - 0 20"
		pace     = table.HumanPace
	)
	for name, c := range map[string]struct {
		variant     rules.Variant
		fen         string
		move, reply string
		control     saves.TimeControl
		off, piped  bool
		least, most time.Duration
	}{
		"a recapture":        {variant: rules.Chess, fen: exchange, move: "Qxd8+", reply: "Kxd8", least: pace, most: pace},
		"a quiet position":   {variant: rules.Chess, fen: quiet, move: "a3", reply: "a6", least: pace * 3 / 2, most: 3 * pace},
		"a tense position":   {variant: rules.Chess, fen: tense, move: "a3", reply: "a6", least: 4 * pace, most: 6 * pace},
		"short of time":      {variant: rules.Chess, fen: tense, move: "a3", reply: "a6", control: saves.TimeControl{Base: 10 * time.Second}, most: pace / 4},
		"turned off":         {variant: rules.Chess, fen: tense, move: "a3", reply: "a6", off: true},
		"off in Ghostrider":  {variant: rules.Ghostrider, fen: tense, move: "a3", reply: "a6", off: true, least: pace, most: pace},
		"with no one to see": {variant: rules.Ghostrider, fen: tense, move: "a3", reply: "a6", piped: true},
	} {
		run(t, name, func(t *testing.T) {
			opts := table.Options{Pace: pace}
			if c.piped {
				opts.Pace = 0
			}
			tb := against(t, &scripted{actions: []string{c.reply}}, newRecord(t, c.variant, c.fen, c.control), opts)
			play(t, tb, c.move)
			started := time.Now()
			tb.Seat(white).SetPauses(!c.off)
			for state := public(tb); state.ToAct == black && state.Wait(t.Context()); {
				state = public(tb)
			}
			if took := time.Since(started); took < c.least || took > c.most {
				t.Errorf("the reply took %v", took)
			}
		})
	}
}

// The ghost attacks more from one square than from the other, and a search takes no time.
func TestThePauseShowsNoSecret(t *testing.T) {
	const fen = "4k3/7p/1n6/8/5P2/2B1P3/1P5P/R3K3 b - - 0 20"
	for name, on := range map[string]bool{"on": true, "off": false} {
		start := func(t *testing.T, ghostMove string) *table.Table {
			computer := &scripted{actions: []string{ghostMove, "h6"}, decides: 100 * time.Millisecond}
			tb := against(t, computer, newRecord(t, rules.Ghostrider, fen, saves.TimeControl{}), table.Options{Pace: table.HumanPace})
			tb.Seat(white).SetPauses(on)
			synctest.Wait()
			pass(time.Minute)
			return tb
		}
		t.Run(name, func(t *testing.T) {
			wantSameWhetherPending(t, start, func(t *testing.T, tb *table.Table) {
				pass(time.Minute)
				equal(t, "White must act", tb.Seat(white).State().MustAct(), true)
			})
		})
	}
}
