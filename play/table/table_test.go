package table_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

func TestAct(t *testing.T) {
	run(t, "only the side to act may act, and only on the state that it saw", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		old := tb.Seat(white).State()
		e4 := parse(t, old, "e4")
		equal(t, "Black's error", tb.Seat(black).Act(tb.Seat(black).State().Token, e4), table.ErrNotYourTurn)
		equal(t, "spectator's error", tb.Spectator().Act(public(tb).Token, e4), table.ErrSpectator)
		play(t, tb, "Nf3", "Nf6")
		equal(t, "stale error", tb.Seat(white).Act(old.Token, e4), table.ErrStale)
	})

	run(t, "a takeback to the same position does not revive an old action", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		old := tb.Seat(white).State()
		play(t, tb, "d4")
		must(t, tb.Seat(white).Offer(table.Takeback))
		equal(t, "error", tb.Seat(white).Act(old.Token, parse(t, old, "e4")), table.ErrStale)
	})

	run(t, "an illegal action changes nothing", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		before := tb.Seat(white).State()
		leap := rules.Action{Move: rules.Move{From: rules.SquareAt(4, 1), To: rules.SquareAt(4, 4)}}
		if err := tb.Seat(white).Act(before.Token, leap); !errors.Is(err, rules.ErrIllegal) {
			t.Errorf("error = %v, want an illegal move", err)
		}
		equal(t, "state", tb.Seat(white).State(), before)
	})

	run(t, "the record is given out only after the end", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		play(t, tb, "e4")
		_, ok := tb.Seat(white).Record()
		equal(t, "record in play", ok, false)
		must(t, tb.Seat(white).Resign())
		record, _ := tb.Spectator().Record()
		equal(t, "outcome", record.Game.Outcome(), rules.Outcome{Result: rules.BlackWins, Reason: rules.Resignation})
		equal(t, "second resignation", tb.Seat(black).Resign(), table.ErrOver)
	})

	run(t, "waiting ends with a change or with the table", func(t *testing.T) {
		tb := openChess(t, table.Options{})
		state := public(tb)
		play(t, tb, "e4")
		equal(t, "wait after a move", state.Wait(t.Context()), true)
		time.AfterFunc(time.Second, tb.Close)
		equal(t, "wait on a closing table", public(tb).Wait(t.Context()), false)
		equal(t, "error", tb.Seat(white).Resign(), table.ErrClosed)
	})
}

func TestAutosave(t *testing.T) {
	run(t, "an action is saved before it is shown, in nobody's time", func(t *testing.T) {
		var tb *table.Table
		var saved, shown int
		tb = openChess(t, table.Options{Host: &fakeHost{onSave: func(update table.Update) {
			saved = update.Record.Game.Len()
			shown = len(public(tb).View.Log())
			time.Sleep(time.Second)
		}}})
		play(t, tb, "e4")
		equal(t, "actions saved", saved, 1)
		equal(t, "actions shown meanwhile", shown, 0)
		wantClocks(t, tb, 62, 60)
	})

	run(t, "a failure warns until a save works, and play goes on", func(t *testing.T) {
		obstacle := filepath.Join(t.TempDir(), "games") // a file where the folder should be
		must(t, os.WriteFile(obstacle, nil, 0o600))
		tb := openChess(t, table.Options{Store: saves.NewStore(obstacle)})
		play(t, tb, "e4")
		equal(t, "warned", strings.HasPrefix(tb.Seat(black).State().Warning, "Not saved: "), true)
		must(t, os.Remove(obstacle))
		play(t, tb, "e5")
		equal(t, "warning", tb.Seat(black).State().Warning, "")
	})

	run(t, "a game resumes with its clocks as they were left", func(t *testing.T) {
		store := saves.NewStore(t.TempDir())
		tb := openChess(t, table.Options{Store: store})
		play(t, tb, "e4")
		pass(7 * time.Second)
		tb.Pause()
		tb.Close()
		pass(time.Hour)

		record, file, err := store.Resume(tb.Path())
		must(t, err)
		resumed := open(t, record, table.Options{Store: store, File: file})
		wantClocks(t, resumed, 62, 53)
		play(t, resumed, "e5")
		equal(t, "path", resumed.Path(), tb.Path())
	})

	run(t, "each game with a move in it has its own file", func(t *testing.T) {
		dir := t.TempDir()
		tb := openChess(t, table.Options{Store: saves.NewStore(dir)})
		for range 2 {
			play(t, tb, "f3", "e5", "g4", "Qh4")
			must(t, tb.Seat(white).Offer(table.Rematch))
		}
		tb.Close()
		files, err := filepath.Glob(filepath.Join(dir, "*.pgn"))
		must(t, err)
		equal(t, "files", len(files), 2)
		for _, file := range files {
			data, err := os.ReadFile(file)
			must(t, err)
			equal(t, "finished", strings.Contains(string(data), "0-1"), true)
		}
	})
}

func TestAbsence(t *testing.T) {
	run(t, "the win can be claimed after an unbroken grace period", func(t *testing.T) {
		tb := openChess(t, table.Options{Remote: true, Paused: true, Grace: time.Minute})
		stays, leaves := tb.Seat(white), tb.Seat(black)
		leaves.SetAway(true)
		pass(59 * time.Second)
		leaves.SetAway(false)
		leaves.SetAway(true)
		pass(59 * time.Second)
		equal(t, "away", stays.State().Players[black].Away, true)
		equal(t, "early claim refused", stays.ClaimWin() != nil, true)

		pass(time.Second)
		equal(t, "can claim", stays.State().CanClaimWin, true)
		equal(t, "the absent player can claim", leaves.State().CanClaimWin, false)
		must(t, stays.ClaimWin())
		equal(t, "outcome", public(tb).View.Outcome(), rules.Outcome{Result: rules.WhiteWins, Reason: rules.Abandonment})
	})

	run(t, "coming back ends the claim", func(t *testing.T) {
		tb := openChess(t, table.Options{Remote: true, Paused: true, Grace: time.Minute})
		tb.Seat(black).SetAway(true)
		pass(time.Hour)
		tb.Seat(black).SetAway(false)
		equal(t, "claim refused", tb.Seat(white).ClaimWin() != nil, true)
	})
}
