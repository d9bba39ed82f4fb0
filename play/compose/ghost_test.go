package compose

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"errant/rules"
)

func TestAGuessIsAskedAboutInThePlayersOwnOdds(t *testing.T) {
	const (
		twoWays = "e4 Gc6 e5 Gxe5 d4 Gf3"
		oneWay  = "f3 Gc6 e4 Gd4 a3 Gxf3"
	)
	for _, c := range []struct {
		moves, line  string
		deducing     bool
		played, says string
	}{
		{twoWays, "Qd3", true, "", "placements. If it misses"},
		{twoWays, "a3", true, "", "cannot take the checking ghost"},
		{oneWay, "Qxf3", true, "Qf3", ""},
		{oneWay, "Gxf3", true, "Gxf3", ""},
		{oneWay, "Gf3", true, "", "cannot take the checking ghost"},
		{oneWay, "Qxf3", false, "", "Qf3 is a guess. Unless"},
	} {
		b := newBench(t, rules.Ghostrider, "", c.moves)
		b.Deducing = c.deducing
		b.View().Tracker()
		b.do(c.line)
		if strings.Join(b.played, " ") != c.played || !strings.Contains(b.says(), c.says) {
			t.Errorf("%s: played %q and says %q", c.line, b.played, b.says())
		}
	}
}

// The referee, given each placement in turn, is the judge of what is safe.
func TestTheOddsOfAGuessAreTheReferees(t *testing.T) {
	random, kinds := rand.New(rand.NewPCG(2, 2)), map[string]int{}
	for range 40 {
		b := newBench(t, rules.Ghostrider, "3qk2r/2pp1p2/2g2g2/8/8/2G2G2/2PP1P2/3QK2R w", "")
		b.Deducing = true
		for n := 0; n < 40 && !b.game.Outcome().Over(); n++ {
			view := b.View()
			actions := view.Actions()
			for _, action := range actions {
				if threat := view.Threat(); !threat.GhostCheck || !action.HasMove() || action.Move.From == threat.King || action.Reveals != 0 {
					continue
				}
				kind, want := refereesOdds(t, view, action)
				if got := b.guessWarning(action); !strings.Contains(got, want) || (got == "") != (want == "") {
					t.Fatalf("%s in %s: %q, want %q", b.Notation(action), view.FEN(), got, want)
				}
				kinds[kind]++
			}
			if err := b.act(actions[random.IntN(len(actions))]); err != nil {
				t.Fatal(err)
			}
		}
	}
	if len(kinds) != 3 {
		t.Errorf("met only %v", kinds)
	}
}

func refereesOdds(t *testing.T, view *rules.View, action rules.Action) (kind, words string) {
	t.Helper()
	safe, placements := 0, view.Tracker().Placements()
	for _, placement := range placements {
		game, err := view.Suppose(placement)
		if err == nil {
			err = game.Apply(action)
		}
		if err != nil {
			t.Fatal(err)
		}
		if last, _ := game.View(view.Seat()).Last(); last.Kind != rules.GuessLost {
			safe++
		}
	}
	switch safe {
	case 0:
		return "hopeless", "cannot take"
	case len(placements):
		return "certain", ""
	default:
		return "open", fmt.Sprintf("safe in %d of %d", safe, len(placements))
	}
}
