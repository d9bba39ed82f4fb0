package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// everything prints all that can be learnt from a view.
func everything(view *View) string {
	var b strings.Builder
	offer, _ := view.Offer()
	fmt.Fprintln(&b, view.FEN(), view.Phase(), view.Turn(), view.Outcome(), view.Threat(), view.Repetitions(), offer)
	for _, c := range []Color{White, Black} {
		fmt.Fprintf(&b, "%v %v %v\n", view.Ghosts(c), view.Revealed(c), view.Captured(c))
	}
	for _, announced := range view.Log() {
		fmt.Fprintf(&b, "%#v %s %s\n", announced, announced, announced.Notation(EngineLetters))
	}
	fmt.Fprintln(&b, view.Actions(), view.Tracker())
	return b.String()
}

func TestSeatsCannotTellGamesApart(t *testing.T) {
	const (
		onC4 = "e4 Gc6 a3 Ga5 a4 Gc4 "
		onF4 = "e4 Gf6 a3 Gh5 a4 Gf4 "
		onB5 = "e4 Gc6 a3 Gd4 a4 Gb5 "
	)
	for _, c := range []struct {
		name    string
		seat    Seat
		fen     string
		scripts []string
	}{
		{"which ghost moved", BlackSeat, "", []string{"Gf3 e5 Gg5", "Ga3 e5 Gb1"}},
		{"a shared square", BlackSeat, "", []string{"Gf3 Gc6 Gd4 Gd4 a3", "Gc3 Gc6 Gb1 Gd4 a3"}},
		{"which ghost captured", BlackSeat, "", []string{"Gc3 e5 Gf3 a6 Ge4 a5 Gxe5", "Ga3 e5 Gc4 a6 Gh3 a5 Gxe5"}},
		{"pending, allowed, plain or a capture", WhiteSeat, "", []string{onC4 + "Bb5", onC4 + "Bb5 allow", onF4 + "Bb5", onB5 + "Bb5"}},
		{"a declined block", WhiteSeat, "", []string{onC4 + "Bb5 allow h6", onF4 + "Bb5 h6"}},
		{"reveals with a pending move", BlackSeat, "", []string{onC4 + "Bb5", onC4 + "Bb5,G@g1"}},
		{"reveals with a blocked move", BlackSeat, "", []string{onC4 + "Bb5 block", onC4 + "Bb5,G@g1 block"}},
		{"reveals with a refused move", BlackSeat, "", []string{"exd3", "exd3,G@b1"}},
		{"a rival's pin", BlackSeat, "4r2k/8/8/R7/8/8/4R3/G3K3", []string{"Gb3 Kh7 Gd4 Kh8 Gb3 Kh7 Rae5", "Gc2 Kh7 Gd4 Kh8 Ge6 Kh7 Rae5"}},
	} {
		for _, seat := range []Seat{c.seat, Public, AllSeeing} {
			want := everything(play(t, Ghostrider, c.fen, c.scripts[0]).View(seat))
			for _, script := range c.scripts[1:] {
				if got := everything(play(t, Ghostrider, c.fen, script).View(seat)); got != want {
					t.Errorf("%s: seat %d can tell %q:\n%s\nfrom:\n%s", c.name, seat, script, got, want)
				}
			}
		}
	}
}

