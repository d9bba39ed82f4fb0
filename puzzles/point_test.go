package puzzles

import (
	"cmp"
	"math/rand/v2"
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
		{smothered, "Qg8+ sacrifices the queen to draw the rook on f8 away from guarding f7, and then Nf7# is mate. " +
			"The try Nf7+ gives no mate in time: the king gets away to g8."},
		{miniature, "The ghost check can only come from d3 or f3, and a king's move such as Ke2 risks nothing: at worst it is refused. " +
			"The try Qd3 is a guess, and loses at once in 1 of 2 placements."},
		{puzzle(rules.Chess, Material, 2, "r3k3/7p/8/3N4/8/8/7P/4K3 w", ""), "Nc7+ forks the king and the rook on a8, and wins the rook."},
		{puzzle(rules.Knightmate, Material, 2, "r5m1/ppk4r/2mbb3/4pqp1/P1Pp3P/3P1BM1/RPM1Q3/K1B4R w", ""),
			"The quiet move Be4 skewers the queen on f5 to the rook on h7, and wins the rook for a bishop."},
		{puzzle(rules.Chess, Mate, 2, "6k1/3r1ppp/8/8/8/8/8/R3K3 w", ""), "Ra8+ draws a rook into the line of the check on d8, and then Rxd8# is mate."},
		{puzzle(rules.Peaceful, Mate, 1, "8/8/1Bpr1k2/4p1p1/P4n2/RP3bPq/2Q4N/2R1N1K1 b", ""), "The knight steps to e2 and blocks the queen on c2, and Qg2# is mate: the bishop on f3 guards the queen. " +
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

// themeWords has a pattern for the word that names each theme, but those that "mate" names.
var themeWords = map[explain.ThemeName]string{
	"material": "win|takes|material|promot|pawn through|no guess|probe", "defence": "stops", "quiet-move": "quiet", "sacrifice": "sacrific",
	"fork": "fork", "royal-fork": "fork", "royal-target": "royal knight", "pin": "pin", "skewer": "skewer",
	"discovered-attack": "discovered", "trapped-piece": "trap", "commoner-mate": "commoner", "commoner-promotion": "commoner",
	"uncover": "uncovers", "interference": "blocks", "blockade": "blockades", "forced-step": "forces|force [WB]|forced to", "zugzwang": "zugzwang",
	"self-stalemate": "stalemate", "ghost-check": "check", "winning-block": "block", "reveal-or-block": "reveal|block",
	"mate-anywhere": "in all", "find-the-ghost": "ghost", "probe": "probe", "ambush": "ambush",
}

// giveWrongAnswer answers at random until it is wrong, or the puzzle is solved.
func giveWrongAnswer(t *testing.T, s *Session, random *rand.Rand) {
	t.Helper()
	for !s.Done() && s.Result() != Failed {
		choices := s.View().Actions()
		_, err := s.Answer(t.Context(), choices[random.IntN(len(choices))])
		mustSucceed(t, err)
	}
}

func TestThePointAnswersThePlayersOwnTry(t *testing.T) {
	hemmed := Puzzle{PGN: pgnOf(rules.Peaceful, "n3k1r1/8/8/8/8/5N2/8/7K w", ""), Goal: Draw, Turns: 1}
	for _, c := range []struct {
		puzzle        Puzzle
		answers, want string
	}{
		{smothered, "Qd8 Nf7+", "Your try Qd8 fails: the rook on f8 takes on d8."},
		{smothered, "Qg8+ Nxg8", "Later, your try Nxg8 fails: the king takes on g8."},
		{hemmed, "Nd4", "Your try fails: with the knight on d4, the king on h1 can still move to h2."},
	} {
		s := start(t, c.puzzle)
		for text := range strings.FieldsSeq(c.answers) {
			action, err := s.View().Parse(text, rules.EngineLetters)
			if err != nil { // A lone step is no whole turn.
				action = rules.Action{Step: rules.Move{From: rules.SquareAt(5, 2), To: rules.SquareAt(3, 3)}}
			}
			_, err = s.Answer(t.Context(), action)
			mustSucceed(t, err)
		}
		mustSucceed(t, s.Solve(t.Context()))
		if got := s.Point(false)(t.Context()); !strings.HasSuffix(got, c.want) {
			t.Errorf("got %q, want it to end %q", got, c.want)
		}
	}
}

func TestThePointNamesTheThemeAndTheReason(t *testing.T) {
	for _, c := range []struct {
		variant  rules.Variant
		id, want string
	}{
		{rules.Knightmate, "kf6032e2d", "The bishop on d3 is pinned to the queen on d1 by the rook on d8."},
		{rules.Knightmate, "k449802da", "threatens both"},
		{rules.Knightmate, "ka9069b22", "Taking back does not help: Mxd4 allows Rxc1+."},
		{rules.Knightmate, "kd7b7cb4e", "also attacks the commoner on d3"},
		{rules.Knightmate, "k3bb9c3b5", "Taking on d5 does not help: Bxd5 allows Qxd5+"},
		{rules.Knightmate, "k11912225", "The bishop on e6 is pinned to the royal knight by the queen on e5."},
		{rules.Knightmate, "k83653634", "Qb5+ invites Qxb5"},
		{rules.Peaceful, "pd0a97414", "uncovers the bishop on b7 against the queen on e4"},
		{rules.Peaceful, "pc872a069", "also attacks the queen on h3"},
		{rules.Peaceful, "pdca81258", "sacrifices the bishop, and after Kxh7, Qxa3 wins the queen on a3 for a bishop. Before Qxa3, a step to a4 cuts off the rook on a5."},
		{rules.Ghostrider, "g45fa62ed", "attacks the queen on b6 and drives it from guarding a5"},
		{rules.Ghostrider, "g87dee2d5", "Qxc7 draws a block on c6"},
		{rules.Ghostrider, "gf8693b17", "Qxf7+ drives the king to d8"},
		{rules.Ghostrider, "ge3813381", "its refusal closes the other pawn captures"},
		{rules.Ghostrider, "gb7e11398", "with the ghosts as they are here"},
		{rules.Ghostrider, "g3437583f", "also threatens Bxg5"},
		{rules.Ghostrider, "g719b4e24", "Bd7 threatens Bxf5"},
		{rules.Ghostrider, "gd7c8430f", "wins a queen and a pawn for a ghost"},
		{rules.Knightmate, "kee96da37", "allows Bxf2"},
		{rules.Knightmate, "k5837ebf6", "Bxe6+ draws the bishop on d7 out of the rook's way"},
		{rules.Knightmate, "k919a6d46", "h1=Q makes a new queen"},
		{rules.Peaceful, "p48b27a78", "f6 allows Qxg7#"},
		{rules.Peaceful, "pe2f06076", "On e2 the knight blocks the bishop on f1, which could otherwise take on c4."},
		{rules.Peaceful, "p5278e9d4", "The knight blockades e2, which White's knight on c3 needs."},
	} {
		all := All(c.variant)
		p := all[slices.IndexFunc(all, func(p Puzzle) bool { return p.ID == c.id })]
		if got := solved(t, p).Point(false)(t.Context()); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %q, want it to have %q", c.id, got, c.want)
		}
	}
}

// With -v it prints the sentences.
func TestEveryClaimOfAPointIsBorneOut(t *testing.T) {
	notation := regexp.MustCompile(`\b[A-Z]x?[a-h][1-8]|[#+=@]`)
	for _, v := range Games() {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			list, vague := sample(v, 40), 0
			random := rand.New(rand.NewPCG(2, 2))
			for i, p := range list {
				s := start(t, p)
				if i%2 == 1 {
					giveWrongAnswer(t, s, random)
				}
				mustSucceed(t, s.Solve(t.Context()))
				point := explain.FindPoint(t.Context(), s.solution())
				written, spoken := explain.Writer{}.Point(point), explain.Writer{Spoken: true}.Point(point)
				t.Log(p.ID, p.Themes, p.Solution, "\n", written)
				a := audit{t: t, name: p.ID + ": " + written, Point: point}
				a.want(len(written) < 450, "it is short")
				for _, theme := range point.Themes {
					word := regexp.MustCompile(cmp.Or(themeWords[theme.Name], "mate|#"))
					a.want(word.MatchString(written), "it names the theme "+string(theme.Name))
				}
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
