package rules

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

var deductionGames = flag.Int("deduction-games", 60, "random games in which deduction is compared with the reference")

// In this game each side has four ghosts and moves nothing else, so that each
// tracker grows to about 158,000 placements and stays there.
const (
	manyGhostsFEN   = "gg2k1gg/p6p/8/8/8/8/P6P/GG2K1GG"
	manyGhostsMoves = `Gf2 Gf6 Ggh3 Gg6 Gg4 Gf4 Gg5 G6h5 Ge6 Gc7 Gg5 Gf6 Gf2 Gfd7 Gc3 Gfd5 Gf7 Gba6 Ga4 Gc3
		Gh8 Gf6 Gc5 Gg4 Gc2 Gf2 Gd1 Gc5 Gce3 Ge2 Ge6 Gf4 Gg2 Gfe4 Gg6 G7a6 Gf2 Gf2 Gd8 Ge2
		Gd3 Ge6 Gf8 Gac7 Gb4 Gc3 Ge3 Gd8 Ga6 Gfe4 Gc4 G7b5 Gf7 Ga3 Gd8 Gab5 Ga3 Gb1 Gb8 G1c3
		Gf7 Gf7 Gb5 Gd8 Gd4 Ge2 Gh8 Gbd4 Ge2 G4c6 Gg1 Ga5 Ghg6 Gb3 Ga6 Ged4 Gh4 Gd6 Ge6 G4b5`
)

func manyGhosts(t testing.TB, turns int) *Game {
	return play(t, Ghostrider, manyGhostsFEN, strings.Join(strings.Fields(manyGhostsMoves)[:turns], " "))
}

// wantReferencePlacements checks the players' latest steps, and notes their kinds.
func wantReferencePlacements(t *testing.T, game *Game, seen map[string]bool) {
	t.Helper()
	for _, seat := range []Seat{WhiteSeat, BlackSeat} {
		for _, view := range []*View{game.View(seat), game.SettledView(seat)} {
			if view.earlier == nil || view.Tracker().Approximate() {
				continue
			}
			got, want := view.Tracker().Placements(), referencePlacements(view, view.earlier.Tracker().Placements())
			if !slices.Equal(got, want) {
				t.Fatalf("%s: %d placements, want %d, after %v", game.Start().FEN(), len(got), len(want), view.Log())
			}
			seen[fmt.Sprint(view.announcement.Kind, view.announcement.Refusal, view.announcement.provisional, SeatOf(view.announcement.By) == seat)] = true
		}
	}
}

// In these a ghost matters that stands far from the squares that were named.
func TestDeductionAgreesWithThePlainWayInRareSteps(t *testing.T) {
	for name, game := range map[string]struct{ fen, script string }{
		"a refused move that needed a shield": {"4k3/p7/1g4g1/8/8/8/7P/R5K1", "h3 Ge5 h4 Gd5 Re1 axb6,G@e5"},
		"castling through an attack":          {"4k3/8/1g6/5g2/8/8/P7/4K2R w K", "a3 Ge3 a4 Gc8 O-O"},
		"castling that stands":                {"4k3/8/1g6/5g2/8/8/P7/4K2R w K", "a3 Gd6 a4 Gd5 O-O Gc4"},
		"a smothered mate that did not come":  {"6rk/6pp/8/8/p3G3/8/1G6/K7", "Gg3 a3 Gd3 a2 Gf5 Rf8 Gf4 Rg8 Gg6"},
	} {
		t.Run(name, func(t *testing.T) {
			g := play(t, Ghostrider, game.fen, "")
			for action := range strings.FieldsSeq(game.script) {
				playOn(t, g, action)
				wantReferencePlacements(t, g, map[string]bool{})
			}
		})
	}
}

func TestDeductionAgreesWithThePlainWay(t *testing.T) {
	// Few pieces make mates and shields common, and three ghosts a side make every kind
	// of step.
	fens := append(slices.Clone(busyFENs[Ghostrider]),
		"r3k2r/2g2p2/4g1g1/8/8/1G1G4/2P2G2/R3K2R", "6gk/5g1p/4g3/8/1q6/3Q1G2/P1G5/KG5R", "k7/2P5/1g1g4/8/8/4G1G1/5p2/7K")
	random := rand.New(rand.NewPCG(12, 1))
	seen := map[string]bool{}
	for i := range *deductionGames {
		game := play(t, Ghostrider, fens[i%len(fens)], "")
		for game.Len() < 80 {
			if err := game.Apply(randomAction(random, actorView(game))); err != nil {
				t.Fatal(err)
			}
			if game.Outcome().Over() {
				break
			}
			wantReferencePlacements(t, game, seen)
		}
	}
	// Either side's move, ghost move, reveal, block and three refusals, and the
	// player's provisional move.
	if len(seen) < 2*7+1 {
		t.Errorf("only these kinds of step were compared: %v", seen)
	}
}

