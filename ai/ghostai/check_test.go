package ghostai

import (
	"testing"

	"errant/ai/engine"
	"errant/rules"
	"errant/rules/board"
)

// eachPlayer calls try with levels 3 and 8, each with so many seeds.
func eachPlayer(seeds int, try func(*Player)) {
	for _, settings := range []engine.Settings{{Level: 3}, {Nodes: 4000}} {
		for seed := range uint64(seeds) {
			settings.Seed = seed
			try(NewPlanner(settings, DefaultStrategy()))
		}
	}
}

func TestNoGuessWhereAKingStepTellsTheSquare(t *testing.T) {
	eachPlayer(6, func(p *Player) {
		// Kd7 is refused only if the check comes from f6.
		game := gameOf(t, "", "Gc3 d5 Ge4 g6 Gf6")
		if got := decide(t, p, game); got.Move.From != board.E8 {
			t.Errorf("%+v guesses %v", p.settings, got.Move)
		}
	})
}

func TestAForcedGuessIsEitherSquareAboutAsOften(t *testing.T) {
	const seeds = 20
	guesses := map[rules.Square]int{}
	eachPlayer(seeds, func(p *Player) { guesses[decide(t, p, gameOf(t, "", "Gc3 a6 Ge4 h6 Gf6")).Move.To]++ })
	if min(guesses[board.D6], guesses[board.F6]) < 2*seeds/4 {
		t.Errorf("it guesses %v", guesses)
	}
}

func TestTheKingGetsASquareBeforeAGhostCanForceAGuess(t *testing.T) {
	eachPlayer(8, func(p *Player) {
		game := gameOf(t, "", "Gc3 Gf6 Ga4")
		if got := decide(t, p, game); got.Move.From != board.D7 && got.Move.From != board.E7 && got.Move.From != board.F7 {
			t.Errorf("%+v plays %v", p.settings, got.Move)
		}
	})
}

func TestAKingWithOneStepFearsTwoGhosts(t *testing.T) {
	possible := board.E4.Set().With(board.E5) // From e5 a ghost guards d7.
	for _, c := range []struct {
		script string
		ghosts int
		atRisk bool
	}{{"a3 d5 h3", 2, true}, {"a3 d5 h3", 1, false}, {"a3 d5 h3 e6 b3", 2, false}} {
		sight := sightOf(gameOf(t, "", c.script).View(rules.BlackSeat))
		if risk := smotherRisk(&sight, possible, c.ghosts); risk > 0 != c.atRisk {
			t.Errorf("after %s the risk from %d ghosts is %v", c.script, c.ghosts, risk)
		}
	}
}
