package table_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"errant/ai"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/play/table"
	"errant/rules"
	"errant/saves"
)

const (
	white = rules.White
	black = rules.Black

	// ambush has Black to move. After Ga4, White's Ra6 is pending; after Gd5 it is not.
	ambush = "4k3/7p/1n6/8/8/8/7P/R3K3 b - - 0 1"
)

var blitz = saves.TimeControl{Base: time.Minute, Increment: 2 * time.Second}

// run is a subtest on a fake clock, where time.Sleep costs nothing.
func run(t *testing.T, name string, test func(*testing.T)) {
	t.Helper()
	t.Run(name, func(t *testing.T) { synctest.Test(t, test) })
}

// pass lets time go by and the table's goroutines come to rest.
func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func newRecord(t *testing.T, variant rules.Variant, fen string, control saves.TimeControl) *saves.Record {
	t.Helper()
	record := saves.NewRecord(gametest.New(t, variant, fen))
	record.Players = [2]saves.Player{{Name: "first"}, {Name: "second"}}
	record.Control = control
	return record
}

func open(t *testing.T, record *saves.Record, opts table.Options) *table.Table {
	t.Helper()
	tb := table.New(record, opts)
	t.Cleanup(tb.Close)
	return tb
}

func openChess(t *testing.T, opts table.Options) *table.Table {
	t.Helper()
	return open(t, newRecord(t, rules.Chess, "", blitz), opts)
}

// play makes each action for whoever must act.
func play(t *testing.T, tb *table.Table, actions ...string) {
	t.Helper()
	for _, text := range actions {
		seat := tb.Seat(public(tb).ToAct)
		state := seat.State()
		must(t, seat.Act(state.Token, parse(t, state, text)))
	}
}

func parse(t *testing.T, state table.State, text string) rules.Action {
	t.Helper()
	action, err := state.View.Parse(text, rules.EngineLetters)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return action
}

func public(tb *table.Table) table.State { return tb.Spectator().State() }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func wantClocks(t *testing.T, tb *table.Table, whiteSeconds, blackSeconds int) {
	t.Helper()
	equal(t, "clocks", public(tb).Clocks.Left, [2]time.Duration{time.Duration(whiteSeconds) * time.Second, time.Duration(blackSeconds) * time.Second})
}

// scripted is a computer that takes a fixed time over each action of a list.
type scripted struct {
	actions   []string
	thinks    time.Duration
	decides   time.Duration // on a block
	weighs    time.Duration // over a draw offer
	wantsDraw bool
	cancelled int
}

func (s *scripted) Choose(ctx context.Context, view *rules.View, _ search.Clock) (rules.Action, error) {
	wait := s.thinks
	if view.Phase() == rules.BlockOffer {
		wait = s.decides
	}
	select {
	case <-time.After(wait):
	case <-ctx.Done():
		s.cancelled++
		return rules.Action{}, ctx.Err()
	}
	if view.Phase() == rules.BlockOffer {
		return rules.Action{Kind: rules.Allow}, nil
	}
	text := s.actions[0]
	s.actions = s.actions[1:]
	return view.Parse(text, rules.EngineLetters)
}

func (s *scripted) AcceptsDraw(context.Context, *rules.View) bool {
	time.Sleep(s.weighs)
	return s.wantsDraw
}

// against opens a table at which the computer has Black.
func against(t *testing.T, computer table.Computer, record *saves.Record, opts table.Options) *table.Table {
	t.Helper()
	record.Players[black].Level = 1
	opts.Computer = func(ai.Options) table.Computer { return computer }
	return open(t, record, opts)
}
