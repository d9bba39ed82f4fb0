package ghostai

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/rules/board"
	"errant/rules/ghost"
)

// analysed returns an analysis after so many reports.
func analysed(t *testing.T, view *rules.View, reports int) (last Analysis) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := Analyse(ctx, view, 5, func(a Analysis) {
		last = a
		reports--
		if reports == 0 {
			cancel()
		}
	})
	if err != nil || len(last.Candidates) == 0 {
		t.Fatalf("%s: got %v and %+v", view.FEN(), err, last)
	}
	return last
}

func TestCandidatesAreLegalRankedAndWorstInAPossiblePlacement(t *testing.T) {
	for _, c := range []struct {
		fen, script string
		candidates  int
	}{
		{"", "", 5},
		{"", "Gf3 Gc6 e4 Gf6 Gc3 d5", 5},
		{"r3k3/pp6/8/4g3/8/8/PPP3PP/3QK2R b", "Gf3+", 5},
		{"7k/6pp/8/8/8/8/g7/R3K3", "Ra8", 2},
		{"7k/8/8/8/8/8/1r6/K7", "", 1},
	} {
		view := gametest.ToAct(gameOf(t, c.fen, c.script))
		a := analysed(t, view, 1)
		if len(a.Candidates) != c.candidates {
			t.Errorf("%s: %d candidates, want %d", c.script, len(a.Candidates), c.candidates)
		}
		for i, candidate := range a.Candidates {
			ranked := i == 0 || candidate.Score <= a.Candidates[i-1].Score
			if view.Check(candidate.Action) != nil || !ranked || candidate.WorstScore > candidate.Score || !slices.Contains(a.Belief, candidate.Worst) {
				t.Errorf("%s: candidate %d is %+v", c.script, i, candidate)
			}
		}
	}
}

func TestTheWorstCaseIsTheGhostThatTakesTheQueen(t *testing.T) {
	// From f6 the ghost guards the rook, and from h6 it does not.
	view := gametest.ToAct(gameOf(t, "k5g1/pp6/8/3r4/8/8/PP6/K2Q4 b", "Ge7"))
	sight := sightOf(view)
	task := NewPlayer(engine.Settings{}).newTask(t.Context(), view, search.Limits{Nodes: 50_000})
	unlikely := belief{{Placement: board.H6.Set(), Weight: 0.999}, {Placement: board.F6.Set(), Weight: 0.001}}
	takes := ghost.Attempt{From: board.D1, To: board.D5}
	if worst := task.searchers[0].findWorstCase(&sight, unlikely, takes, 20_000); worst.Placement != board.F6.Set() || worst.utility > 0.4 {
		t.Errorf("the worst case is %+v", worst)
	}
}

func TestAnalysisKnowsOnlyWhatTheSeatDoes(t *testing.T) {
	one, other := gameOf(t, "", "e4 Gc6 d4 Gf6"), gameOf(t, "", "e4 Ga6 d4 Gh6")
	if a, b := analysed(t, gametest.ToAct(one), 2), analysed(t, gametest.ToAct(other), 2); !reflect.DeepEqual(a, b) {
		t.Errorf("got %+v and %+v", a.Candidates, b.Candidates)
	}
	for _, seat := range []rules.Seat{rules.BlackSeat, rules.Public} {
		if Analyse(t.Context(), one.View(seat), 1, func(Analysis) { t.Fatal("it reported") }) == nil {
			t.Errorf("seat %d, which need not act, was analysed", seat)
		}
	}
}

func TestOnlyAMateInEveryPlacementIsScoredAsOne(t *testing.T) {
	for _, c := range []struct {
		fen, script string
		mateIn      int
	}{
		{"7k/6pp/8/8/8/8/7g/R3K3 b", "Gg4", 1},
		{"7k/8/8/8/8/8/8/RR2K3", "", 2},
		{"7k/6pp/8/7g/8/8/8/R3K3 b", "Gg3", 0}, // From f6 it would come between.
	} {
		if best := analysed(t, gametest.ToAct(gameOf(t, c.fen, c.script)), 2).Candidates[0]; best.Score.MateIn() != c.mateIn {
			t.Errorf("%s: the best is %+v, want mate in %d", c.fen, best, c.mateIn)
		}
	}
}

func TestGoingBackIsNoRepetitionOnceAnEnemyGhostHasMoved(t *testing.T) {
	game := gameOf(t, "1g2k3/pppq4/8/8/8/8/PPP5/4K3 b", "Gc6 Kf1 Ge5")
	found, err := NewPlayer(engine.Settings{}).Compare(t.Context(), gametest.ToAct(game), gametest.Parse(t, game, "Ke1"), 20_000)
	if err != nil || found.BestScore > -500 {
		t.Errorf("a queen behind, got %+v and %v", found, err)
	}
}

func TestAProbeThatProbablyMissesIsNotTheBetterMove(t *testing.T) {
	game := gameOf(t, "", "e4 Gf6 d4 Gc6 Bd3 Gb4 h3 Gfd5 c4 Gf4 g3 Gg6 f4 Gc6 a3 Ga5 b4")
	for i := 4; i < game.Len(); i += 2 {
		view := game.ViewAt(i, rules.WhiteSeat)
		c, err := NewPlayer(engine.Settings{}).Compare(t.Context(), view, game.Entry(i).Action, 20_000)
		if err != nil {
			t.Fatal(err)
		}
		sight := sightOf(view)
		if chance := belief(c.Belief).bySquare()[c.Best.Move.To]; sight.IsBlindCapture(attemptOf(c.Best)) && chance < 0.35 {
			t.Errorf("at move %d the better one is a probe on %s, where a ghost is %.0f%% likely", view.MoveNumber(), c.Best.Move.To, 100*chance)
		}
	}
}