func TestManyGhostsHaveTheReleasedPlacements(t *testing.T) {
	t.Parallel()
	const released = "4fd8a334337979ac" // a digest of the first release's lists, turn by turn
	game, sum := manyGhosts(t, 80), sha256.New()
	var list []byte
	for n := range game.Len() + 1 {
		for _, placement := range game.ViewAt(n, WhiteSeat).Tracker().Placements() {
			list = binary.LittleEndian.AppendUint64(list, uint64(placement))
		}
		sum.Write(list)
		list = list[:0]
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != released {
		t.Errorf("got the digest %s, want %s", got, released)
	}
}

// Six ghosts are too many for the array of families, and soon too many to list.
func TestDeductionAgreesWithThePlainWayUpToTheLimit(t *testing.T) {
	t.Parallel()
	game := play(t, Ghostrider, "7k/p7/8/8/8/8/8/KGGGGGG1", "Gb1a3 a6 Gc1b3 a5 Gd1c3 a4 Ge1d3 Kh7 Gf1e3 Kh8 Gg1f3 Kg8 Ga3b5")
	want := game.ViewAt(0, BlackSeat).Tracker().Placements()
	for n := 1; len(want) <= maxPlacements; n++ {
		view := game.ViewAt(n, BlackSeat)
		want = referencePlacements(view, want)
		if got := view.Tracker(); got.Approximate() != (len(want) > maxPlacements) || !got.Approximate() && !slices.Equal(got.Placements(), want) {
			t.Fatalf("turn %d: %d placements, want %d", n, got.Count(), len(want))
		}
	}
}

func TestPlacementListKeepsAnySortedPlacements(t *testing.T) {
	random := rand.New(rand.NewPCG(12, 2))
	want := []Squares{0, 1, 1 << 63, 1<<64 - 1}
	for range 5000 {
		want = append(want, Squares(random.Uint64()&random.Uint64()&random.Uint64()>>random.IntN(64)))
	}
	slices.Sort(want)
	want = slices.Compact(want)
	for _, want := range [][]Squares{want[:1], want[:100], want} {
		if got := newTracker(newPlacementList(want...), false).Placements(); !slices.Equal(got, want) {
			t.Errorf("%d placements did not come back as they were put in", len(want))
		}
	}
}

// countdown is a context that ends after it has been asked so many times.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	c.left--
	if c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestDeductionCutShortKeepsTheTruthAndItsProgress(t *testing.T) {
	game := manyGhosts(t, 14)
	view, truth := game.View(WhiteSeat), game.Truth().Ghosts[Black]
	if !view.HasTracker() || view.ReadyTracker() != nil || game.View(Public).HasTracker() {
		t.Fatal("only a player has a tracker, and none is ready before it is asked for")
	}
	for polls := 0; ; polls += 7 {
		_, before := view.latestTracker()
		tracker, err := view.Deduce(&countdown{t.Context(), polls})
		if err == nil {
			if len(before) > 1 {
				t.Errorf("the last try had %d steps to take", len(before))
			}
			break
		}
		if !errors.Is(err, context.Canceled) || view.ReadyTracker() != nil {
			t.Fatalf("got %v, and the ready tracker %v", err, view.ReadyTracker())
		}
		if !tracker.Approximate() || tracker.Ghosts() != 4 || truth&^tracker.Squares() != 0 {
			t.Fatalf("%d ghosts on %s; the truth is %s", tracker.Ghosts(), tracker.Squares(), truth)
		}
	}
	got, want := view.ReadyTracker(), manyGhosts(t, 14).View(WhiteSeat).Tracker()
	if got.Approximate() || !slices.Equal(got.Placements(), want.Placements()) {
		t.Errorf("%d placements in the end, want %d", got.Count(), want.Count())
	}
}

func TestDeductionDoesNotWaitPastItsContextForAnother(t *testing.T) {
	view := manyGhosts(t, 4).View(WhiteSeat)
	view.deduction.cache.lock <- struct{}{}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	if tracker, err := view.Deduce(ctx); !errors.Is(err, context.DeadlineExceeded) || !tracker.Approximate() {
		t.Errorf("got %v", err)
	}
}

func TestConcurrentDeductionsShareTheirWork(t *testing.T) {
	view := manyGhosts(t, 12).View(WhiteSeat)
	var trackers [4]*Tracker
	var group sync.WaitGroup
	for i := range trackers {
		group.Go(func() { trackers[i] = view.Tracker() })
	}
	group.Wait()
	if len(slices.Compact(trackers[:])) != 1 {
		t.Error("a tracker was worked out twice")
	}
}

func TestStepsBackAreShortInAFullCache(t *testing.T) {
	game := play(t, Ghostrider, "g3k1gg/p6p/8/8/8/8/P6P/G3K1GG", "")
	shuffleGhosts(t, game, 96)
	whole := play(t, Ghostrider, "g3k1gg/p6p/8/8/8/8/P6P/G3K1GG", "")
	shuffleGhosts(t, whole, 96)
	whole.View(WhiteSeat).Tracker()
	cache := game.View(WhiteSeat).deduction.cache
	cache.limit = whole.View(WhiteSeat).deduction.cache.size * 6 / 10
	var want []int
	for n := range game.Len() + 1 {
		want = append(want, game.ViewAt(n, WhiteSeat).Tracker().Count())
	}
	longest := 0
	for n := game.Len(); n >= 0; n-- {
		view := game.Prefix(n).View(WhiteSeat)
		_, ahead := view.latestTracker()
		longest = max(longest, len(ahead))
		if got := view.Tracker().Count(); got != want[n] {
			t.Fatalf("%d placements after %d turns, and %d before", got, n, want[n])
		}
		held := map[*Tracker]bool{}
		size := 0
		for at := game.View(WhiteSeat); at != nil; at = at.earlier {
			if tracker := at.ReadyTracker(); tracker != nil && !held[tracker] && tracker.placements.inflatedSize > 0 {
				held[tracker], size = true, size+len(tracker.placements.encoded)
			}
		}
		if size > cache.limit {
			t.Fatalf("the views hold %d bytes", size)
		}
	}
	if longest == 0 || longest > 8 {
		t.Errorf("the longest step back replayed %d turns", longest)
	}
}

// shuffleGhosts plays quiet ghost moves, and a pawn's whenever the fifty-move rule is
// near.
func shuffleGhosts(t testing.TB, game *Game, turns int) {
	random := rand.New(rand.NewPCG(12, 3))
	for game.Len() < turns {
		view := actorView(game)
		choices, mover := view.Choices(), Ghost
		if view.Setup().HalfMoves > 96 {
			mover = Pawn
		}
		action := choices[random.IntN(len(choices))]
		if action.Claim || view.At(action.Move.From).Role != mover || view.At(action.Move.To).Role != NoRole {
			continue
		}
		tried := game.Prefix(game.Len())
		if err := tried.Apply(action); err != nil {
			t.Fatal(err)
		}
		if announced := tried.last().announcement; announced.EndsTurn() && !announced.GhostCheck && !tried.last().passedOver && !tried.Outcome().Over() {
			*game = *tried
		}
	}
}

// BenchmarkManyGhosts follows a whole game with the fast deduction and with the
// reference.
func BenchmarkManyGhosts(b *testing.B) {
	var fast, plain time.Duration
	for b.Loop() {
		game := manyGhosts(b, 80)
		view, start := game.View(WhiteSeat), time.Now()
		got := view.Tracker().Placements()
		fast += time.Since(start)

		want, start := game.ViewAt(0, WhiteSeat).Tracker().Placements(), time.Now()
		for n := range game.Len() {
			want = referencePlacements(game.ViewAt(n+1, WhiteSeat), want)
		}
		plain += time.Since(start)
		if !slices.Equal(got, want) {
			b.Fatal("the placements differ")
		}
	}
	b.ReportMetric(float64(fast.Milliseconds())/float64(b.N), "ms/game")
	b.ReportMetric(float64(plain)/float64(fast), "times-as-fast")
}

// BenchmarkStepBack goes back through long games of four ghosts a side, a turn at a time.
func BenchmarkStepBack(b *testing.B) {
	for _, moves := range []int{40, 400} {
		b.Run(fmt.Sprint(moves, "-moves"), func(b *testing.B) {
			var worst time.Duration
			var held int
			for b.Loop() {
				game := manyGhosts(b, 80)
				shuffleGhosts(b, game, 2*moves)
				last := game.View(WhiteSeat)
				last.Tracker()
				for n := game.Len(); n >= 0; n-- {
					start := time.Now()
					game.ViewAt(n, WhiteSeat).Tracker()
					worst, held = max(worst, time.Since(start)), max(held, last.deduction.cache.size)
				}
			}
			b.ReportMetric(worst.Seconds()*1000, "worst-ms")
			b.ReportMetric(float64(held)/(1<<20), "MB")
		})
	}
}
