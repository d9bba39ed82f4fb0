package table_test

import (
	"strings"
	"testing"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

func TestComputer(t *testing.T) {
	chess := func(t *testing.T) *saves.Record { return newRecord(t, rules.Chess, "", blitz) }

	run(t, "it replies by itself, on its own clock", func(t *testing.T) {
		tb := against(t, &scripted{actions: []string{"e5"}, thinks: 5 * time.Second}, chess(t), table.Options{})
		play(t, tb, "e4")
		equal(t, "thinking", public(tb).Thinking, true)
		pass(5 * time.Second)
		equal(t, "White must act", tb.Seat(white).State().MustAct(), true)
		wantClocks(t, tb, 62, 57)
	})

	run(t, "a takeback cancels its search", func(t *testing.T) {
		computer := &scripted{actions: []string{"e5"}, thinks: 5 * time.Second}
		tb := against(t, computer, chess(t), table.Options{})
		play(t, tb, "e4")
		pass(time.Second)
		must(t, tb.Seat(white).Offer(table.Takeback))
		pass(10 * time.Second)
		equal(t, "searches cancelled", computer.cancelled, 1)
		equal(t, "turns", len(public(tb).View.Log()), 0)
		equal(t, "warning", public(tb).Warning, "")
	})

	run(t, "closing waits for the search to stop", func(t *testing.T) {
		computer := &scripted{thinks: time.Hour}
		tb := against(t, computer, chess(t), table.Options{})
		play(t, tb, "e4")
		pass(time.Second)
		tb.Close()
		equal(t, "searches cancelled", computer.cancelled, 1)
	})

	for name, actions := range map[string][]string{"a panic": nil, "an error": {"Ke1"}} {
		run(t, name+" gives a warning and a legal move", func(t *testing.T) {
			tb := against(t, &scripted{actions: actions}, chess(t), table.Options{})
			play(t, tb, "e4")
			pass(time.Second)
			equal(t, "turns", len(public(tb).View.Log()), 2)
			equal(t, "warned", strings.HasPrefix(public(tb).Warning, "The computer failed"), true)
		})
	}

	for name, accepts := range map[string]bool{"it accepts a draw": true, "it declines a draw": false} {
		run(t, name+" offered while it thinks", func(t *testing.T) {
			computer := &scripted{actions: []string{"e5"}, thinks: time.Second, wantsDraw: accepts}
			tb := against(t, computer, chess(t), table.Options{})
			play(t, tb, "e4")
			must(t, tb.Seat(white).Offer(table.Draw))
			pass(2 * time.Second)
			equal(t, "drawn", public(tb).Over(), accepts)
			equal(t, "declined", public(tb).Notice != "", !accepts)
		})
	}

	run(t, "it opens the rematch", func(t *testing.T) {
		tb := against(t, &scripted{actions: []string{"d4"}}, chess(t), table.Options{})
		person := tb.Seat(white)
		must(t, person.Resign())
		must(t, person.Offer(table.Rematch))
		pass(time.Second)
		equal(t, "turns", len(person.State().View.Log()), 1)
		equal(t, "must act", person.State().MustAct(), true)
	})
}

func TestHint(t *testing.T) {
	const mateInOne = "6k1/5ppp/8/8/8/8/8/R3K3 w"
	seat := open(t, newRecord(t, rules.Chess, mateInOne, saves.TimeControl{}), table.Options{}).Seat(white)
	hint, err := seat.Hint(t.Context(), seat.State().View)
	must(t, err)
	equal(t, "hint", hint, parse(t, seat.State(), "Ra8"))

	seat = openChess(t, remote).Seat(white)
	_, err = seat.Hint(t.Context(), seat.State().View)
	equal(t, "refused online", err != nil, true)
}

func TestRealComputersFinishEachGame(t *testing.T) {
	for _, variant := range []rules.Variant{rules.Peaceful, rules.Knightmate, rules.Ghostrider} {
		t.Run(variant.String(), func(t *testing.T) {
			record := newRecord(t, variant, "", saves.TimeControl{})
			record.Players, record.Seed = [2]saves.Player{{Level: 1}, {Level: 2}}, 1
			tb := open(t, record, table.Options{})
			for state := public(tb); !state.Over(); state = public(tb) {
				if state.Warning != "" {
					t.Fatal(state.Warning)
				}
				state.Wait(t.Context())
			}
		})
	}
}
