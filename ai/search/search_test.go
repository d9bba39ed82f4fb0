package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

func parse(t testing.TB, rules board.Rules, fen string) []board.Position {
	t.Helper()
	p, err := board.ParseFEN(rules, fen)
	if err != nil {
		t.Fatalf("%s: %v", fen, err)
	}
	return []board.Position{p}
}

func coordinates(rules board.Rules, line []board.Move) string {
	var plies []string
	for _, m := range line {
		plies = append(plies, m.Coordinates(rules))
	}
	return strings.Join(plies, ",")
}

func legalPlies(p *board.Position) []board.Move {
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	return list.Moves()
}

// randomPositions returns every few turns of some random games.
func randomPositions(rules board.Rules, count int) (positions []board.Position) {
	random := rand.New(rand.NewPCG(1, uint64(rules)))
	for p := board.Start(rules); len(positions) < count; {
		plies := legalPlies(&p)
		if len(plies) == 0 || p.MoveNumber() > 120 {
			p = board.Start(rules)
			continue
		}
		if random.IntN(8) == 0 {
			positions = append(positions, p)
		}
		p.Play(plies[random.IntN(len(plies))])
	}
	return positions
}

func TestFindsTheBestTurn(t *testing.T) {
	for _, c := range []struct {
		name   string
		rules  board.Rules
		fen    string
		ending string // of the turn
		mateIn int
	}{
		{"back rank", board.Orthodox, "6k1/5ppp/8/8/8/8/8/R3K3 w -", "a1a8", 1},
		{"smothered mate", board.Orthodox, "r6k/6pp/7N/8/8/1Q6/8/6K1 w", "b3g8", 2},
		{"knight promotion", board.Orthodox, "8/2q1P1k1/8/8/8/8/P7/K7 w", "e7e8n", 0},
		{"free queen", board.Knightmate, "4k3/p7/8/3q4/4M3/8/P7/4K3 w", "e4d5", 0},
		{"the queen mates alone", board.Knightmate, "k7/8/8/8/8/8/6K1/1Q6 w", "", 1},
		{"capture through one's own knight", board.Peaceful, "q5k1/8/8/8/N7/8/7P/R5K1 w", "a1a8", 0},
		{"mate with no knight to interpose", board.Peaceful, "6k1/5ppp/8/8/8/8/7n/R3K2N w -", "a1a8", 1},
	} {
		for _, config := range []Config{{Rules: c.rules}, Strongest(c.rules)} {
			result := New(config).Search(t.Context(), parse(t, c.rules, c.fen), Limits{Depth: 8}, nil)
			if turn := coordinates(c.rules, result.Turn()); !strings.HasSuffix(turn, c.ending) || c.mateIn != 0 && result.Score.MateIn() != c.mateIn {
				t.Errorf("%s: played %s with mate in %d, want %s with %d", c.name, turn, result.Score.MateIn(), c.ending, c.mateIn)
			}
		}
	}
}

func TestScoresEndedAndDrawnGames(t *testing.T) {
	for fen, want := range map[string]Score{
		"R5k1/5ppp/8/8/8/8/8/4K3 b":           -Mate,
		"7k/5Q2/8/8/8/8/8/4K3 b":              draw,
		"7k/8/8/8/8/8/8/KB6 w":                draw,
		"7k/8/8/8/8/8/8/KQ6 w - - 99 80":      draw,
		"6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 80": Mate - 1,
	} {
		if got := New(Config{}).Search(t.Context(), parse(t, board.Orthodox, fen), Limits{Depth: 4}, nil).Score; got != want {
			t.Errorf("%s scores %d, want %d", fen, got, want)
		}
	}
}

func TestLinesAreLegalAndHoldAWholeTurn(t *testing.T) {
	for name, rules := range allRules {
		s := New(Config{Rules: rules})
		for i, p := range randomPositions(rules, 100) {
			s.SetHandicap(Handicap{Seed: uint64(i), Noise: Score(i % 3 * 50), Oversight: i % 4 * 300, Lapse: i % 5 * 250, Side: p.Turn()})
			result := s.Search(t.Context(), []board.Position{p}, Limits{Nodes: 1 + 20*i}, nil)
			if end := p.AfterAll(result.Turn()); end.Turn() == p.Turn() && len(legalPlies(&end)) > 0 {
				t.Fatalf("%s, %s: %q is not a whole turn", name, p.FEN(), coordinates(rules, result.Turn()))
			}
			for _, m := range result.Line {
				if !slices.Contains(legalPlies(&p), m) {
					t.Fatalf("%s: %s is not legal in %s", name, m.Coordinates(rules), p.FEN())
				}
				p.Play(m)
			}
		}
	}
}

