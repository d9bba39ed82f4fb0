package puzzles

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/ai/explain"
	"errant/rules"
)

func solved(t testing.TB, p Puzzle) *Session {
	t.Helper()
	s := start(t, p)
	if err := s.Solve(t.Context()); err != nil {
		t.Fatalf("%s: %v", p.ID, err)
	}
	return s
}

func TestPointsInWords(t *testing.T) {
	puzzle := func(v rules.Variant, goal Goal, turns int, fen, moves string) Puzzle {
		return Puzzle{PGN: pgnOf(v, fen, moves), Goal: goal, Turns: turns}
	}
	for _, c := range []struct {
		puzzle Puzzle
		want   string
	}{
		{smothered, "Qg8+ gives up the queen to draw the rook on f8 away from guarding f7, and then Nf7# is mate. " +
			"The try Nf7+ gives no mate in time: the king gets away to g8."},
		{miniature, "The ghost check can only come from d3 or f3, and a king's move such as Ke2 risks nothing: at worst it is refused. " +
			"The try Qd3 is a guess, and loses at once in 1 of 2 placements."},
		{puzzle(rules.Chess, Material, 2, "r3k3/7p/8/3N4/8/8/7P/4K3 w", ""), "Nc7+ forks the king and the rook on a8, and wins the rook."},
		{puzzle(rules.Knightmate, Material, 2, "r5m1/ppk4r/2mbb3/4pqp1/P1Pp3P/3P1BM1/RPM1Q3/K1B4R w", ""),
			"Be4 skewers the queen on f5 to the rook on h7, and wins the rook for a bishop."},
		{puzzle(rules.Chess, Mate, 2, "6k1/3r1ppp/8/8/8/8/8/R3K3 w", ""), "Ra8+ draws a rook into the line of the check on d8, and then Rxd8# is mate."},
		{puzzle(rules.Peaceful, Mate, 1, "8/8/1Bpr1k2/4p1p1/P4n2/RP3bPq/2Q4N/2R1N1K1 b", ""), "The knight on e2 cuts off the queen on c2, and Qg2# is mate: the bishop on f3 guards the queen. " +
			"With the knight on d3 instead, the queen on c2 takes on g2."},
		{puzzle(rules.Peaceful, Draw, 1, "n3k3/8/8/8/8/8/2N2q2/7K w", ""), "After Na1=, White has no move and is not in check: stalemate."},
	} {
		if got := solved(t, c.puzzle).Point(false)(t.Context()); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
	if start(t, smothered).Point(false) != nil {
		t.Error("an open puzzle tells its point")
	}
}

// With -v it prints the sentences.
func TestEveryClaimOfAPointIsBorneOut(t *testing.T) {
	notation := regexp.MustCompile(`\b[A-Z]x?[a-h][1-8]|[#+=@]`)
	for _, v := range Games() {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			list, vague := sample(v, 40), 0
			for _, p := range list {
				point := explain.FindPoint(t.Context(), solved(t, p).solution())
				written, spoken := explain.Writer{}.Point(point), explain.Writer{Spoken: true}.Point(point)
				t.Log(p.ID, p.Themes, p.Solution, "\n", written)
				a := audit{t: t, name: p.ID + ": " + written, Point: point}
				a.want(strings.Count(written, ". ") < 2 && len(written) < 260, "it is one or two short sentences")
				a.want(!notation.MatchString(spoken), "it is spoken with no notation: "+spoken)
				a.all()
				if point.Idea.Kind == explain.NoIdea {
					vague++
				}
			}
			if 10*vague > len(list) {
				t.Errorf("no idea is found for %d of %d keys", vague, len(list))
			}
		})
	}
}

// BenchmarkPoint explains a sample of the puzzles, and reports the slowest.
func BenchmarkPoint(b *testing.B) {
	var times []time.Duration
	for b.Loop() {
		for _, v := range Games() {
			for _, p := range sample(v, 200) {
				search := solved(b, p).Point(false)
				began := time.Now()
				search(b.Context())
				times = append(times, time.Since(began))
			}
		}
	}
	slices.Sort(times)
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)-1].Seconds()*1000, "slowest-ms")
}
