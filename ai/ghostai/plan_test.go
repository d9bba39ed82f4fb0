package ghostai

import (
	"errors"
	"math/rand/v2"
	"testing"

	"errant/ai/engine"
	"errant/ai/ghostai/model"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

func planner(seed uint64) *Player {
	return NewPlanner(engine.Settings{Nodes: 20_000, Seed: seed}, Usual())
}

func TestTheMirrorHoldsTheTruthAndLittleThatTheEnemyHasRuledOut(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var possible average
	for range 12 {
		game, p := gameOf(t, "", ""), planner(0)
		for game.Len() < 60 && !game.Outcome().Over() {
			actions := gametest.ToAct(game).Actions()
			if err := game.Apply(actions[random.IntN(len(actions))]); err != nil {
				t.Fatal(err)
			}
			if game.ToAct() != rules.White || game.Pending() || game.Outcome().Over() {
				continue
			}
			view := game.View(rules.WhiteSeat)
			m, allowed, share := p.mirrorIn(view), game.View(rules.BlackSeat).Tracker().Placements(), 0.0
			if m.weightOf(view.Ghosts(rules.White)) == 0 {
				t.Fatalf("the truth is lost in %s", view.FEN())
			}
			for _, placement := range allowed {
				share += m.weightOf(placement)
			}
			possible.add(share, 1)
		}
	}
	if possible.value() < 0.9 {
		t.Errorf("only %.2f of its weight is on what the enemy's tracker allows", possible.value())
	}
}

func TestAPlannerTriesAPawnsCaptureAndThenMoves(t *testing.T) {
	// The ghost has gone from b8 to a6, c6 or d7, and the pawn on d5 can try c6.
	game, p := gameOf(t, "rg2k2r/ppp2ppp/8/3P4/8/8/PPP2PPP/R3K2R b", "Gd7"), planner(1)
	probe := decide(t, p, game)
	if probe.Move.To != board.C6 {
		t.Fatalf("it plays %v", probe)
	}
	if err := errors.Join(game.Apply(probe), game.Apply(decide(t, p, game))); err != nil || game.ToAct() != rules.Black {
		t.Errorf("it has not moved after the miss: %v", err)
	}
}

func TestATrapNeedsAnEnemyWhoDoesNotKnow(t *testing.T) {
	// The bishop on d4 looks free to the queen, but a ghost on e2 guards it.
	game := gameOf(t, "1r1q2k1/5ppp/8/8/3B4/8/Q3GPPP/6K1 b", "")
	s := planner(1).newTask(t.Context(), game.View(rules.WhiteSeat), search.Limits{Nodes: 100_000})
	position, worker := new(sightOf(s.view)).With(0), s.workers[0]
	gain := func(mirror belief) utility {
		f, ok := worker.forecast(&position, worker.guess(&position, mirror, s.random), 1)
		if !ok {
			t.Fatal("there is no forecast")
		}
		return f.trap(usualWariness).gain
	}
	if unaware, aware := gain(belief{{board.H3.Set(), 0.99}, {board.E2.Set(), 0.01}}), gain(belief{{board.E2.Set(), 1}}); unaware < 0.1 || aware > 0.01 {
		t.Errorf("it gains %.3f from an enemy who thinks the ghost elsewhere, and %.3f from one who knows", unaware, aware)
	}
}

func TestExposureFindsTheSquaresOfAnAmbush(t *testing.T) {
	sight := sightOf(gameOf(t, "g5k1/5ppp/8/8/8/8/5PPP/3Q2K1 w", "").View(rules.WhiteSeat))
	loss := exposure(&sight, ghost.Attempt{From: board.D1, To: board.D5})
	if loss[board.B6] < 900 || loss[board.D5] >= 0 || loss[board.A8] != 0 {
		t.Errorf("Qd5 risks %d from b6, %d from d5 and %d from a8", loss[board.B6], loss[board.D5], loss[board.A8])
	}
}

func TestWarinessFollowsTheEnemysReplies(t *testing.T) {
	w := usualWariness
	for range 10 {
		w = w.after(wariness{careless: 0.05, careful: 0.1, shrewd: 0.2, seeing: 0.6})
	}
	if w[seeing] < 0.7 || w[careless] == 0 {
		t.Errorf("after ten replies that only the truth explains: %.2f", w)
	}
}

func TestTheSeedVariesWhereAGhostGoes(t *testing.T) {
	game, hidden := gameOf(t, "", "e4 e5"), map[rules.Action]bool{}
	for seed := range uint64(12) {
		if action := decide(t, planner(seed), game); game.View(rules.WhiteSeat).Ghosts(rules.White).Has(action.Move.From) {
			hidden[action] = true
		}
	}
	if len(hidden) < 2 {
		t.Errorf("its hidden moves are %v", hidden)
	}
}

func TestAGameTeachesItsPlayersHabits(t *testing.T) {
	// White's ghosts always go to the rim.
	lessons := Study(gameOf(t, "", "Ga3 e6 Gh3 d6 Gg5 c6 Gh3 b6 Gb5 g6 Ga3 h6"), 0, 0.5)
	if len(lessons.Moves[rules.White]) != 6 || len(lessons.Results) != 12 {
		t.Fatalf("there are %d of White's moves and %d positions", len(lessons.Moves[rules.White]), len(lessons.Results))
	}
	habits := new(model.Model)
	habits.Learn(lessons.Moves[rules.White], 1)
	start := sightOf(gameOf(t, "", "").View(rules.WhiteSeat))
	chance := func(m *model.Model, to board.Square) float64 {
		return m.OddsIn(&start.Visible).Played(ghost.Attempt{From: board.NoSquare})(start.Hidden, ghost.Attempt{From: board.G1, To: to})
	}
	if chance(habits, board.H3) <= chance(habits, board.F3) || chance(model.Fitted(), board.H3) >= chance(model.Fitted(), board.F3) {
		t.Error("this player should be expected on h3, and the usual one on f3")
	}
}
