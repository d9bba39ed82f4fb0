package ghostai

import (
	"context"
	"testing"
	"time"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

// manyGhosts is a game in which four ghosts a side have moved for so many turns.
func manyGhosts(t testing.TB, turns int) *rules.Game {
	game := gametest.New(t, rules.Ghostrider, "gg2k1gg/p6p/8/8/8/8/P6P/GG2K1GG")
	for game.Len() < turns {
		moveGhost(t, game)
	}
	return game
}

// moveGhost plays a ghost's move that tells the enemy nothing, if there is one.
func moveGhost(t testing.TB, game *rules.Game) {
	view := gametest.ToAct(game)
	actions := view.Actions()
	action := actions[0]
	for i := range actions {
		a := actions[(i+game.Len()*game.Len())%len(actions)]
		if a.Kind != rules.Play || a.Claim || a.Reveals != 0 || !view.Ghosts(view.Turn()).Has(a.Move.From) || view.At(a.Move.To) != (rules.Piece{}) {
			continue
		}
		if tried := game.Prefix(game.Len()); tried.Apply(a) == nil && !tried.Outcome().Over() && !gametest.ToAct(tried).Threat().GhostCheck {
			action = a
			break
		}
	}
	if err := game.Apply(action); err != nil {
		t.Fatal(err)
	}
}

func TestDeductionEndsWithTheBudget(t *testing.T) {
	past, cancel := context.WithDeadline(t.Context(), time.Now())
	defer cancel()
	tests := map[string]struct {
		ctx      context.Context
		settings engine.Settings
		clock    search.Clock
	}{
		"move time":      {t.Context(), engine.Settings{MoveTime: time.Nanosecond}, search.Clock{}},
		"clock":          {t.Context(), engine.Settings{}, search.Clock{Remaining: time.Nanosecond}},
		"clock, level 3": {t.Context(), engine.Settings{Level: 3}, search.Clock{Remaining: time.Nanosecond}},
		"deadline":       {past, engine.Settings{}, search.Clock{}},
	}
	for name, test := range tests {
		game := manyGhosts(t, 60)
		view := gametest.ToAct(game)
		decision, err := NewPlayer(test.settings).Decide(test.ctx, view, test.clock)
		if err != nil || game.Apply(decision.Action) != nil {
			t.Errorf("%s: got %+v, %v", name, decision, err)
		}
		if view.Earlier().ReadyTracker() != nil {
			t.Errorf("%s: the player went on deducing after its time was up", name)
		}
	}
}

func TestBeliefIsNotCarriedThroughAHistoryOfManyPlacements(t *testing.T) {
	view := gametest.ToAct(manyGhosts(t, 24))
	if steps := NewPlayer(engine.Settings{}).viewsToUpdate(t.Context(), view, view.Tracker()); len(steps) != 1 {
		t.Errorf("%d steps, with %d placements", len(steps), view.Tracker().Count())
	}
}

// BenchmarkMoveTime asks for a move in a game that has not been deduced at all.
func BenchmarkMoveTime(b *testing.B) {
	for _, limit := range []time.Duration{20 * time.Millisecond, 200 * time.Millisecond} {
		b.Run(limit.String(), func(b *testing.B) {
			var worst time.Duration
			for b.Loop() {
				view := gametest.ToAct(manyGhosts(b, 80))
				start := time.Now()
				if _, err := NewPlayer(engine.Settings{MoveTime: limit}).Decide(b.Context(), view, search.Clock{}); err != nil {
					b.Fatal(err)
				}
				worst = max(worst, time.Since(start))
			}
			b.ReportMetric(float64(worst)/float64(limit), "worst/limit")
		})
	}
}

// BenchmarkBulletAgainstGhosts plays level 8 at 1+0 against a White who moves only ghosts.
func BenchmarkBulletAgainstGhosts(b *testing.B) {
	for b.Loop() {
		game := manyGhosts(b, 0)
		p := NewPlayer(engine.Settings{})
		left := time.Minute
		for !game.Outcome().Over() && left > 0 {
			if game.ToAct() == rules.White {
				moveGhost(b, game)
				continue
			}
			start := time.Now()
			decision, err := p.Decide(b.Context(), gametest.ToAct(game), search.Clock{Remaining: left})
			left -= time.Since(start)
			if err != nil || game.Apply(decision.Action) != nil {
				b.Fatal(decision, err)
			}
		}
		b.ReportMetric(left.Seconds(), "seconds-left")
		b.ReportMetric(float64(game.Len()), "actions")
	}
}
