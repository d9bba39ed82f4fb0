package ghostai

import (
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
	return NewPlanner(engine.Settings{Nodes: 20_000, Seed: seed}, DefaultStrategy())
}

func TestTheEnemyBeliefHoldsTheTruthAndLittleThatTheEnemyHasRuledOut(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var possible average
	for range 12 {
		game := gameOf(t, "", "")
		p := planner(0)
		for game.Len() < 60 && !game.Outcome().Over() {
			actions := gametest.ToAct(game).Actions()
			if err := game.Apply(actions[random.IntN(len(actions))]); err != nil {
				t.Fatal(err)
			}
			if game.ToAct() != rules.White || game.Pending() || game.Outcome().Over() {
				continue
			}
			view := game.View(rules.WhiteSeat)
			e := p.enemyBeliefIn(view)
			if e.weightOf(view.Ghosts(rules.White)) == 0 {
				t.Fatalf("the truth is lost in %s", view.FEN())
			}
			var share float64
			for _, placement := range game.View(rules.BlackSeat).Tracker().Placements() {
				share += e.weightOf(placement)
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
	game := gameOf(t, "rg2k2r/ppp2ppp/8/3P4/8/8/PPP2PPP/R3K2R b", "Gd7")
	p := planner(1)
	probe := decide(t, p, game)
	if probe.Move.To != board.C6 {
		t.Fatalf("it plays %v", probe)
	}
	if err := game.Apply(probe); err != nil {
		t.Fatal(err)
	}
	if err := game.Apply(decide(t, p, game)); err != nil || game.ToAct() != rules.Black {
		t.Errorf("it has not moved after the miss: %v", err)
	}
}

func TestATrapNeedsAnEnemyWhoDoesNotKnow(t *testing.T) {
	// The bishop on d4 looks free to the queen, but a ghost on e2 guards it.
	game := gameOf(t, "1r1q2k1/5ppp/8/8/3B4/8/Q3GPPP/6K1 b", "")
	task := planner(1).newTask(t.Context(), game.View(rules.WhiteSeat), search.Limits{Nodes: 100_000})
	position := new(sightOf(task.view)).With(0)
	s := task.searchers[0]
	gain := func(enemy belief) utility {
		f, ok := s.forecastReplies(&position, s.newEnemyOutlook(&position, enemy, task.random), 1)
		if !ok {
			t.Fatal("there is no forecast")
		}
		return f.trap(initialWariness).gain
	}
	unaware := gain(belief{{Placement: board.H3.Set(), Weight: 0.99}, {Placement: board.E2.Set(), Weight: 0.01}})
	aware := gain(belief{{Placement: board.E2.Set(), Weight: 1}})
	if unaware < 0.1 || aware > 0.01 {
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
	w := initialWariness
	for range 10 {
		w = w.updated(byEnemyType{careless: 0.05, careful: 0.1, shrewd: 0.2, omniscient: 0.6})
	}
	if w[omniscient] < 0.7 || w[careless] == 0 {
		t.Errorf("after ten replies that only the truth explains: %.2f", w)
	}
}

func TestTheSeedVariesWhereAGhostGoes(t *testing.T) {
	game := gameOf(t, "", "e4 e5")
	hidden := map[rules.Action]bool{}
	for seed := range uint64(12) {
		if action := decide(t, planner(seed), game); game.View(rules.WhiteSeat).Ghosts(rules.White).Has(action.Move.From) {
			hidden[action] = true
		}
	}
	if len(hidden) < 2 {
		t.Errorf("its hidden moves are %v", hidden)
	}
}

func TestAModelLearnsWhereAPlayersGhostsGo(t *testing.T) {
	// White's ghosts always go to the rim.
	var examples Examples
	examples.AddGame(gameOf(t, "", "Ga3 e6 Gh3 d6 Gg5 c6 Gh3 b6 Gb5 g6 Ga3 h6"), 0, 0.5)
	if len(examples.Moves) != 12 || len(examples.Results) != 12 {
		t.Fatalf("there are %d moves and %d positions", len(examples.Moves), len(examples.Results))
	}
	fitted := new(model.Model)
	fitted.Fit(examples.Moves[:6], 1) // White's come first.
	start := sightOf(gameOf(t, "", "").View(rules.WhiteSeat))
	chance := func(m *model.Model, to board.Square) float64 {
		return m.MoveOddsIn(&start.Visible).ChanceOf(ghost.Attempt{From: board.NoSquare})(start.Hidden, ghost.Attempt{From: board.G1, To: to})
	}
	if chance(fitted, board.H3) <= chance(fitted, board.F3) || chance(model.Fitted(), board.H3) >= chance(model.Fitted(), board.F3) {
		t.Error("this player should be expected on h3, and the usual one on f3")
	}
}
