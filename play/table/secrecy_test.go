package table_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/table"
	"errant/rules"
)

// recordStates notes all that a seat can observe: every state, and when it woke up for it.
func recordStates(t *testing.T, seat *table.Seat) *[]string {
	var entries []string
	start := time.Now()
	go func() {
		for {
			s := seat.State()
			entries = append(entries, fmt.Sprintln(time.Since(start), s.Token, s.ToAct, s.Thinking, s.Clocks,
				s.Players, s.Offer, s.Notice, s.Warning, s.View.FEN(), s.View.Phase(), s.View.Log()))
			if !s.Wait(t.Context()) {
				return
			}
		}
	}()
	synctest.Wait()
	return &entries
}

// wantSameWhetherPending runs a story with Black's ghost on the rook's path and
// off it. White and the spectators must not be able to tell which it was.
func wantSameWhetherPending(t *testing.T, start func(t *testing.T, ghostMove string) *table.Table, story func(*testing.T, *table.Table)) {
	t.Helper()
	observe := func(ghostMove string, pending bool) (seen []string) {
		synctest.Test(t, func(t *testing.T) {
			tb := start(t, ghostMove)
			mover, spectator := recordStates(t, tb.Seat(white)), recordStates(t, tb.Spectator())
			play(t, tb, "Ra6")
			equal(t, "pending", tb.Seat(black).State().View.Phase() == rules.BlockOffer, pending)
			synctest.Wait()
			story(t, tb)
			synctest.Wait()
			seen = slices.Concat(*mover, *spectator)
		})
		return seen
	}
	pending, played := observe("Ga4", true), observe("Gd5", false)
	if !slices.Equal(pending, played) {
		t.Errorf("with the move pending:\n%s\nwith it played:\n%s", strings.Join(pending, ""), strings.Join(played, ""))
	}
}

func allowIfAsked(t *testing.T, tb *table.Table) {
	t.Helper()
	if tb.Seat(black).State().View.Phase() == rules.BlockOffer {
		play(t, tb, "allow")
	}
	synctest.Wait()
}

func TestPendingMoveIsNotShown(t *testing.T) {
	var host *fakeHost
	start := func(t *testing.T, ghostMove string) *table.Table {
		host = &fakeHost{}
		tb := open(t, newRecord(t, rules.Ghostrider, ambush, blitz), table.Options{
			Remote: true,
			Grace:  time.Hour,
			Host:   host,
		})
		play(t, tb, ghostMove)
		return tb
	}
	for name, story := range map[string]func(*testing.T, *table.Table){
		"by the clocks": func(t *testing.T, tb *table.Table) {
			pass(7 * time.Second)
			allowIfAsked(t, tb)
			pass(3 * time.Second)
			play(t, tb, "h6")
		},
		"by a draw offer": func(t *testing.T, tb *table.Table) {
			must(t, tb.Seat(white).Offer(table.Draw))
			synctest.Wait()
			allowIfAsked(t, tb)
			must(t, tb.Seat(black).Answer(public(tb).Offer, false))
		},
		"by a takeback before the decision": func(t *testing.T, tb *table.Table) {
			must(t, tb.Seat(white).Offer(table.Takeback))
			pass(time.Second)
			must(t, tb.Seat(black).Answer(public(tb).Offer, true))
		},
		"by a takeback across the decision": func(t *testing.T, tb *table.Table) {
			must(t, tb.Seat(white).Offer(table.Takeback))
			synctest.Wait()
			allowIfAsked(t, tb)
			must(t, tb.Seat(black).Answer(public(tb).Offer, true))
		},
		"by the opponent's takeback": func(t *testing.T, tb *table.Table) {
			must(t, tb.Seat(black).Offer(table.Takeback))
			pass(time.Second)
			must(t, tb.Seat(white).Answer(public(tb).Offer, true))
		},
		"by a failed save": func(t *testing.T, tb *table.Table) {
			host.failing.Store(true)
			pass(time.Second)
			state := tb.Seat(black).State()
			if state.View.Phase() == rules.BlockOffer {
				equal(t, "error", tb.Seat(black).Act(state.Token, rules.Action{Kind: rules.Allow}), table.ErrNotSaved)
			}
			pass(time.Second)
			tb.Seat(black).SetAway(true)
		},
	} {
		t.Run(name, func(t *testing.T) { wantSameWhetherPending(t, start, story) })
	}
}

func TestComputerDoesNotShowPendingMove(t *testing.T) {
	for name, decides := range map[string]time.Duration{"quick decision": time.Millisecond, "slow decision": time.Hour} {
		start := func(t *testing.T, ghostMove string) *table.Table {
			// Were the move and the answer at one instant, an observer might see them as one.
			computer := &scripted{actions: []string{ghostMove, "h6"}, thinks: time.Second, decides: decides, weighs: time.Millisecond}
			tb := against(t, computer, newRecord(t, rules.Ghostrider, ambush, blitz), table.Options{Pace: table.HumanPace})
			pass(2 * time.Second)
			return tb
		}
		t.Run(name, func(t *testing.T) {
			wantSameWhetherPending(t, start, func(t *testing.T, tb *table.Table) {
				must(t, tb.Seat(white).Offer(table.Draw))
				pass(table.HumanPace + 2*time.Second)
				equal(t, "White must act", tb.Seat(white).State().MustAct(), true)
			})
		})
	}
}