func TestHiddenCaptureIsHeardLater(t *testing.T) {
	game := play(t, Ghostrider, "", "e4 Gc6 a3 Gd4 a4 Gb5 Bb5")
	heard := func(view *View) string {
		return fmt.Sprintf("%s%v", view.Log()[6].Notation(EngineLetters), view.Captured(White))
	}
	got := []string{heard(game.View(WhiteSeat)), heard(game.View(BlackSeat)), heard(game.SettledView(WhiteSeat))}
	playOn(t, game, "exd6")
	got = append(got, heard(game.View(WhiteSeat)))
	if want := []string{"Bb5[]", "Bxb5[ghost]", "Bxb5[ghost]", "Bxb5[ghost]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSettledViewLeavesAPendingMoveOut(t *testing.T) {
	game := play(t, Ghostrider, "7k/8/8/8/8/8/g7/R3K3", "")
	before := game.View(WhiteSeat).FEN()
	playOn(t, game, "Ra8")
	if got := game.SettledView(WhiteSeat).FEN(); got != before || game.View(WhiteSeat).FEN() == before {
		t.Errorf("the record's view is %s, and the player's %s", got, game.View(WhiteSeat).FEN())
	}
}

func TestAnnouncements(t *testing.T) {
	game := play(t, Ghostrider, "", "e4 Gc6 e5 Gxe5 reveal:g1 Gh3 Gf3+ Ke2 Gxh4 dxc3 Ke3 reveal:h4 Gf5+")
	var got []string
	for _, announced := range game.View(Public).Log() {
		got = append(got, announced.Notation(EngineLetters)+" "+announced.String())
	}
	want := []string{
		"e4 White: pawn e2 to e4.",
		"G? Black: a ghost moves.",
		"e5 White: pawn e4 to e5.",
		"Gxe5 Black: a ghost moves to e5, taking a pawn.",
		"G@g1 White reveals a ghost on g1.",
		"Gg1-? White: the ghost on g1 moves and vanishes.",
		"G?+ Black: a ghost moves. Ghost check.",
		"Ke2 White: king e1 to e2.",
		"Gxh4 Black: a ghost moves to h4, claiming a ghost that is not there.",
		"dxc3 White's dxc3 is refused: there is no ghost on c3.",
		"Ke3 White: king e2 to e3.",
		"G@h4 Black reveals a ghost on h4.",
		"Gh4-?+ Black: the ghost on h4 moves and vanishes. Ghost check.",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s", strings.Join(got, "\n"))
	}
}

func TestTruthIsAlwaysPossible(t *testing.T) {
	randomGames(t, Ghostrider, 150, func(game *Game, _ Action) {
		for _, c := range []Color{White, Black} {
			view, truth := game.View(SeatOf(c)), game.Truth().Ghosts[c.Other()]
			if last, _ := view.Last(); game.Pending() && last.By == c && last.provisional {
				truth &^= last.GhostsTaken
			}
			if tracker := view.Tracker(); !tracker.Approximate() && !slices.Contains(tracker.Placements(), truth) {
				t.Fatalf("%s rules out %s after %v", c, truth, view.Log())
			}
		}
	})
}

func TestSupposingTheTruthGivesTheSameGame(t *testing.T) {
	randomGames(t, Ghostrider, 30, func(game *Game, _ Action) {
		view := actorView(game)
		supposed, err := view.Suppose(game.Truth().Ghosts[game.ToAct().Other()])
		if err != nil {
			t.Fatal(err)
		}
		if supposed.Truth() != game.Truth() || !slices.Equal(actorView(supposed).Actions(), view.Actions()) {
			t.Fatalf("got %+v, want %+v", supposed.Truth(), game.Truth())
		}
	})
}

func TestTrackerTurnsApproximateAndKeepsTheTruth(t *testing.T) {
	game := play(t, Ghostrider, "7k/p7/8/8/8/8/8/KGGGGGG1", "")
	playOn(t, game, "Gb1a3 a6 Gc1b3 a5 Gd1c3 a4 Ge1d3 Kh7 Gf1e3 Kh8 Gg1f3 Kg8 Ga3b5 Kh8 Gb3c5 Kg8")
	tracker, truth := game.View(BlackSeat).Tracker(), game.Truth().Ghosts[White]
	if !tracker.Approximate() || tracker.Ghosts() != 6 || truth&^tracker.Squares() != 0 {
		t.Errorf("approximate %v, %d ghosts on %s; the truth is %s", tracker.Approximate(), tracker.Ghosts(), tracker.Squares(), truth)
	}
}

// A tracker that has only squares is forced here, to follow it through whole games.
func TestApproximateTrackerNeverExcludesTheTruth(t *testing.T) {
	randomGames(t, Ghostrider, 30, func(game *Game, _ Action) {
		view, truth := game.SettledView(WhiteSeat), game.Truth().Ghosts[Black]
		if game.Pending() || view.earlier == nil {
			return
		}
		exact := view.earlier.Tracker()
		rough, _ := deductionStepTo(view).apply(t.Context(), &Tracker{squares: exact.squares, ghosts: exact.ghosts, approximate: true})
		if rough.ghosts != truth.Count() || truth&^rough.squares != 0 || rough.Count() > 0 && !slices.Contains(rough.Placements(), truth) {
			t.Fatalf("%s is ruled out after %v", truth, view.Log())
		}
	})
}

func TestEndShowsEverything(t *testing.T) {
	game := play(t, Ghostrider, "", "e4 Gc6 e5 Gxe5 d4 Gf3+")
	if got := game.ViewAt(2, AllSeeing).Ghosts(Black); got != 0 {
		t.Errorf("a running game shows %s", got)
	}
	playOn(t, game, "f4")
	if got := game.View(WhiteSeat).Ghosts(Black).String(); got != "f3 g8" {
		t.Errorf("White is shown %q at the end", got)
	}
	if all, white := game.ViewAt(2, AllSeeing).Ghosts(Black), game.ViewAt(2, WhiteSeat).Ghosts(Black); all.String() != "c6 g8" || white != 0 {
		t.Errorf("looking back shows %q to all and %q to White", all, white)
	}
}

func BenchmarkDeductionStep(b *testing.B) {
	view := play(b, Ghostrider, "", "a3 Gc6 a4 Gf6 a5 Gd4 h3 Ge4 h4 Gf5 h5 Gc5 b3 Gd6 b4 Ge6").View(WhiteSeat)
	before := view.Earlier().Tracker()
	for b.Loop() {
		_, _ = deductionStepTo(view).apply(b.Context(), before)
	}
	b.ReportMetric(float64(before.Count()), "placements")
}
