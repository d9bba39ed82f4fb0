package table_test

import (
	"testing"

	"errant/play/table"
	"errant/rules"
)

var remote = table.Options{Remote: true}

func TestDrawOffers(t *testing.T) {
	byWhite := table.Offer{Kind: table.Draw, By: white}

	run(t, "only the opponent can accept, also after the offerer's move", func(t *testing.T) {
		tb := openChess(t, remote)
		must(t, tb.Seat(white).Offer(table.Draw))
		play(t, tb, "e4")
		equal(t, "own answer refused", tb.Seat(white).Answer(byWhite, true) != nil, true)
		equal(t, "spectator's error", tb.Spectator().Answer(byWhite, true), table.ErrSpectator)
		equal(t, "must answer", tb.Seat(black).State().MustAnswer(), true)
		must(t, tb.Seat(black).Answer(byWhite, true))
		equal(t, "outcome", public(tb).View.Outcome(), rules.Outcome{Result: rules.Draw, Reason: rules.Agreement})
	})

	run(t, "a move in reply declines", func(t *testing.T) {
		tb := openChess(t, remote)
		play(t, tb, "e4")
		must(t, tb.Seat(white).Offer(table.Draw))
		play(t, tb, "e5")
		equal(t, "late answer refused", tb.Seat(black).Answer(byWhite, true) != nil, true)
	})

	run(t, "a declined offer cannot be repeated until play moves on", func(t *testing.T) {
		tb := openChess(t, remote)
		must(t, tb.Seat(white).Offer(table.Draw))
		must(t, tb.Seat(black).Answer(byWhite, false))
		equal(t, "notice", public(tb).Notice, "Black declines the draw.")
		equal(t, "repeat refused", tb.Seat(white).Offer(table.Draw) != nil, true)
		play(t, tb, "e4")
		equal(t, "notice", public(tb).Notice, "")
		must(t, tb.Seat(white).Offer(table.Draw))
	})

	run(t, "offers that cross agree", func(t *testing.T) {
		tb := openChess(t, remote)
		must(t, tb.Seat(white).Offer(table.Draw))
		must(t, tb.Seat(black).Offer(table.Draw))
		equal(t, "result", public(tb).View.Outcome().Result, rules.Draw)
	})

	run(t, "a yes to one thing is no yes to another", func(t *testing.T) {
		tb := openChess(t, remote)
		play(t, tb, "e4")
		must(t, tb.Seat(white).Offer(table.Takeback))
		takeback := public(tb).Offer
		must(t, tb.Seat(white).Offer(table.Draw))
		equal(t, "answer refused", tb.Seat(black).Answer(takeback, true) != nil, true)
	})
}

func TestTakebackConsent(t *testing.T) {
	for _, c := range []struct {
		name    string
		variant rules.Variant
		opts    table.Options
		asks    bool
	}{
		{"open game at one keyboard", rules.Knightmate, table.Options{}, false},
		{"Ghostrider at one keyboard", rules.Ghostrider, table.Options{}, true},
		{"open game online", rules.Knightmate, remote, true},
	} {
		run(t, c.name, func(t *testing.T) {
			tb := open(t, newRecord(t, c.variant, "", blitz), c.opts)
			start := public(tb).View.FEN()
			equal(t, "refused at the start", tb.Seat(white).Offer(table.Takeback) != nil, true)
			play(t, tb, "e4", "e5")
			must(t, tb.Seat(white).Offer(table.Takeback))
			equal(t, "asks", tb.Seat(black).State().MustAnswer(), c.asks)
			if c.asks {
				equal(t, "turns before consent", len(public(tb).View.Log()), 2)
				must(t, tb.Seat(black).Answer(public(tb).Offer, true))
			}
			equal(t, "position", public(tb).View.FEN(), start)

			play(t, tb, "f3", "e5")
			must(t, tb.Seat(white).Resign())
			equal(t, "refused after the end", tb.Seat(white).Offer(table.Takeback) != nil, c.asks)
		})
	}

	run(t, "a request lapses with the next action", func(t *testing.T) {
		tb := openChess(t, remote)
		play(t, tb, "e4", "e5")
		must(t, tb.Seat(white).Offer(table.Takeback))
		play(t, tb, "Nf3")
		equal(t, "offer", public(tb).Offer, table.Offer{})
	})
}

func TestRematch(t *testing.T) {
	run(t, "it needs consent, swaps the colours and resets the clocks", func(t *testing.T) {
		tb := openChess(t, remote)
		first := tb.Seat(white)
		equal(t, "refused in play", first.Offer(table.Rematch) != nil, true)
		play(t, tb, "f3", "e5", "g4", "Qh4")
		must(t, first.Offer(table.Rematch))
		equal(t, "over before consent", public(tb).Over(), true)
		must(t, tb.Seat(black).Answer(public(tb).Offer, true))

		state := first.State()
		equal(t, "round", state.Round, 1)
		equal(t, "side", state.View.Seat(), rules.BlackSeat)
		equal(t, "Black's name", state.Players[black].Name, "first")
		equal(t, "seat", tb.Seat(black), first)
		equal(t, "position", state.View.FEN(), rules.Chess.Start().FEN())
		wantClocks(t, tb, 60, 60)
	})
}
