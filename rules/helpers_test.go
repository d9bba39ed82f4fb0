package rules

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// play starts a game from a FEN, or from the start if that is "", and takes the
// actions in script, separated by spaces. A colon stands for a space within an action.
func play(t testing.TB, variant Variant, fen, script string) *Game {
	t.Helper()
	setup := variant.Start()
	if fen != "" {
		var err error
		setup, _, err = ReadFEN(variant, fen)
		if err != nil {
			t.Fatal(err)
		}
	}
	game, err := NewGame(setup)
	if err != nil {
		t.Fatal(err)
	}
	playOn(t, game, script)
	return game
}

func playOn(t testing.TB, game *Game, script string) {
	t.Helper()
	for text := range strings.FieldsSeq(script) {
		action, err := game.Parse(strings.ReplaceAll(text, ":", " "), EngineLetters)
		if err == nil {
			err = game.Replay(action)
		}
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
}

func actorView(game *Game) *View { return game.View(SeatOf(game.ToAct())) }

// busyFENs start random games near castling, promotion and shared squares.
var busyFENs = map[Variant][]string{
	Chess:         {"", "r3k2r/1P3n2/2n5/8/8/5N2/2N3p1/R3K2R"},
	Peaceful:      {"", "r3k2r/1P3n2/2n5/8/8/5N2/2N3p1/R3K2R"},
	PeacefulEvent: {""},
	Knightmate:    {"", "r3k2r/1P3m2/2m5/8/8/5M2/2M3p1/R3K2R"},
	Ghostrider:    {"", "r3k2r/1P3g2/2g5/8/8/5G2/2G3p1/R3K2R", "2b3k1/3g1pp1/4g3/2q5/4Q3/3G4/1PP1G3/1K3B2"},
}

// randomAction favours plain actions, or reveals would leave little hidden.
func randomAction(random *rand.Rand, view *View) Action {
	actions := view.Actions()
	for {
		action := actions[random.IntN(len(actions))]
		if action.Reveals == 0 && action.Kind != Reveal || random.IntN(12) == 0 {
			return action
		}
	}
}

// randomGames calls visit before each action of some seeded games.
func randomGames(t *testing.T, variant Variant, games int, visit func(*Game, Action)) {
	t.Helper()
	random := rand.New(rand.NewPCG(uint64(variant), 7))
	for i := range games {
		fens := busyFENs[variant]
		game := play(t, variant, fens[i%len(fens)], "")
		for game.Len() < 90 && !game.Outcome().Over() {
			action := randomAction(random, actorView(game))
			visit(game, action)
			if err := game.Apply(action); err != nil {
				t.Fatalf("%s: listed action %+v: %v", game.Truth().Setup.FEN(), action, err)
			}
		}
	}
}
