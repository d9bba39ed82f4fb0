package explain

import (
	"regexp"
	"strings"
	"testing"

	"errant/internal/testkit/gametest"
	"errant/rules"
)

// A given is a case in notation. Its lines start after the moves of history.
type given struct {
	variant                 rules.Variant
	fen, history, placement string
	played, better          string
	mate                    int // the better line's or, below zero, the played one's
	drawn                   bool
}

func (g given) explain(t *testing.T) Claim {
	t.Helper()
	c := Mistake{Before: gametest.ToAct(gametest.New(t, g.variant, g.fen, strings.Fields(g.history)...)), MinMaterial: 1}
	for name := range strings.FieldsSeq(g.placement) {
		square, _ := rules.ParseSquare(name)
		c.Placement = c.Placement.With(square)
	}
	read := func(texts string) (turns []rules.Action) {
		game, err := StartGame(c.Before, c.Placement)
		if err != nil {
			t.Fatal(err)
		}
		for text := range strings.FieldsSeq(texts) {
			turn := gametest.Parse(t, game, text)
			played := PlayTurn(game, turn)
			if !played {
				t.Fatalf("%s cannot be played", text)
			}
			turns = append(turns, turn)
		}
		return turns
	}
	c.Played = Line{Turns: read(g.played), Mate: min(g.mate, 0), Drawn: g.drawn}
	c.Better = Line{Turns: read(g.better), Mate: max(g.mate, 0)}
	return FindClaim(t.Context(), c)
}

