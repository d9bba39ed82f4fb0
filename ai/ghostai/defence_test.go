package ghostai

import (
	"math"
	"slices"
	"strings"
	"testing"

	"errant/ai/engine"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
	"errant/rules/board"
)

func TestRegretMatchingFindsAKnownEquilibrium(t *testing.T) {
	// The third row is dominated.
	rows, columns := solveZeroSum([][]utility{{3, -1}, {-2, 1}, {-3, -2}})
	got, want := slices.Concat(rows, columns), []float64{3.0 / 7, 4.0 / 7, 0, 2.0 / 7, 5.0 / 7}
	if !slices.EqualFunc(got, want, func(a, b float64) bool { return math.Abs(a-b) < 0.01 }) {
		t.Errorf("got %.3f, want %.3f", got, want)
	}
}

// Each of these ends with a ghost that attacks the queen from a square where it can be taken.
var queenRaids = []string{
	"Gf3 d5 Ge5 e6 Gc6",
	"Gh3 d5 Gf4 Gf6 Ge6",
	"d4 Gf6 e3 Gd5 Gf3 Gc3",
	"e4 e5 Ga3 Bc5 Gc4 d6 Ga5 h6 Gc6",
}

// timesQueenIsLost counts the seeds with which a player leaves its queen to a ghost in its next turn.
func timesQueenIsLost(t *testing.T, script string, seeds int, newPlayer func(seed uint64) *Player) (lost int) {
	t.Helper()
	for seed := range uint64(seeds) {
		game := gameOf(t, "", script)
		us := game.ToAct()
		p := newPlayer(seed)
		for game.ToAct() == us {
			if err := game.Apply(decide(t, p, game)); err != nil {
				t.Fatal(err)
			}
		}
		if game.Pending() {
			if err := game.Apply(rules.Action{Kind: rules.Allow}); err != nil {
				t.Fatal(err)
			}
		}
		raider := sightOf(game.View(rules.SeatOf(us.Other())))
		if board.AllKnightAttacks(raider.Hidden)&raider.Pieces(us, board.Queen) != 0 {
			lost++
		}
	}
	return lost
}

func TestARaidOnTheQueenUsuallyFails(t *testing.T) {
	const seeds = 8
	for _, settings := range []engine.Settings{{Level: 3}, {Level: 5}, {Nodes: 6000}} {
		lost := 0
		for _, script := range queenRaids {
			lost += timesQueenIsLost(t, script, seeds, func(seed uint64) *Player {
				settings.Seed = seed
				return NewPlanner(settings, DefaultStrategy())
			})
		}
		if trials := seeds * len(queenRaids); lost > trials*2/5 {
			t.Errorf("%+v loses its queen %d times in %d", settings, lost, trials)
		}
	}
}

func TestARaidThatHasPaidTwiceIsExpectedFromEitherSide(t *testing.T) {
	const seeds = 20
	raids := []Raid{{Side: rules.White, Route: []rules.Square{board.E5, board.C6, board.D8}, Times: 2}}
	for _, level := range []int{1, 3} {
		for _, script := range []string{queenRaids[0], queenRaids[2]} {
			lost := timesQueenIsLost(t, script, seeds, func(seed uint64) *Player {
				p := NewPlayer(engine.Settings{Level: level, Seed: seed})
				p.Expect(raids)
				return p
			})
			if lost > 1 {
				t.Errorf("level %d loses its queen %d times in %d after %s", level, lost, seeds, script)
			}
		}
	}
}

// mixtureIn returns the mixture of a player that does not plan, with its table.
func mixtureIn(t *testing.T, fen, script string) ([]turnPlan, *payoffTable) {
	t.Helper()
	p := NewPlayer(engine.Settings{})
	task := p.newTask(t.Context(), gametest.ToAct(gameOf(t, fen, script)), search.Limits{Nodes: 20_000})
	table := task.fillPayoffs(p.updateBelief(task), nil)
	return table.defence.mixture(), table
}