// The signature changes with any change to the search or the weights. Update
// it when that was meant.
func TestSignature(t *testing.T) {
	check := func(config Config, want int) {
		s := New(config)
		for range 2 {
			s.Reset(Handicap{})
			if got := s.Search(t.Context(), []board.Position{board.Start(config.Rules)}, Limits{Depth: 9}, nil).Nodes; got != want {
				t.Errorf("rules %d, network %v: %d nodes, want %d", config.Rules, config.Network != nil, got, want)
			}
		}
	}
	for rules, want := range map[board.Rules]int{board.Orthodox: 8650, board.Knightmate: 9154, board.Peaceful: 115583} {
		check(Config{Rules: rules}, want)
	}
	for rules, want := range map[board.Rules]int{board.Orthodox: 3839, board.Knightmate: 9833, board.Peaceful: 25909} {
		if config := Strongest(rules); config.Network != nil {
			check(config, want)
		}
	}
}

func TestNodesDoNotAllocate(t *testing.T) {
	for name, rules := range allRules {
		s := New(Strongest(rules))
		game := []board.Position{board.Start(rules)}
		allocations := func(nodes int) float64 {
			return testing.AllocsPerRun(2, func() { s.Search(t.Context(), game, Limits{Nodes: nodes}, nil) })
		}
		if few, many := allocations(100), allocations(20000); many > few {
			t.Errorf("%s: %v allocations for 100 nodes, and %v for 20,000", name, few, many)
		}
	}
}

func TestStopsAtItsNodes(t *testing.T) {
	s := New(Config{Rules: board.Knightmate, Threads: 4})
	if got := s.Search(t.Context(), []board.Position{board.Start(board.Knightmate)}, Limits{Nodes: 5000}, nil).Nodes; got < 5000 || got > 5020 {
		t.Errorf("searched %d nodes, want 5000", got)
	}
}

func TestThreadsStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := New(Config{Rules: board.Knightmate, Threads: 3})
	result := s.Search(ctx, []board.Position{board.Start(board.Knightmate)}, Limits{}, func(r Result) {
		if r.Depth == 8 {
			cancel()
		}
	})
	if result.Depth != 8 || len(result.Line) == 0 {
		t.Errorf("stopped at depth %d with the line %v, want depth 8", result.Depth, result.Line)
	}
}

func TestABoardOfQueensIsNotEndless(t *testing.T) {
	game := parse(t, board.Orthodox, "kb6/pp1qqqqq/qqqqqqqq/qqqqqqqq/QQQQQQQQ/QQQQQQQQ/PP1QQQQQ/KB6 w")
	if result := New(Config{}).Search(t.Context(), game, Limits{Nodes: 100}, nil); result.Nodes > 50000 || len(result.Line) == 0 {
		t.Errorf("took %d nodes to find %v", result.Nodes, result.Line)
	}
}

func TestScoreMovesAndQuiesce(t *testing.T) {
	game := parse(t, board.Orthodox, "6k1/5ppp/8/3n4/8/8/5PPP/R2Q2K1 w")
	p := &game[0]
	s := New(Config{})
	moves := []board.Move{p.Find(board.A1, board.A8, 0), p.Find(board.D1, board.D5, 0), p.Find(board.H2, board.H3, 0)}
	scores := s.ScoreMoves(t.Context(), game, moves, Limits{Depth: 2})
	if scores[0] != Mate-1 || scores[1] <= scores[2] {
		t.Errorf("mate, a capture and a quiet move score %v", scores)
	}
	if quiet, static := s.Quiesce(p), Score(eval.New(board.Orthodox, eval.Fitted(board.Orthodox)).Evaluate(p)); quiet < static+150 {
		t.Errorf("with a knight to take, Quiesce is %d and the evaluation %d", quiet, static)
	}
}

func TestATablebaseEndsTheLine(t *testing.T) {
	lost := func(*board.Position) (Score, bool) { return -Mate + 10, true }
	result := New(Config{Tablebase: lost}).Search(t.Context(), parse(t, board.Orthodox, "7k/8/8/8/8/8/8/KR6 w"), Limits{Depth: 3}, nil)
	if result.Score != Mate-11 || result.Score.MateIn() != 6 {
		t.Errorf("scored %d, want mate in 6", result.Score)
	}
}

func TestClockIsNeverOverdrawn(t *testing.T) {
	for _, remaining := range []time.Duration{time.Microsecond, 5 * time.Millisecond, time.Second, time.Hour} {
		for _, increment := range []time.Duration{0, time.Minute} {
			for _, moves := range []int{0, 1, 2, 40} {
				clock := Clock{Remaining: remaining, Increment: increment, MovesToGo: moves}
				if l := clock.Limits(); l.SoftTime <= 0 || l.SoftTime > l.Time || l.Time >= remaining {
					t.Errorf("%+v allows %+v", clock, l)
				}
			}
		}
	}
}

