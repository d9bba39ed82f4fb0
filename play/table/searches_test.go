package table_test

import (
	"testing"
	"time"

	"errant/ai"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

// thinking opens a table at which a computer has just been given a move to think about.
func thinking(t *testing.T, searches *table.Searches, level ai.Level, thinks time.Duration) *table.Table {
	record := newRecord(t, rules.Chess, "", blitz)
	record.Players[black].Level = int(level)
	tb := open(t, record, table.Options{Searches: searches, Computer: func(ai.Options) table.Computer {
		return &scripted{actions: []string{"e5"}, thinks: thinks}
	}})
	play(t, tb, "e4")
	pass(0)
	return tb
}

func replied(tb *table.Table) bool { return len(public(tb).View.Log()) == 2 }

func TestSharedSearches(t *testing.T) {
	run(t, "long ones take turns, and the wait is not charged", func(t *testing.T) {
		searches := table.NewSearches(1)
		var tables []*table.Table
		for range 15 {
			tables = append(tables, thinking(t, searches, ai.MaxLevel, 5*time.Second))
		}
		for i, tb := range tables { // The last waits longer than its clock would last.
			equal(t, "replied early", replied(tb), false)
			equal(t, "the last clock runs", public(tables[14]).Clocks.Running, i == 14)
			pass(5 * time.Second)
			equal(t, "replied", replied(tb), true)
			wantClocks(t, tb, 62, 57)
		}
	})

	run(t, "a short one does not wait for long ones", func(t *testing.T) {
		searches := table.NewSearches(1)
		for range 15 {
			thinking(t, searches, ai.MaxLevel, time.Second)
		}
		quick := thinking(t, searches, 1, time.Millisecond)
		pass(time.Millisecond)
		equal(t, "replied", replied(quick), true)
	})

	run(t, "the shortest goes first", func(t *testing.T) {
		searches := table.NewSearches(1)
		thinking(t, searches, ai.MaxLevel, time.Second)
		for range 14 {
			thinking(t, searches, ai.MaxLevel-1, 100*time.Millisecond)
		}
		quick := thinking(t, searches, 1, time.Millisecond)
		pass(101 * time.Millisecond)
		equal(t, "replied", replied(quick), true)
	})

	run(t, "a stream of short ones does not starve a long one", func(t *testing.T) {
		searches := table.NewSearches(1)
		for range 3 {
			thinking(t, searches, 1, 100*time.Millisecond)
		}
		long := thinking(t, searches, ai.MaxLevel, time.Second)
		for range 120 {
			thinking(t, searches, 1, 100*time.Millisecond)
			pass(50 * time.Millisecond)
		}
		equal(t, "replied", replied(long), true)
	})

	run(t, "a takeback leaves the queue, and the clock runs again", func(t *testing.T) {
		searches := table.NewSearches(1)
		thinking(t, searches, ai.MaxLevel, 5*time.Second)
		second := thinking(t, searches, ai.MaxLevel, 5*time.Second)
		third := thinking(t, searches, ai.MaxLevel, 5*time.Second)
		must(t, second.Seat(white).Offer(table.Takeback))
		pass(10 * time.Second)
		equal(t, "White's clock runs", public(second).Clocks.Running, true)
		equal(t, "the next has replied", replied(third), true)
	})

	run(t, "the wait for a hint is not charged", func(t *testing.T) {
		searches := table.NewSearches(1)
		thinking(t, searches, ai.MaxLevel, 20*time.Second)
		const mateInOne = "6k1/5ppp/8/8/8/8/8/R3K3 w"
		tb := against(t, &scripted{}, newRecord(t, rules.Chess, mateInOne, blitz), table.Options{Searches: searches})
		start := time.Now()
		_, err := tb.Seat(white).Hint(t.Context(), tb.Seat(white).State().View)
		must(t, err)
		equal(t, "wait", time.Since(start), 20*time.Second)
		pass(time.Second)
		wantClocks(t, tb, 59, 60)
	})

	run(t, "each has one thread, and keeps no memory", func(t *testing.T) {
		record := newRecord(t, rules.Chess, "", saves.TimeControl{})
		record.Players[black].Level = int(ai.MaxLevel)
		var got ai.Options
		tb := open(t, record, table.Options{Searches: table.NewSearches(1), Computer: func(o ai.Options) table.Computer {
			got = o
			return &scripted{actions: []string{"e5"}}
		}})
		play(t, tb, "e4")
		pass(time.Second)
		equal(t, "low memory on one thread", got.LowMemory && got.Threads == 1, true)
	})
}

func TestQueueDoesNotShowPendingMove(t *testing.T) {
	for name, level := range map[string]ai.Level{"behind long searches": ai.MaxLevel, "behind short ones": 1} {
		var searches *table.Searches
		start := func(t *testing.T, ghostMove string) *table.Table {
			searches = table.NewSearches(1)
			computer := &scripted{actions: []string{ghostMove, "h6"}, thinks: time.Second, decides: time.Millisecond}
			tb := against(t, computer, newRecord(t, rules.Ghostrider, ambush, blitz), table.Options{Pace: table.HumanPace, Searches: searches})
			pass(2 * time.Second)
			for range 3 {
				thinking(t, searches, level, time.Second)
			}
			return tb
		}
		t.Run(name, func(t *testing.T) {
			wantSameWhetherPending(t, start, func(t *testing.T, tb *table.Table) {
				pass(5 * time.Second)
				equal(t, "White must act", tb.Seat(white).State().MustAct(), true)
			})
		})
	}
}