func TestSentences(t *testing.T) {
	const chess, knightmate, peaceful, ghostrider = rules.Chess, rules.Knightmate, rules.Peaceful, rules.Ghostrider
	for want, g := range map[string]given{
		"Leaves the queen on g4 to the bishop on c8.": {variant: chess, fen: "2b1k3/8/8/8/6Q1/8/P7/4K3 w", played: "a3 Bxg4", better: "Qe4+"},
		"Puts the rook on d7, where the king on e8 takes it.": {
			variant: chess, fen: "4k3/p7/8/8/8/8/P7/3RK3 w", played: "Rd7 Kxd7", better: "a3"},
		"Gives a rook for a pawn: the king on e8 takes on d7.": {
			variant: chess, fen: "4k3/p2p4/8/8/8/8/P7/3RK3 w", played: "Rxd7 Kxd7", better: "a3"},
		"The knight had to stay on e5, where it blocked the bishop on b2, which now takes the rook on h8.": {
			variant: chess, fen: "k6r/p7/3p4/4n3/8/8/PB6/K7 b", played: "Nc6 Bxh8", better: "Re8"},
		"Opens the line from the bishop on b2 to the rook on h8, which is lost.": {
			variant: chess, fen: "k6r/p7/3p4/4n3/8/8/PB6/K7 b", played: "Nc6 Bxh8", better: "Nf7"},
		"The rook on d1 was guarding the knight on d4, which now falls to the rook on d8.": {
			variant: chess, fen: "k2r4/p7/8/8/3N4/8/P7/1K1R4 w", played: "Rh1 Rxd4", better: "Kc2"},
		"Loses a pawn in the exchanges on d4.": {
			variant: chess, fen: "k2r4/p7/8/2p5/8/2PP4/P7/1K6 w", played: "d4 cxd4 cxd4 Rxd4", better: "Kc2"},
		"Allows a fork by a knight on c2, which wins the rook on a1.": {
			variant: chess, fen: "4k3/p7/8/8/1n6/8/7P/R3K3 w", played: "h3 Nc2+ Kd2 Nxa1", better: "Kd2"},
		"Allows a pin by a rook on e8, which wins the queen on e4, for a rook.": {
			variant: chess, fen: "r4k2/p7/8/8/8/8/P5Q1/4K3 w", played: "Qe4 Re8 Qxe8+ Kxe8", better: "a3"},
		"Allows a skewer by a rook on h4, which wins the rook on a4.": {
			variant: chess, fen: "6kr/8/8/8/R7/4K3/8/8 w", played: "Ke4 Rh4+ Kf5 Rxa4", better: "Ra5"},
		"Allows a skewer by a bishop on f3, which wins the rook on a8.": {
			variant: chess, fen: "r5k1/7p/3q4/8/8/8/4B1KP/8 b", played: "Qc6+ Bf3 Qd6 Bxa8", better: "h6"},
		"Allows a pin by a bishop on g5, which wins the rook on f6, for a bishop.": {
			variant: chess, fen: "3q2k1/5r2/8/8/7P/8/8/2B3K1 b", played: "Rf6 Bg5 Kg7 Bxf6+ Qxf6", better: "Kh8"},
		"Loses the rook on a1 in 4 moves, through a series of checks.": {
			variant: chess, fen: "3q2k1/5ppp/8/8/8/8/6PP/R5K1 w", played: "h3 Qb6+ Kh2 Qc7+ Kg1 Qa7+ Kh1 Qxa1+", better: "Rf1"},
		"Loses the rook on a7 in 2 moves, through a threat of mate, with a pawn besides.": {
			variant: chess, fen: "5rk1/R4ppp/8/8/7q/8/5PPP/6K1 w", played: "Kh1 Qxf2 h3 Qxa7", better: "g3"},
		"Allows a discovered attack by the rook on d8, which wins the queen on d1, with a pawn besides, for a bishop.": {
			variant: chess, fen: "k2r4/p7/3b4/8/8/8/P6P/3Q2K1 w", played: "a3 Bxh2+ Kxh2 Rxd1", better: "Kg2"},
		"Allows the bishop on a7 to be trapped, for a pawn.": {
			variant: chess, fen: "2k5/B6p/1p6/8/8/8/7P/4K3 w", played: "h3 Kb7 Bxb6 Kxb6", better: "Bxb6"},
		"Loses the queen on e2, since the knight on e4 that shields it must step.": {
			variant: peaceful, fen: "kn5r/p7/8/2N5/8/8/P3Q3/K7 w", played: "Ne4,a3 Nc6,Re8 Nc5,a4 Nb8,Rxe2", better: "Nd3,a3"},
		"Lets the pawn on a2 promote.": {variant: chess, fen: "4k3/8/8/8/8/8/pK5P/8 w", played: "Kb3 a1=Q", better: "Kxa2"},
		"Allows mate in 1.":            {variant: knightmate, fen: "k7/7p/2M5/8/8/8/8/7K b", played: "h6 Mb7", better: "h5", mate: -1},
		"Misses mate in 1.":            {variant: knightmate, fen: "k7/7p/2M5/8/8/8/8/7K w", played: "Kg3", better: "Mb7", mate: 1},
		"Misses taking the rook on d5 with the commoner on e4.": {
			variant: knightmate, fen: "4k3/pp6/8/3r4/4M3/8/PP6/4K3 w", played: "a3 Rh5", better: "Mxd5"},
		"Allows a drawing repetition.":          {variant: chess, history: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6", played: "Ng1 Ng8", better: "e4", drawn: true},
		"Ends the game in a draw by stalemate.": {variant: chess, fen: "7k/8/8/8/8/8/5Q2/K7 w", played: "Qf7", better: "Qf6+"},
		"The knight had to stay on e5, where it blocked the rook on e8, which now takes the queen on e2.": {
			variant: peaceful, fen: "kn2r3/p7/8/4N3/8/8/P3Q3/KN6 w", played: "Ng4,a3 Nc6,Rxe2", better: "Nc3,a3"},
		"Leaves the queen on e2 to the rook on e8, once the knight steps from e5.": {
			variant: peaceful, fen: "k3r3/p7/8/4n3/8/8/P3Q3/KN6 w", played: "Nc3,a3 Nc6,Rxe2", better: "Nc3,Qd2"},
		"A ghost could be on f6 in 1 of 4 placements, and take the queen on h5.": {
			variant: ghostrider, history: "e4 Gh6", placement: "b8 f6", played: "Qh5 Gxh5", better: "d4"},
		"Puts the bishop on a6, where the pawn on b7 takes it.": {
			variant: ghostrider, history: "e4 Gh6", placement: "b8 f6", played: "Ba6 bxa6", better: "d4"},
		"Is a guess at the ghost check that loses at once in 1 of 2 placements.": {
			variant: ghostrider, fen: "4k3/8/8/4g3/8/8/2P3P1/4K3 b", history: "Gf3", placement: "d3", played: "gxf3", better: "Ke2"},
	} {
		if got := new(Writer).Claim(g.explain(t)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
		if regexp.MustCompile(ClaimPattern).FindString(want) != want {
			t.Errorf("the pattern does not match %q", want)
		}
	}
}

func TestWhatTheLinesDoNotShowIsNotClaimed(t *testing.T) {
	for name, g := range map[string]given{
		"a mate that is not there":        {fen: "4k3/p7/8/8/8/8/P7/R3K3 b", played: "a6 Rb1", better: "Kd7", mate: -2},
		"an even exchange":                {fen: "3rk3/p7/8/8/8/8/P7/3RK3 w", played: "a3 Rxd1+ Kxd1", better: "Ke2"},
		"a capture that is won back":      {fen: "3rk3/p7/8/8/8/8/P7/3RK3 w", played: "a3 Rxd1+", better: "Ke2"},
		"a piece that is lost either way": {fen: "4k3/p7/8/8/8/8/P1n4P/R3K3 w", played: "Kf2 Nxa1", better: "Kd2 Nxa1"},
		"a pawn that is taken either way": {fen: "4k3/8/8/3p4/2P1P3/8/8/4K3 w", played: "cxd5", better: "exd5"},
		"a second occurrence":             {history: "Nf3 Nf6", played: "Ng1 Ng8", better: "e4", drawn: true},
		"a draw that the line lacks":      {played: "e4 e5", better: "d4", drawn: true},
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
