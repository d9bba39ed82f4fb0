package explain

import (
	"cmp"
	"strings"
	"testing"

	"errant/ai/convert"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/rules/board"
)

// A given is a case in notation. Its lines start after the moves of history, and are
// scored by a small search after their first turns.
type given struct {
	variant                 rules.Variant
	fen, history, placement string
	weights                 map[string]float64 // of the placements; equal ones by default
	played, better          string
	mate                    int          // the better line's or, below zero, the played one's
	playedScore             search.Score // in place of the small search's, if not zero
	drawn, acceptsUnproved  bool
	half                    Half
}

func squaresNamed(names string) (squares rules.Squares) {
	for name := range strings.FieldsSeq(names) {
		square, _ := rules.ParseSquare(name)
		squares = squares.With(square)
	}
	return squares
}

func (g given) explain(t *testing.T) Claim {
	t.Helper()
	before := gametest.ToAct(gametest.New(t, g.variant, g.fen, strings.Fields(g.history)...))
	m := Mistake{Before: before, Placement: squaresNamed(g.placement), MinMaterial: 1, WrongHalf: g.half, AcceptsUnproved: g.acceptsUnproved, AcceptsChecks: g.acceptsUnproved, Weights: map[rules.Squares]float64{}}
	for names, weight := range g.weights {
		m.Weights[squaresNamed(names)] = weight
	}
	if tracker := before.Tracker(); tracker != nil && g.weights == nil {
		for _, placement := range tracker.Placements() {
			m.Weights[placement] = 1 / float64(tracker.Count())
		}
	}
	var searcher *search.Searcher
	m.Search = func(p board.Position) Line {
		if p.Status() == board.Checkmate && p.Turn() == before.Turn() {
			return Line{Score: -search.Mate + 1}
		}
		if searcher == nil {
			searcher = search.New(search.Config{Rules: p.Rules()})
		}
		found := searcher.Search(t.Context(), []board.Position{p}, search.Limits{Nodes: 5000}, nil)
		if p.Turn() != before.Turn() {
			found.Score = -found.Score
		}
		return Line{Turns: convert.Actions(p, found.Line), Score: found.Score}
	}
	read := func(texts string) (line Line) {
		game, err := StartGame(before, m.Placement)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.FieldsSeq(texts) {
			turn := gametest.Parse(t, game, text)
			played := PlayTurn(game, turn)
			if !played {
				t.Fatalf("%s cannot be played", text)
			}
			line.Turns = append(line.Turns, turn)
			if position, ok := convert.TruePosition(game); ok && len(line.Turns) == 1 && !game.Outcome().Over() {
				line.Score = min(max(m.Search(position).Score, -2000), 2000)
			}
		}
		return line
	}
	m.Played, m.Better = read(g.played), read(g.better)
	m.Played.Drawn = g.drawn
	m.Played.Score = cmp.Or(g.playedScore, m.Played.Score)
	if g.mate > 0 {
		m.Better.Score = search.Mate - search.Score(2*g.mate-1)
	} else if g.mate < 0 {
		m.Played.Score = -search.Mate - search.Score(2*g.mate)
	}
	return FindClaim(t.Context(), m)
}

