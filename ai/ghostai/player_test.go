package ghostai

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

// gameOf plays a script of actions, separated by spaces, from a FEN or the start.
func gameOf(t *testing.T, fen, script string) *rules.Game {
	t.Helper()
	return gametest.New(t, rules.Ghostrider, fen, strings.Fields(script)...)
}

func decide(t *testing.T, p *Player, game *rules.Game) rules.Action {
	t.Helper()
	decision, err := p.Decide(t.Context(), gametest.ToAct(game), search.Clock{})
	if err != nil {
		t.Fatal(err)
	}
	return decision.Action
}

func TestChoices(t *testing.T) {
	for _, c := range []struct{ name, fen, script, want string }{
		{"mates with a ghost", "6rk/6pp/8/6G1/8/8/8/4K3", "", "Gf7+"},
		{"takes a queen through its own ghost", "q5k1/5ppp/8/8/G7/8/5PPP/R5K1", "", "Rxa8+"},
		{"claims a ghost that it has located", "7k/p7/8/4g3/8/5G2/P7/K7", "", "Gxe5"},
		{"reveals only when it must", "4r2k/8/8/8/8/8/3P1P2/3RKRG1", "", "Ge2,G@e2"},
		{"blocks a mate", "7k/6pp/8/8/8/8/g7/R3K3", "Ra8", "block a2"},
		{"lets a queen run into a capture", "1r5k/6pp/8/8/8/1g6/8/1Q2K3", "Qb7", "allow"},
		{"takes a checking ghost when it is sure", "k7/p7/8/8/7g/8/6P1/3QK2R b", "Gf3+", "gxf3|Qf3+"},
		{"flees rather than bet the game", "r3k3/pp6/8/4g3/8/8/PPP3PP/3QK2R b", "Gf3+", "Kd2|Ke2|Kf1|Kf2"},
	} {
		game := gameOf(t, c.fen, c.script)
		for _, strategy := range []*Strategy{nil, DefaultStrategy()} {
			action := decide(t, NewPlanner(engine.Settings{Nodes: 30_000}, strategy), game)
			if got := gametest.ToAct(game).Notation(action, rules.EngineLetters); !slices.Contains(strings.Split(c.want, "|"), got) {
				t.Errorf("%s, with the strategy %v: got %s, want %s", c.name, strategy, got, c.want)
			}
		}
	}
}

func beliefIn(t *testing.T, game *rules.Game) map[string]float64 {
	t.Helper()
	p := NewPlayer(engine.Settings{})
	bySquare := map[string]float64{}
	for _, h := range p.updateBelief(p.newTask(t.Context(), gametest.ToAct(game), search.Limits{Nodes: 200_000})) {
		for square := range h.Placement.All() {
			bySquare[square.String()] += h.Weight
		}
	}
	return bySquare
}

func TestBeliefFavoursGoodMoves(t *testing.T) {
	// From d5 the ghost can go to a square where a pawn takes it, or to a safe one.
	belief := beliefIn(t, gameOf(t, "6k1/pp3ppp/8/3g4/8/8/PP3PPP/6K1 b", "Gb4"))
	if belief["c3"] == 0 || belief["b4"] < 5*belief["c3"] {
		t.Errorf("b4 has weight %.3f and c3 %.3f", belief["b4"], belief["c3"])
	}
}

func TestBeliefLearnsFromWhatWasNotPlayed(t *testing.T) {
	// A ghost on f6 would have taken the queen.
	const fen = "6gk/pp6/8/8/8/8/PP6/K2Q4 b"
	if before, after := beliefIn(t, gameOf(t, fen, "Ge7")), beliefIn(t, gameOf(t, fen, "Ge7 Qd7 a6")); after["f6"] > before["f6"]/5 {
		t.Errorf("f6 goes from %.3f to %.3f", before["f6"], after["f6"])
	}
}

