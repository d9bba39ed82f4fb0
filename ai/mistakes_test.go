package ai_test

import (
	"strings"
	"testing"

	"errant/ai"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

// choices counts a level's turns in a position, over many seeds.
func choices(t *testing.T, level ai.Level, variant rules.Variant, fen string, script ...string) map[string]int {
	t.Helper()
	counts := map[string]int{}
	for seed := range uint64(24) {
		turn := act(t, quick(level, seed), gametest.New(t, variant, fen, script...))
		counts[turn[strings.IndexByte(turn, ',')+1:]]++ // without a knight step
	}
	return counts
}

func TestOnlyTheTwoLowestLevelsMissACaptureThatAnswersTheirMove(t *testing.T) {
	for name, c := range map[string]struct {
		variant      rules.Variant
		fen, blunder string
	}{
		"long and backward":       {rules.Knightmate, "6k1/1r3ppp/8/8/8/1Q6/P4P1P/4K2b w", "Qxb7"},
		"opened by a knight step": {rules.Peaceful, "7k/1r1nr1pp/8/8/8/1Q6/P5PP/5NK1 w", "Qxb7"},
		"in Ghostrider":           {rules.Ghostrider, "6k1/1r3ppp/8/8/8/1Q6/P4P1P/4K2b w", "Qxb7"},
	} {
		var blunders [5]int
		for level := ai.MinLevel; level <= 4; level++ {
			blunders[level] = choices(t, level, c.variant, c.fen)[c.blunder]
		}
		if blunders[1]+blunders[2] == 0 || blunders[3]+blunders[4] > 0 {
			t.Errorf("%s: levels 1 to 4 played %s %v times", name, c.blunder, blunders[1:])
		}
	}
}

func TestEvenLevelOneAnswersAPlainAttack(t *testing.T) {
	stayed := 0
	for turn, count := range choices(t, 1, rules.Chess, "rnb1kbnr/ppp1pppp/8/3q4/8/8/PPPP1PPP/RNBQKBNR w", "c4") {
		if turn[0] != 'Q' && !strings.HasSuffix(turn, "+") {
			stayed += count
		}
	}
	if stayed > 0 {
		t.Errorf("it left its queen to the pawn %d times", stayed)
	}
}

func TestNoLevelShuffles(t *testing.T) {
	for level := ai.MinLevel; level < ai.MaxLevel; level++ {
		if back := choices(t, level, rules.Knightmate, "", "e4", "e5", "Be2", "a6", "Bf3", "b6")["Be2"]; back > 0 {
			t.Errorf("level %d took its last move back %d times", level, back)
		}
	}
}

func TestWonEndingsAreWon(t *testing.T) {
	for name, c := range map[string]struct {
		variant rules.Variant
		fen     string
		defence []string // tried first, for as long as it is legal
	}{
		"a rook, as the king closes in":    {rules.Ghostrider, "r3k3/8/8/8/3K4/8/8/8 w", []string{"Ke5", "Ke6", "Kf6", "Kg6", "Kxh5"}},
		"two rooks against a royal knight": {rules.Knightmate, "rr2k3/8/8/8/3K4/8/8/8 w", nil},
		"a queen, amid stalemates":         {rules.Peaceful, "qn2k3/8/8/8/3K4/8/8/1N6 w", nil},
	} {
		for seed := range uint64(6) {
			g := gametest.New(t, c.variant, c.fen)
			defence := c.defence
			players := [2]*ai.Player{quick(ai.MaxLevel, seed), ai.New(ai.Options{Seed: seed})}
			for !g.Outcome().Over() {
				if g.ToAct() == rules.White && len(defence) > 0 {
					if move, err := g.Parse(defence[0], rules.EngineLetters); err == nil && g.Apply(move) == nil {
						defence = defence[1:]
						continue
					}
					defence = nil
				}
				act(t, players[g.ToAct()], g)
			}
			if g.Outcome().Result != rules.BlackWins {
				t.Errorf("%s, seed %d: %v", name, seed, g.Outcome())
			}
		}
	}
}