func TestLinesAreDistinctTurnsInOrder(t *testing.T) {
	for name, rules := range allRules {
		s := New(Config{Rules: rules, Threads: 2})
		for i, p := range randomPositions(rules, 40) {
			limits := Limits{Lines: 5, Nodes: 1 + 200*i}
			if i%10 == 0 {
				limits = Limits{Lines: 5, Depth: 3}
			}
			all := s.Search(t.Context(), []board.Position{p}, limits, nil).Variations()
			seen := map[string]bool{}
			for j, v := range all {
				turn := coordinates(rules, v.Turn())
				if end := p.AfterAll(v.Turn()); seen[turn] || v.Score == noScore || j > 0 && v.Score > all[j-1].Score ||
					end.Turn() == p.Turn() && len(legalPlies(&end)) > 0 {
					t.Fatalf("%s, %s: line %d is %q with %d", name, p.FEN(), j, turn, v.Score)
				}
				seen[turn] = true
				for k, m := range v.Line {
					if !slices.Contains(legalPlies(new(p.AfterAll(v.Line[:k]))), m) {
						t.Fatalf("%s, %s: %s is not legal", name, p.FEN(), coordinates(rules, v.Line))
					}
				}
			}
			if turns := int(p.Perft(1)); turns > 0 && len(all) != min(turns, 5) {
				t.Errorf("%s, %s: %d lines of %d turns", name, p.FEN(), len(all), turns)
			}
		}
	}
}

func TestEachLineHasItsOwnScore(t *testing.T) {
	// Either rook mates at once, and in Peaceful Knights after either step.
	for _, c := range []struct {
		rules board.Rules
		fen   string
		mates int
	}{
		{board.Orthodox, "6k1/5ppp/8/8/8/8/8/RR2K3 w -", 2},
		{board.Peaceful, "6k1/5ppp/8/8/8/8/7n/RR2K2N w -", 4},
	} {
		all := New(Config{Rules: c.rules}).Search(t.Context(), parse(t, c.rules, c.fen), Limits{Lines: 5, Depth: 4}, nil).Variations()
		for i, v := range all {
			if (v.Score == Mate-1) != (i < c.mates) {
				t.Errorf("%s: line %d is %s with %d", c.fen, i, coordinates(c.rules, v.Line), v.Score)
			}
		}
	}
}

func TestSearchesAmongSomeTurns(t *testing.T) {
	game := parse(t, board.Peaceful, "6k1/5ppp/8/8/8/8/7n/R3K2N w -")
	step := game[0].Find(board.H1, board.G3, board.NoRole)
	quiet := new(game[0].After(step)).Find(board.A1, board.A2, board.NoRole)
	for want, among := range map[string][]board.Move{"h1g3,a1a8": {step}, "h1g3,a1a2": {step, quiet}} {
		result := New(Config{Rules: board.Peaceful}).Search(t.Context(), game, Limits{Depth: 4, Among: [][]board.Move{among}}, nil)
		if got := coordinates(board.Peaceful, result.Turn()); got != want {
			t.Errorf("played %s, want %s", got, want)
		}
	}
}

func TestStrongestFallsBackOnTheFittedEvaluation(t *testing.T) {
	for _, c := range []struct {
		rules      board.Rules
		fen        string
		hasNetwork bool
	}{
		{board.Knightmate, "4k3/pp6/8/8/8/8/P7/R3K3 w", true},
		{board.Knightmate, "4k3/8/8/8/8/8/P7/R3K3 w", false},
		{board.Peaceful, "n3k3/pp6/8/8/8/8/P7/R3K2N w", true},
		{board.Peaceful, "n3k3/8/8/8/8/8/P7/R3K2N w", false},
		{board.Orthodox, "4k3/pp6/8/8/8/8/P7/R3K3 w", true},
		{board.Orthodox, "4k3/8/8/8/8/8/P7/R3K3 w", false},
	} {
		p := &parse(t, c.rules, c.fen)[0]
		config := Strongest(c.rules)
		want := eval.New(c.rules, eval.Fitted(c.rules)).Evaluate(p)
		if c.hasNetwork && config.Network != nil {
			want = nnue.New(c.rules, config.Network).Evaluate(p)
		}
		if got := New(config).shared.workers[0].computeEval(p); got != want {
			t.Errorf("%s scores %d, want %d", c.fen, got, want)
		}
	}
}