func TestAmbushCountsOnlyUnseenGhosts(t *testing.T) {
	// The bishop on d4 looks free to the queen, but the ghost on e2 guards it.
	game := gameOf(t, "1r1q2k1/5ppp/8/8/3B4/8/Q4PPP/6KG w", "Gg3 h6 Ge2")
	view := game.View(rules.WhiteSeat)
	sight := sightOf(view)
	position := sight.With(0)
	s := NewPlayer(engine.Settings{}).newTask(t.Context(), view, search.Limits{Nodes: 100_000}).searchers[0]
	if gain := s.gainByAmbush(new(world), &position, unseenGhosts(view)); gain < 0.02 {
		t.Errorf("the ambush is worth %.2f", gain)
	}
	if gain := s.gainByAmbush(new(world), &position, 0); gain != 0 {
		t.Errorf("with no unseen ghost it is worth %.2f", gain)
	}
}

func TestEveryActionIsLegal(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed, fen := range []string{"", "r3k2r/1P3g2/2g5/8/8/5G2/2G3p1/R3K2R", "2b3k1/3g1pp1/4g3/2q5/4Q3/3G4/1PP1G3/1K3B2"} {
		for level, settings := range []engine.Settings{{Level: 1}, {Level: 2}, {Level: 3}, {Level: 4}, {Level: 5}, {Nodes: 5000}, {Nodes: 50}} {
			settings.Seed = uint64(seed)
			game := gameOf(t, fen, "")
			p := NewPlanner(settings, DefaultStrategy())
			for game.Len() < 80 && !game.Outcome().Over() {
				actions := gametest.ToAct(game).Actions()
				action := actions[random.IntN(len(actions))]
				if game.ToAct() == rules.Color(level%2) {
					action = decide(t, p, game)
				}
				if err := game.Apply(action); err != nil {
					t.Fatalf("%s: %v", gametest.ToAct(game).FEN(), err)
				}
			}
		}
	}
}

func TestPlaysWhenPlacementsAreTooManyToList(t *testing.T) {
	game := gameOf(t, "r6k/p7/8/8/8/8/8/KGGGGGGG", "Gb1a3 a6 Gc1b3 a5 Gd1c3 a4 Ge1d3 Ra7 Gf1e3 Ra8 Gg1f3 Ra7 Ga3b5")
	if gametest.ToAct(game).Tracker().Count() != 0 {
		t.Fatal("the placements can still be listed")
	}
	if err := game.Apply(decide(t, NewPlanner(engine.Settings{Nodes: 5000}, DefaultStrategy()), game)); err != nil {
		t.Error(err)
	}
}

func TestSeveralThreadsStopWhenTold(t *testing.T) {
	game := gameOf(t, "", "e4 Gc6 d4 Gf6")
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	decision, err := NewPlanner(engine.Settings{Threads: 3, MoveTime: time.Hour}, DefaultStrategy()).Decide(ctx, gametest.ToAct(game), search.Clock{})
	if err == nil {
		err = game.Apply(decision.Action)
	}
	if err != nil {
		t.Error(err)
	}
}

func TestAcceptsDrawOnlyWhenWorse(t *testing.T) {
	game := gameOf(t, "g6k/p7/8/8/8/8/P7/KQ6", "")
	if AcceptsDraw(t.Context(), game.View(rules.WhiteSeat)) || !AcceptsDraw(t.Context(), game.View(rules.BlackSeat)) {
		t.Error("the side with the queen should refuse, and the other accept")
	}
}

func TestRefusalsDoNotMakeALongTurn(t *testing.T) {
	refused := strings.Fields("Kd1 Kd2 Ke2 Kf2 Kf1")
	p := NewPlayer(engine.Settings{})
	budget := search.Limits{Time: time.Second}
	var spent time.Duration
	for i := range len(refused) + 1 {
		view := gametest.New(t, rules.Ghostrider, "7k/8/8/8/4g3/2g3g1/P7/4K3 w", refused[:i]...).View(rules.WhiteSeat)
		if view.Phase() != rules.OrdinaryMove {
			t.Fatalf("%v were not all refused", refused[:i])
		}
		spent += p.actionLimits(view, budget).Time
	}
	if spent > budget.Time*14/10 {
		t.Errorf("the attempts were given %v", spent)
	}
}