func TestAMixtureHasAtMostThreeMoves(t *testing.T) {
	for _, script := range queenRaids {
		plans, _ := mixtureIn(t, "", script)
		moves := map[int]bool{}
		for _, plan := range plans {
			moves[plan.move.option] = true
		}
		if len(plans) < 2 || len(moves) > 3 {
			t.Errorf("after %s it mixes %d plans with %d moves", script, len(plans), len(moves))
		}
	}
}

func TestNoProbeWhereAGhostIsUnlikelyAndHarmless(t *testing.T) {
	// A ghost may be on e4, where the pawn could take it, but it would attack nothing.
	plans, table := mixtureIn(t, "", "d3 Gf6 a3 Gc6 h3 Gd5")
	if !slices.ContainsFunc(table.options, func(o option) bool { return o.isProbe && o.attempt.To == board.E4 }) {
		t.Fatal("there is no probe of e4")
	}
	for _, plan := range plans {
		if plan.probe != nil && plan.probe.square == board.E4 {
			t.Errorf("it probes e4 with the chance %.2f", plan.chance)
		}
	}
}

func TestAQueenThatIsBeingTradedIsUnderNoThreat(t *testing.T) {
	// A ghost may be on c6, but the rook takes back on d8 anyway.
	const fen, script = "r2q2k1/pp3ppp/8/g7/8/8/PP3PPP/2GQ1RK1 b", "Gc4"
	_, table := mixtureIn(t, fen, script)
	trade := slices.IndexFunc(table.options, func(o option) bool { return o.attempt.To == board.D8 })
	sight := sightOf(gametest.ToAct(gameOf(t, fen, script)))
	if exposure(&sight, table.options[trade].attempt)[board.C6] < minThreat {
		t.Fatal("the estimate does not fear a ghost on c6, so the search is not tested")
	}
	if threat := table.defence.threatFrom(board.C6); threat != nil && threat.changes[trade] != 0 {
		t.Errorf("the threat from c6 is %+v", threat)
	}
}

func TestNoPlacementIsFarBelowItsUniformShare(t *testing.T) {
	for _, script := range queenRaids {
		p := planner(1)
		b := p.updateBelief(p.newTask(t.Context(), gametest.ToAct(gameOf(t, "", script)), search.Limits{Nodes: 20_000}))
		if share := b[len(b)-1].Weight * float64(len(b)); share < 1.0/6 {
			t.Errorf("after %s a placement has %.3f of its uniform share", script, share)
		}
	}
}

func TestARaidIsAGambleAndNeverTheAdvice(t *testing.T) {
	for _, script := range queenRaids {
		last := strings.LastIndex(script, " ")
		game := gameOf(t, "", script[:last])
		view, raid := gametest.ToAct(game), gametest.Parse(t, game, script[last+1:])
		found, err := NewPlayer(engine.Settings{}).Compare(t.Context(), view, raid, 15_000)
		g := found.Gamble
		if err != nil || !g.Exists() || g.Chance > 0.5 || g.Victim != rules.Queen || view.At(g.Target).Role != rules.Queen || found.Best == raid {
			t.Errorf("%s: got %+v and %v", script, found, err)
		}
		if hint := decide(t, NewPlanner(engine.Settings{Nodes: 15_000}, &Strategy{}), game); hint == raid {
			t.Errorf("%s: the raid is the hint", script)
		}
	}
}

func TestASafeAttackIsNoGamble(t *testing.T) {
	game := gameOf(t, "", "Gf3 e5 a3 Qf6 Gc3 a6")
	found, err := NewPlayer(engine.Settings{}).Compare(t.Context(), gametest.ToAct(game), gametest.Parse(t, game, "Gd5"), 15_000)
	if err != nil || found.Gamble.Exists() {
		t.Errorf("got %+v and %v", found, err)
	}
}

func TestNoKingStepJustToTestForAGhost(t *testing.T) {
	// Ke7 would be refused if a ghost were on c6, and so save the queen.
	plans, table := mixtureIn(t, "", "Gf3 e5 e3 Gc6 Gd4 Gf6 Ge6")
	for _, plan := range plans {
		if table.options[plan.move.option].attempt.From == board.E8 {
			t.Errorf("it moves the king with the chance %.2f", plan.chance)
		}
	}
}