func TestSentences(t *testing.T) {
	const chess, knightmate, peaceful, ghostrider = rules.Chess, rules.Knightmate, rules.Peaceful, rules.Ghostrider
	for _, c := range []struct {
		given
		want string
	}{
		{given{variant: chess, fen: "2b1k3/8/8/8/6Q1/8/P7/4K3 w", played: "a3 Bxg4", better: "Qe4+"},
			"Leaves the queen on g4 under attack: the bishop on c8 takes it."},
		{given{variant: chess, fen: "4k3/p7/8/8/8/8/P7/3RK3 w", played: "Rd7 Kxd7", better: "a3"},
			"Puts the rook on d7, where the king on e8 takes it."},
		{given{variant: chess, fen: "4k3/p2p4/8/8/8/8/P7/3RK3 w", played: "Rxd7 Kxd7", better: "a3"},
			"Takes a guarded pawn: the king on e8 takes back on d7, and Black wins a rook for a pawn."},
		{given{variant: chess, fen: "k6r/p7/3p4/4n3/8/8/PB6/K7 b", played: "Nc6 Bxh8", better: "Re8"},
			"The knight no longer blocks the line from b2 to h8: the bishop on b2 takes the rook on h8."},
		{given{variant: chess, fen: "k2r4/p7/8/8/3N4/8/P7/1K1R4 w", played: "Rh1 Rxd4", better: "Kc2"},
			"The rook stops guarding the knight on d4: the rook on d8 takes it."},
		{given{variant: chess, fen: "k2r4/p7/8/8/3N4/8/P7/1KBR4 w", played: "Bd2 Rxd4", better: "Be3"},
			"The bishop on d2 cuts the rook on d1 off from the knight on d4: the rook on d8 takes it."},
		{given{variant: chess, fen: "3r2k1/1p3pp1/p6p/2p5/8/2PP3P/1P3PP1/2R2K2 w", played: "d4 cxd4 cxd4 Rxd4", better: "Ke2"},
			"Puts the pawn on d4, and then Black wins a pawn in the exchanges on d4."},
		{given{variant: chess, fen: "3k4/p6p/8/8/1n6/4R3/P6P/4K3 w", played: "h3 Nc2+ Kd2 Nxe3 Kxe3", better: "Kd2"},
			"Does not meet the threat: Black's knight goes to c2, forks the king and the rook on e3, and wins the rook for a knight."},
		{given{variant: chess, fen: "r4k2/p7/8/8/8/8/P5Q1/4K3 w", played: "Qe4 Re8 Qxe8+ Kxe8", better: "a3"},
			"Puts the queen on e4, and then Black's rook goes to e8, pins the queen on e4 to the king, and wins the queen for a rook."},
		{given{variant: chess, fen: "6kr/8/8/8/R7/4K3/8/8 w", played: "Ke4 Rh4+ Kf5 Rxa4", better: "Ra5"},
			"Puts the king on e4, and then Black's rook goes to h4, skewers the king and the rook on a4, and wins the rook."},
		{given{variant: chess, fen: "k2r4/p7/3b4/8/8/8/P6P/3Q2K1 w", played: "a3 Bxh2+ Kxh2 Rxd1", better: "Kg2"},
			"Does not meet the threat: Black's bishop takes the pawn on h2 with check and uncovers the rook on d8, which wins a queen and a pawn for a bishop."},
		{given{variant: chess, fen: "2k5/B6p/1p6/8/8/8/7P/4K3 w", played: "h3 Kb7 Bxb6 Kxb6", better: "Bxb6"},
			"Does not meet the threat: Black's king goes to b7, after which the bishop on a7 cannot get away without loss, and Black wins the bishop for a pawn."},
		{given{variant: chess, fen: "4k3/8/8/8/8/8/pK5P/8 w", played: "Kb3 a1=Q", better: "Kxa2"},
			"The king stops guarding a1, which lets the pawn on a2 promote."},
		{given{variant: chess, fen: "6k1/pp3p2/4b1p1/8/8/P2B4/1P6/1K2R3 w", played: "b4 Kg7", better: "Bxg6 Bd5"},
			"Misses taking the pawn on g6 with the bishop on d3; if the pawn on f7 takes back, the rook on e1 takes the bishop on e6."},
		{given{variant: chess, fen: "7k/pp3p2/4b1p1/8/8/3B4/PP6/1K2R3 w", played: "a3 Bf5", better: "Bxg6 fxg6 Rxe6"},
			"Misses taking the pawn on g6 with the bishop on d3; if the pawn on f7 takes back, the rook on e1 takes the bishop on e6."},
		{given{variant: chess, fen: "4k3/pp2bp2/8/6r1/8/8/PP6/K3R1R1 w", played: "a3 Rxg1 Rxg1", better: "Rxg5"},
			"Misses taking the rook on g5 with the rook on g1; the bishop on e7 is pinned, and cannot take back."},
		{given{variant: chess, fen: "k3r3/p7/8/8/8/8/P4PPP/3R2K1 w", mate: -1, played: "Rd7 Re1", better: "h3"},
			"The rook stops guarding e1, which allows mate in 1."},
		{given{variant: chess, history: "f3 e5", mate: -1, played: "g4 Qh4", better: "e4"},
			"The pawn can no longer block a check on g3, which allows mate in 1."},
		{given{variant: chess, history: "e4 e5 Bc4 Nc6 Qh5", mate: -1, played: "Nf6 Qxf7", better: "g6"},
			"Does not meet the threat, and allows mate in 1."},
		{given{variant: chess, fen: "k7/p7/8/8/6n1/8/6PP/3R3K w", mate: -1, played: "Rg1 Nf2", better: "h3"},
			"The rook takes g1 away from the king, which allows mate in 1."},
		{given{variant: chess, fen: "6k1/pp3ppp/1N6/7r/8/8/PP4PP/R5K1 w", played: "a3 axb6", better: "Rc1 g6 Nd7"},
			"Leaves the knight on b6 under attack: the pawn on a7 takes it. The better move leaves it there too, but makes taking it a mistake."},
		{given{variant: knightmate, fen: "r3kbmr/p2b1ppp/2mp4/1pp1p3/4P2q/1P2MP2/PMPPB1PP/R1BQ1RK1 w kq", mate: -2, played: "h3 Qg3 Mf2 Qh2", better: "Bd3"},
			"Allows mate in 2."},
		{given{variant: peaceful, fen: "r1b2r2/1p2k3/3pn1pp/p4N1B/P1P1qn2/1P1pNRP1/Q7/2RK4 w", mate: -1, played: "Ng4,Qh2 Ng2,Qe2", better: "Ng4,Rc3"},
			"Allows mate in 1."},
		{given{variant: knightmate, fen: "r4rk1/p3q1pp/1p3p2/4m3/4P1b1/2mB3P/P2BQ1M1/R4RK1 w", played: "Bc4+ Mxc4 hxg4 Mcd4", better: "hxg4 Mxd3 Qxd3 Rad8"},
			"Gives away the bishop on c4 first, when the pawn on h3 could take the bishop on g4 at once."},
		{given{variant: knightmate, fen: "2br2k1/1p3q2/p1p2b2/7p/P1P1B1p1/1P2Q1P1/4K1MP/5R2 b", acceptsUnproved: true, playedScore: -1100, played: "Qc7 Rxf6 Kxf6 Qc3+ Kxe4 Qc2+ Kf6 Qg6+ Kd7", better: "Qd7"},
			"Allows an attack on the royal knight, with a series of checks in the best play found."},
		{given{variant: chess, history: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6", drawn: true, played: "Ng1 Ng8", better: "e4"},
			"Allows a drawing repetition."},
		{given{variant: chess, fen: "7k/8/8/8/8/8/5Q2/K7 w", played: "Qf7", better: "Qf6+"},
			"Ends the game in a draw by stalemate."},
		{given{variant: chess, fen: "4k2r/pp6/2p5/8/B7/8/PP6/4K1R1 w", played: "Bxc6+ Kd8 Bxb7", better: "Kd2"},
			"Takes a guarded pawn: the pawn on b7 takes back on c6, and Black wins a bishop for a pawn."},
		{given{variant: chess, fen: "3qk3/pp6/8/8/4B3/3Q4/PP6/4K3 w", played: "Bxb7 Qxd3", better: "a3 Qxd3 Bxd3"},
			"The bishop stops guarding the queen on d3: the queen on d8 takes it, and Black wins a queen for a pawn."},
		{given{variant: knightmate, fen: "2kr1b1r/pmpb2m1/6pp/1pM5/2qB4/2Q1MpP1/PPP4P/3R1RK1 w", played: "Qxc4 bxc4 Mxc4", better: "Mxc4 Rg8"},
			"Takes the queen on c4 with the wrong piece, and misses taking it with the commoner on c5, which wins a queen for a commoner."},
		{given{variant: knightmate, fen: "rm2k2r/pp2qpm1/3pb2p/2p4p/P2b4/K4PM1/1P2B1P1/RMBQ3R b", played: "Bb3 Bb5+ Kf6 Qxb3", better: "Mc7"},
			"Puts the bishop on b3, and then White's bishop goes to b5 with check, and White then wins the bishop on b3."},
		{given{variant: knightmate, fen: "3r1rk1/1pq3bp/p7/1Pp5/P1P1P3/5pP1/2MB4/R2Q1K2 b", played: "Qxg3 Kxg3 axb5 axb5", better: "Qe5"},
			"Takes a guarded pawn: the royal knight on f1 takes back on g3, and White wins a queen for a pawn."},
		{given{variant: knightmate, fen: "r4rk1/p2bp1bp/1p1m2m1/1p2M3/3MP3/3BB3/PP5P/R3KR2 w", played: "Mf4 e5 Mc3 exf4 Rxf4 Rxf4 Bxf4", better: "Rxf8+ Bxf8 Mxd6 exd6"},
			"Puts the commoner on f4, and then Black's pawn goes to e5 and attacks the commoner on f4 and the commoner on d4; every defence loses material, and in the line shown Black wins a commoner for a pawn."},
		{given{variant: knightmate, fen: "r1k2m1r/1b1p2p1/5p1p/pmp5/4P2P/2B5/qPPQMPP1/4K1MR w", mate: 4, played: "Md1 Qe6", better: "Qxd7+ Kb6 Qxb7+ Kc4 Md3+ Kd6 Qd7#"},
			"Misses mate in 4."},
		{given{variant: chess, fen: "r4r1k/6pp/1b6/P7/8/6BP/6PK/R4R2 b", played: "Bxa5 Rxf8+ Rxf8 Rxa5", better: "Rxf1 Rxf1 Bxa5"},
			"Takes a guarded pawn: the rook on a1 takes back on a5; if the rook on a8 takes back, White mates."},
		{given{variant: knightmate, fen: "k7/7p/2M5/8/8/8/8/7K w", mate: 1, played: "Kg3", better: "Mb7"},
			"Misses mate in 1."},
		{given{variant: knightmate, fen: "4k3/pp6/8/3r4/4M3/8/PP6/4K3 w", played: "a3 Rh5", better: "Mxd5"},
			"Misses taking the rook on d5 with the commoner on e4."},
		{given{variant: knightmate, fen: "r1b1k3/pp2m1rp/1q6/1Ppp1P2/5BPb/2PM3P/1PK1Q3/R5MR w q", played: "Qe5 Qxb5 Rd1 Bf6 Qxd5 Qa4+ b3 Qxf4", better: "c4 Bd7"},
			"The queen stops guarding the commoner on d3: Black's queen takes the pawn on b5 and attacks the commoner on d3, and in the line shown Black wins a bishop within 4 moves."},
		{given{variant: knightmate, fen: "rm2k1m1/ppp1pp1r/4Q1p1/5b2/3P3P/5B2/PPP2PP1/RM2K1MR b KQq", played: "fxe6 g4 Mf7 gxf5 gxf5", better: "Bxe6 g4 c6"},
			"Loses material: White's pawn goes to g4 and attacks the bishop on f5; every defence loses material, and in the line shown White wins a bishop for a pawn."},
		{given{variant: peaceful, fen: "kn2r3/p7/8/4N3/8/8/P3Q3/KN6 w", half: StepHalf, played: "Ng4,a3 Nc6,Rxe2", better: "Nc3,a3"},
			"The knight no longer blocks the line from e8 to e2: the rook on e8 takes the queen on e2."},
		{given{variant: peaceful, fen: "kn2r3/p7/8/8/8/2N5/P3Q3/KN6 w", half: StepHalf, played: "Nb5,a3 Nc6,Rxe2", better: "Ne4,a3"},
			"Leaves the queen on e2 to the rook on e8; a knight on e4 would have been in the rook's way."},
		{given{variant: peaceful, fen: "k3r3/p7/8/4n3/8/8/P3Q3/KN6 w", half: MoveHalf, played: "Nc3,a3 Nc6,Rxe2", better: "Nc3,Qd2"},
			"Leaves the queen on e2 under attack: the rook on e8 takes it once the knight steps from e5."},
		{given{variant: peaceful, fen: "r3r1N1/1p3pk1/2p2bn1/2N5/p2P4/2P1BBRP/PP6/2n3K1 w", half: MoveHalf, played: "Nh6,Kf2 Nd3,Bh4 Na6,Bf4 Nc5,Bxg3+ Ng8,Bxg3", better: "Nh6,Bd2"},
			"Puts the king on f2, and then Black's knight steps to d3, the bishop goes to h4, pins the rook on g3 to the king, and wins the rook for a bishop."},
		{given{variant: ghostrider, history: "e4 Gh6", placement: "b8 f6", played: "Qh5 Gxh5", better: "d4"},
			"Puts the queen on h5, where a ghost takes it (25% likely: it needs a ghost on f6)."},
		{given{variant: ghostrider, fen: "4k3/p7/8/3g4/8/8/P6P/3QK3 b", history: "Gf6", placement: "f6", weights: map[string]float64{"f6": 0.5, "f4": 0.2, "b6": 0.3}, played: "Qh5+ Gxh5", better: "Qd2"},
			"Puts the queen on h5, where a ghost takes it (70% likely: it needs a ghost on f4 or f6)."},
		{given{variant: ghostrider, history: "Gc3 Gf6 e3 a6 Qf3 a5", placement: "b8 f6", weights: map[string]float64{"b8 f6": 0.5, "b8 h6": 0.5}, played: "Qe4 Gxe4 a3", better: "d4"},
			"Puts the queen on e4, where a ghost takes it, and Black wins a queen for a ghost (50% likely: it needs a ghost on f6)."},
		{given{variant: ghostrider, history: "e4 d5 a3 Gf6", placement: "b8 f6", played: "Qg4 Gxg4", better: "exd5"},
			"Puts the queen on g4, where the bishop on c8 takes it."},
		{given{variant: ghostrider, history: "e4 d5", placement: "b8 g8", played: "Qg4 Bxg4", better: "d4"},
			"Puts the queen on g4, where the bishop on c8 takes it."},
		{given{variant: ghostrider, history: "Gf3 e6", placement: "b8 g8", played: "Gg5 Qxg5", better: "d4"},
			"Puts the ghost on g5, where the queen on d8 takes it (Black has to find the ghost on g5, which is hidden)."},
		{given{variant: ghostrider, fen: "4k3/8/8/4g3/8/8/2P3P1/4K3 b", history: "Gf3", placement: "d3", played: "gxf3", better: "Ke2"},
			"Is a guess at the ghost check, and loses at once if it is wrong (50% likely, as it depends on where Black's ghosts are)."},
	} {
		if got := new(Writer).Claim(c.explain(t)); got != c.want {
			t.Errorf("after %s:\ngot  %s\nwant %s", c.played, got, c.want)
		}
	}
}

func TestAnUnprovedGainIsClaimedOnlyIfAcceptedAndSaysSo(t *testing.T) {
	mistake := given{variant: rules.Knightmate, fen: "1r6/p7/2k1b2Q/Pp3q2/1Pp1p2P/K5P1/B4P2/1R6 w", played: "Qd2 Rd8 Qg5 Rd3+ Bb3 Rxb3+ Rxb3 Qxg5 hxg5 cxb3 g6 Ke7", better: "Qg7 Qf7 Qxf7 Bxf7", playedScore: -500}
	if claim := mistake.explain(t); claim.Kind != Positional {
		t.Errorf("an unproved gain is claimed: %+v", claim)
	}
	mistake.acceptsUnproved = true
	// The rook also attacks the queen, which is not what it wins.
	const want = "Loses material: Black's rook goes to d8, and in the best play found Black wins a bishop within 5 moves."
	if got := (Writer{}).Claim(mistake.explain(t)); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestALineThatEndsInMateIsNoWinOfMaterial(t *testing.T) {
	mistake := given{
		variant: rules.Knightmate, fen: "6km/5p1p/2q2Pp1/6P1/1p1P1QB1/6P1/P5b1/6K1 b", acceptsUnproved: true,
		played: "Qa8 Be6 fxe6 Qc7 Qf8 f7+ Qxf7 Qxf7#", better: "Qe8", playedScore: -1000,
	}
	if got := (Writer{}).Claim(mistake.explain(t)); got != "Allows a mating attack." {
		t.Error(got)
	}
}

func TestWhatTheLinesDoNotShowIsNotClaimed(t *testing.T) {
	for name, g := range map[string]given{
		"a mate that is not there":                {fen: "4k3/p7/8/8/8/8/P7/R3K3 b", played: "a6 Rb1", better: "Kd7", mate: -2},
		"an even exchange":                        {fen: "3rk3/p7/8/8/8/8/P7/3RK3 w", played: "a3 Rxd1+ Kxd1", better: "Ke2"},
		"a capture that is won back":              {fen: "3rk3/p7/8/8/8/8/P7/3RK3 w", played: "a3 Rxd1+", better: "Ke2"},
		"a piece that is lost either way":         {fen: "4k3/p7/8/8/8/8/P1n4P/R3K3 w", played: "Kf2 Nxa1", better: "Kd2 Nxa1"},
		"a pawn that is taken either way":         {fen: "4k3/8/8/3p4/2P1P3/8/8/4K3 w", played: "cxd5", better: "exd5"},
		"a bishop that is paid for by mate":       {fen: "6k1/5ppp/2r5/8/8/8/2B2PPP/3R2K1 w", played: "h3 Rxc2", better: "Bb3"},
		"the end of a long, quiet line":           {fen: "4k3/p6r/8/8/8/8/P7/B3K3 w", played: "a3 Kd7 Kd2 Ke6 Kc2 Rh1 Kb3 Rxa1", better: "Kd2 Kd7"},
		"a rook that another defence saves":       {fen: "5rk1/R4ppp/8/8/7q/8/5PPP/6K1 w", played: "Kh1 Qxf2 h3 Qxa7", better: "g3"},
		"a repetition that nobody forces":         {played: "Nf3 Nf6 Ng1 Ng8 Nf3", better: "e4", drawn: true},
		"a third occurrence that nobody forces":   {played: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", better: "e4", drawn: true},
		"checks that the king can walk away from": {fen: "8/5pp1/BBR5/p3k3/3pp1n1/1P4P1/7r/2K5 b", played: "f6", better: "Rh1+ Kd2 Rh2+ Kc1 Rh1+", drawn: true},
		"a rook that the fork still wins":         {fen: "5r2/3N4/7k/4r1p1/8/8/1P1b2K1/3R4 w", played: "Rxd2 Rfe8 Nxe5 Rxe5", better: "Nxe5"},
		"a second occurrence":                     {history: "Nf3 Nf6", played: "Ng1 Ng8", better: "e4", drawn: true},
		"a draw that the line lacks":              {played: "e4 e5", better: "d4", drawn: true},
	} {
		if claim := g.explain(t); claim.Kind != Positional {
			t.Errorf("%s: %s", name, new(Writer).Claim(claim))
		}
	}
}

func TestAMissedMateBeginsWithTheBetterTurn(t *testing.T) {
	for _, better := range []string{"Ra7", "Rb7"} {
		g := given{fen: "7k/8/8/8/8/8/8/RR2K3 w", played: "Ke2", better: better, mate: 2}
		claim := g.explain(t)
		if new(Writer).Claim(claim) != "Misses mate in 2." || len(claim.Line) != 3 || claim.Line[0] != gametest.Parse(t, gametest.New(t, g.variant, g.fen), better) {
			t.Errorf("%s: %s %v", better, new(Writer).Claim(claim), claim.Line)
		}
	}
}
