package solver

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

func unlimited() *Budget { return NewBudget(context.Background(), 0) }

const smothered = "5r1k/6pp/7N/3Q4/8/8/n7/4K3 w"

func TestShortestLines(t *testing.T) {
	for _, c := range []struct {
		name    string
		variant rules.Variant
		fen     string
		goal    Goal
		within  int
		want    string // empty if the goal cannot be forced
	}{
		{"a commoner mates", rules.Knightmate, "k7/8/2M5/8/8/8/8/7K w", Mate, 3, "Mb7#"},
		{"a lone rook cannot", rules.Knightmate, "8/8/8/3k4/8/8/8/R6K w", Mate, 16, ""},
		{"mate comes before the fifty-move rule", rules.Knightmate, "k7/8/2M5/8/8/8/8/7K w - - 99 80", Mate, 1, "Mb7#"},
		{"smothered mate", rules.Chess, smothered, Mate, 3, "Qg8+ Rxg8 Nf7#"},
		{"the defender starts the event", rules.PeacefulEvent, smothered, Mate, 2, ""},
		{"the attacker starts the event", rules.PeacefulEvent, "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w", Mate, 1, "event Nf6,Qxh8#"},
		{"a knight blocks the defence", rules.Peaceful, "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w", Mate, 2, "Nf6,Qxh8#"},
		{"self-stalemate", rules.Peaceful, "1r4NK/7N/8/7N/6n1/8/2k5/q7 w", Draw, 1, "Ng7="},
		{"a fork", rules.Chess, "r3k3/7p/8/3N4/8/8/7P/4K3 w", Material, 2, "Nc7+ Kd7 Nxa8"},
		{"a defended piece is no gain", rules.Knightmate, "4k3/1p6/2b5/8/8/8/7P/2R1K3 w", Material, 1, ""},
		{"a reveal mates", rules.Ghostrider, "7k/8/8/5B2/8/3g4/r4PPP/6K1 b", Mate, 1, "Ra1,G@d3#"},
		{"a ghost blocks the mate", rules.Ghostrider, "7k/6pp/8/8/8/8/g7/R3K3 w", Mate, 1, ""},
		{"smothered by a ghost", rules.Ghostrider, "5r1k/6pp/7G/3Q4/8/8/8/4K3 w", Mate, 2, "Qg8+ Rxg8 Gf7#"},
	} {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			if task, ok := NewTask(gametest.New(t, c.variant, c.fen), c.goal, c.within).Shortest(unlimited()); ok {
				line := task.Line(unlimited())
				got = task.Write(line)
				if read, err := task.Read(got); err != nil || !slices.Equal(read, line) {
					t.Errorf("%v reads back as %v, %v", got, read, err)
				}
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTheFiftyMoveRuleCutsAMateShort(t *testing.T) {
	for counters, want := range map[string]bool{"93 80": true, "94 80": false} {
		game := gametest.New(t, rules.Knightmate, "8/8/8/3k4/8/8/8/Q6K w - - "+counters)
		if task, got := NewTask(game, Mate, 6).Shortest(unlimited()); got != want || got && task.Turns() != 4 {
			t.Errorf("with counters %s: mate is %v, in %d", counters, got, task.Turns())
		}
	}
}

func TestAForcedStepCanBeTheMate(t *testing.T) {
	task := NewTask(gametest.New(t, rules.Peaceful, "n5r1/8/8/8/8/8/5k1N/7K b"), Mate, 1)
	if !task.Works(unlimited(), gametest.Parse(t, task.Game(), "Nb6,Rh8")) {
		t.Error("White's knight must leave the file, which is mate")
	}
}

func TestGhostriderAnswersHoldInEveryPlacement(t *testing.T) {
	check := []string{"e4", "Gc6", "e5", "Gxe5", "d4", "Gf3"}
	for _, c := range []struct {
		name           string
		actions        []string
		goal           Goal
		answer         string
		counterexample string // the placement in which it fails
	}{
		{"a king move is safe", check, Survive, "Ke2", ""},
		{"so is one that may be refused", check, Survive, "Kd2", ""},
		{"the right guess is still a guess", check, Survive, "gxf3", "d3 g8"},
		{"a ghost that has not moved", []string{"e4", "Gc6", "e5", "Gxe5", "d4", "a6"}, Ghost, "dxe5", ""},
		{"one that may have", []string{"e4", "Gc6", "e5", "Gxe5", "d4", "Gf6"}, Ghost, "dxe5", "?"},
	} {
		t.Run(c.name, func(t *testing.T) {
			task := NewTask(gametest.New(t, rules.Ghostrider, "", c.actions...), c.goal, 1)
			refutation, fails := task.Refute(unlimited(), gametest.Parse(t, task.Game(), c.answer))
			if fails != (c.counterexample != "") {
				t.Fatalf("refuted: %v", fails)
			}
			if !fails {
				return
			}
			placement := refutation.Game.Prefix(refutation.From).Truth().Ghosts[rules.Black]
			if !slices.Contains(task.View().Tracker().Placements(), placement) || c.counterexample != "?" && placement.String() != c.counterexample {
				t.Errorf("refuted with ghosts on %v", placement)
			}
		})
	}
}

// A refused pawn capture costs nothing and tells where the ghost is not.
func TestARefusalCanBePartOfTheAnswer(t *testing.T) {
	task := NewTask(gametest.New(t, rules.Ghostrider, "g3k3/7p/8/P7/8/8/8/2R1K3 b", "Gc7"), Ghost, 1)
	for answer, want := range map[string]bool{"axb6": true, "Rc7": false} {
		if got := task.Works(unlimited(), gametest.Parse(t, task.Game(), answer)); got != want {
			t.Errorf("%s works: %v, want %v", answer, got, want)
		}
	}
}

func TestABlockCanKeepAGain(t *testing.T) {
	const guarded = "b6k/7p/%s/3r4/8/8/6PP/3Q3K w"
	for sixth, want := range map[string]bool{"2G5": true, "G7": false} {
		task := NewTask(gametest.New(t, rules.Ghostrider, fmt.Sprintf(guarded, sixth)), Material, 1)
		if got := task.Works(unlimited(), gametest.Parse(t, task.Game(), "Qxd5")); got != want {
			t.Errorf("with %s on the sixth rank Qxd5 works: %v", sixth, got)
		}
	}
}

func TestAFailedDefenceIsShownToTheMate(t *testing.T) {
	task := NewTask(gametest.New(t, rules.Chess, "r5k1/5ppp/8/8/8/8/1P3PPP/6K1 w"), Defend, 1)
	refutation, fails := task.Refute(unlimited(), gametest.Parse(t, task.Game(), "b3"))
	if !fails || refutation.Game.Outcome().Reason != rules.Checkmate || !task.Works(unlimited(), gametest.Parse(t, task.Game(), "h3")) {
		t.Error("b3 must be mated, and h3 must hold")
	}
}

func TestABlockCostsNoTurn(t *testing.T) {
	task := NewTask(gametest.New(t, rules.Ghostrider, "7k/8/8/5B2/8/3g4/5PPP/1r4K1 w", "Bxb1"), Mate, 1)
	if got := task.Write(task.Answers(unlimited())); !slices.Equal(got, []string{"block d3"}) {
		t.Errorf("the answers are %v", got)
	}
}

// naiveMate searches with package rules alone, with no pruning and no memory.
func naiveMate(game *rules.Game, player rules.Color, turns int) bool {
	if outcome := game.Outcome(); outcome.Over() {
		return outcome.Result == rules.WinFor(player)
	}
	attacking := game.ToAct() == player
	if attacking && turns == 0 {
		return false
	}
	for _, action := range game.View(rules.Public).Actions() {
		next, left := game.Prefix(game.Len()), turns
		if attacking && action.Kind == rules.Play {
			left--
		}
		if next.Apply(action) == nil && naiveMate(next, player, left) == attacking {
			return attacking
		}
	}
	return !attacking
}

func TestTheProverAgreesWithTheReferee(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, c := range []struct {
		variant      rules.Variant
		pieces       string
		turns, tries int
	}{
		{rules.Knightmate, "KQMPkrp", 2, 60},
		{rules.Peaceful, "KQRNknp", 1, 150},
		{rules.PeacefulEvent, "KQRNknb", 1, 100},
	} {
		mates := 0
		for range c.tries {
			game := randomSetup(t, random, c.variant, c.pieces)
			want := naiveMate(game, rules.White, c.turns)
			if got := NewTask(game, Mate, c.turns).Forced(unlimited()); got != want {
				t.Fatalf("%s %s: mate in %d is %v, want %v", c.variant, game.Start().FEN(), c.turns, got, want)
			}
			if want {
				mates++
			}
		}
		if mates == 0 || mates == c.tries {
			t.Errorf("%s: %d of %d positions are mates, which tests too little", c.variant, mates, c.tries)
		}
	}
}

// randomSetup puts pieces, given by their letters, on random squares.
func randomSetup(t testing.TB, random *rand.Rand, variant rules.Variant, pieces string) *rules.Game {
	for {
		squares := []byte(pieces + strings.Repeat("1", 64-len(pieces)))
		random.Shuffle(64, func(i, j int) { squares[i], squares[j] = squares[j], squares[i] })
		var ranks []string
		for rank := range slices.Chunk(squares, 8) {
			text := string(rank)
			for n := 8; n > 1; n-- {
				text = strings.ReplaceAll(text, strings.Repeat("1", n), string(rune('0'+n)))
			}
			ranks = append(ranks, text)
		}
		setup, _, err := rules.ReadFEN(variant, strings.Join(ranks, "/")+" w - -")
		if err != nil {
			t.Fatal(err)
		}
		if game, err := rules.NewGame(setup); err == nil && !game.Outcome().Over() {
			return game
		}
	}
}

func TestABudgetEndsTheSearch(t *testing.T) {
	cancelled, cancel := context.WithCancel(context.Background())
	cancel()
	for _, variant := range []rules.Variant{rules.Knightmate, rules.Ghostrider} {
		for want, budget := range map[error]*Budget{ErrTooHard: NewBudget(context.Background(), 5000), context.Canceled: NewBudget(cancelled, 0)} {
			if _, found := NewTask(gametest.New(t, variant, ""), Mate, 40).Shortest(budget); found || !errors.Is(budget.Err(), want) {
				t.Errorf("%s: found is %v with error %v, want %v", variant, found, budget.Err(), want)
			}
		}
	}
}

// BenchmarkCrowdedMateInTwo solves Peaceful Knights positions with far more turns
// than a game has, mates or not, and reports the slowest.
func BenchmarkCrowdedMateInTwo(b *testing.B) {
	var slowest time.Duration
	mates := 0
	for b.Loop() {
		random := rand.New(rand.NewPCG(7, 7))
		for range 300 {
			game := randomSetup(b, random, rules.Peaceful, "KQQRRBBNNNkqrrbbnnn")
			began := time.Now()
			if task, ok := NewTask(game, Mate, 2).Shortest(unlimited()); ok && len(task.Line(unlimited())) > 2 {
				mates++
			}
			slowest = max(slowest, time.Since(began))
		}
	}
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	b.ReportMetric(float64(mates)/float64(b.N), "mates-in-two")
}
