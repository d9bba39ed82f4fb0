package table_test

import (
	"errors"
	"sync/atomic"
	"testing"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

// A fakeHost stores nothing, and can be made to fail.
type fakeHost struct {
	failing atomic.Bool
	onSave  func(table.Update)
}

func (h *fakeHost) result() error {
	if h.failing.Load() {
		return errors.New("write /home/host/errant.db: disk full")
	}
	return nil
}

func (h *fakeHost) SaveGame(update table.Update) (table.RatingChanges, error) {
	if h.onSave != nil {
		h.onSave(update)
	}
	return table.RatingChanges{}, h.result()
}

func (h *fakeHost) SaveChatEntry(table.ChatEntry) error { return h.result() }

func (h *fakeHost) SaveMuted(rules.Color, bool) error { return h.result() }

func TestAHostThatCannotSave(t *testing.T) {
	run(t, "a refused move costs no time, and nobody loses on time meanwhile", func(t *testing.T) {
		host := &fakeHost{}
		tb := openChess(t, table.Options{Remote: true, Host: host})
		play(t, tb, "e4")
		host.failing.Store(true)
		pass(10 * time.Second)
		state := tb.Seat(black).State()
		equal(t, "error", tb.Seat(black).Act(state.Token, parse(t, state, "e5")), table.ErrNotSaved)
		wantClocks(t, tb, 62, 60)

		pass(10*time.Minute + time.Second)
		equal(t, "over", public(tb).Over(), false)
		host.failing.Store(false)
		must(t, tb.Seat(black).Act(state.Token, parse(t, state, "d5")))
		equal(t, "moves", len(public(tb).View.Log()), 2)
		wantClocks(t, tb, 62, 61)
	})

	run(t, "a deadline waits until the loss can be saved", func(t *testing.T) {
		host := &fakeHost{}
		host.failing.Store(true)
		tb := open(t, newRecord(t, rules.Chess, "", saves.TimeControl{}), table.Options{Remote: true, Host: host, PerTurn: time.Hour})
		pass(2*time.Hour + time.Second)
		equal(t, "over", public(tb).Over(), false)
		host.failing.Store(false)
		pass(time.Minute)
		equal(t, "outcome", public(tb).View.Outcome(), rules.Outcome{Result: rules.BlackWins, Reason: rules.Time})
	})

	run(t, "the computer plays again later", func(t *testing.T) {
		host := &fakeHost{}
		computer := &scripted{actions: []string{"e5", "d5"}, thinks: time.Second}
		tb := against(t, computer, newRecord(t, rules.Chess, "", blitz), table.Options{Remote: true, Host: host})
		play(t, tb, "e4")
		host.failing.Store(true)
		pass(2 * time.Second)
		equal(t, "moves", len(public(tb).View.Log()), 1)
		host.failing.Store(false)
		pass(5 * time.Second)
		last, _ := public(tb).View.Last()
		equal(t, "reply", last.Notation(rules.EngineLetters), "d5")
		equal(t, "warning", public(tb).Warning, "")
	})
}

func TestAbort(t *testing.T) {
	run(t, "it ends the game with no result, and keeps its secrets", func(t *testing.T) {
		tb := open(t, newRecord(t, rules.Ghostrider, "", blitz), remote)
		play(t, tb, "Gf3")
		equal(t, "spectator's error", tb.Spectator().Abort(), table.ErrSpectator)
		must(t, tb.Seat(black).Abort())
		pass(time.Hour)
		state := tb.Seat(black).State()
		equal(t, "ending", state.Ending(), "The game was aborted")
		equal(t, "White's ghosts", state.View.Ghosts(white), 0)
		_, given := tb.Seat(black).Record()
		equal(t, "record given out", given, false)
		equal(t, "error", tb.Seat(black).Act(state.Token, parse(t, state, "e5")), table.ErrOver)
		equal(t, "resignation's error", tb.Seat(black).Resign(), table.ErrOver)

		must(t, tb.Seat(black).Offer(table.Rematch))
		must(t, tb.Seat(white).Offer(table.Rematch))
		play(t, tb, "e4", "e5")
		equal(t, "late abort's error", tb.Seat(white).Abort(), table.ErrTooLateToAbort)
	})
}
