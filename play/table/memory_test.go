package table_test

import (
	"testing"
	"time"

	"errant/ai"
	"errant/play/table"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

func TestMemory(t *testing.T) {
	const remark = "I remember."
	// remembering opens a table whose computer has Black. The count is of the raids that it was given.
	remembering := func(t *testing.T, record *saves.Record, replies ...string) (*table.Table, *int) {
		raids := new(int)
		return open(t, record, table.Options{
			Memory: func(ai.Opponent) ([]ai.Raid, string) {
				time.Sleep(time.Second)
				return []ai.Raid{{Times: 1}}, remark
			},
			Computer: func(o ai.Options) table.Computer {
				*raids = len(o.Raids)
				return &scripted{actions: replies}
			},
		}), raids
	}
	ghostrider := func(t *testing.T) *saves.Record {
		record := newRecord(t, rules.Ghostrider, "", saves.TimeControl{})
		record.Players[black].Level = 3
		return record
	}

	run(t, "opening does not wait for it, and the remark comes once", func(t *testing.T) {
		started := time.Now()
		tb, raids := remembering(t, ghostrider(t), "e6", "d6")
		equal(t, "time to open", time.Since(started), 0)
		play(t, tb, "e3")
		pass(2 * time.Second)
		equal(t, "raids", *raids, 1)
		equal(t, "first notice", public(tb).Notice, remark)
		play(t, tb, "d3")
		pass(2 * time.Second)
		equal(t, "second notice", public(tb).Notice, "")
	})

	run(t, "a resumed game has it", func(t *testing.T) {
		record := ghostrider(t)
		for _, text := range []string{"e3", "e6", "d3"} {
			action, err := record.Game.Parse(text, rules.EngineLetters)
			must(t, err)
			must(t, record.Game.Apply(action))
		}
		tb, raids := remembering(t, record, "d6")
		pass(2 * time.Second)
		equal(t, "raids", *raids, 1)
		equal(t, "notice", public(tb).Notice, "")
	})

	run(t, "a game with a chosen seed has none", func(t *testing.T) {
		record := ghostrider(t)
		terms.MarkSeeded(record)
		tb, raids := remembering(t, record, "e6")
		play(t, tb, "e3")
		pass(2 * time.Second)
		equal(t, "White must act", tb.Seat(white).State().MustAct(), true)
		equal(t, "raids", *raids, 0)
		equal(t, "notice", public(tb).Notice, "")
	})
}
