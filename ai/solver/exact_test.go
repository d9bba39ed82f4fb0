package solver

import (
	"flag"
	"math/rand/v2"
	"testing"

	"errant/rules"
	"errant/rules/board"
)

var effort = flag.Int("effort", 1, "how many times the usual number of positions to compare with the references")

// naiveForces is the prover's search with no pruning, order or memory.
func naiveForces(s *Prover, p *board.Position, turns int) bool {
	attacking := p.Turn() == s.player
	switch status := p.Status(); {
	case status != board.Playing || drawnUnlessMate(p):
		return status == board.Checkmate && !attacking
	case attacking && turns == 0:
		return false
	case !attacking && s.goal == Material && !p.Stepped() && s.gainIsSecure(p):
		return true
	}
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	for _, m := range list.Moves() {
		left := turns
		if attacking && !m.IsStep() {
			left--
		}
		if naiveForces(s, new(p.After(m)), left) == attacking {
			return attacking
		}
	}
	return !attacking
}

func TestPruningChangesNoAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(8, 8))
	for _, c := range []struct {
		variant      rules.Variant
		pieces       string
		goal         Goal
		turns, tries int
	}{
		{rules.Peaceful, "KQRRBBNNPPkrbnnpp", Mate, 1, 600},
		{rules.Peaceful, "KQRNkrnp", Mate, 2, 25},
		{rules.Peaceful, "KRBNPkrbnp", Material, 1, 100},
		{rules.Knightmate, "KQRMPkrpp", Mate, 3, 15},
		{rules.Knightmate, "KRBMPkrbmp", Material, 2, 60},
	} {
		proofs := 0
		for range c.tries * *effort {
			p := randomSetup(t, random, c.variant, c.pieces).View(rules.Public).Position()
			want := naiveForces(NewProver(unlimited(), c.goal, &p), &p, c.turns)
			if got := NewProver(unlimited(), c.goal, &p).Forces(&p, c.turns); got != want {
				t.Fatalf("%s %s: goal %d in %d is %v, want %v", c.variant, p.FEN(), c.goal, c.turns, got, want)
			}
			if want {
				proofs++
			}
		}
		if proofs == 0 || proofs == c.tries**effort {
			t.Errorf("%s %s: %d proofs test too little", c.variant, c.pieces, proofs)
		}
	}
}

// Random actions come first, so that there are several placements, and
// sometimes a refusal, a ghost check or a pending move.
func TestGhostriderAgreesWithTheReferee(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 9))
	for _, c := range []struct {
		pieces       string
		goal         Goal
		turns, tries int
	}{
		{"KQRRGGkrgp", Mate, 1, 60}, {"KQRGPPPkgg", Ghost, 1, 50}, {"KPGkqggg", Survive, 1, 30},
		{"KQRRGkg", Mate, 2, 4}, {"KRPkgp", Ghost, 2, 10},
	} {
		proofs := 0
		for range c.tries * *effort {
			game := playRandomActions(random, randomSetup(t, random, rules.Ghostrider, c.pieces))
			task, plain := NewTask(game, c.goal, c.turns), newReference()
			worlds, actions := plain.worlds(task), task.actions()
			want := plain.forced(worlds)
			if got := task.Forced(unlimited()); got != want {
				t.Fatalf("%s then %v: goal %d in %d is %v", game.Start().FEN(), entries(game), c.goal, c.turns, got)
			}
			action := actions[random.IntN(len(actions))]
			if want {
				proofs++
				action, _ = task.Best(unlimited())
			}
			if _, fails := plain.counterexample(worlds, action); fails == task.Works(unlimited(), action) {
				t.Fatalf("%s then %v: %v fails is %v", game.Start().FEN(), entries(game), action, fails)
			}
		}
		if proofs == 0 {
			t.Errorf("%s: no proof, which tests too little", c.pieces)
		}
	}
}

// playRandomActions takes random actions until White must act again, in a running game.
func playRandomActions(random *rand.Rand, game *rules.Game) *rules.Game {
	for next := game.Prefix(0); !next.Outcome().Over(); {
		if next.Len() >= 2 && next.ToAct() == rules.White {
			return next
		}
		actions := next.View(rules.SeatOf(next.ToAct())).Actions()
		action := actions[random.IntN(len(actions))]
		bare := action
		bare.Reveals = 0
		if next.Apply(bare) != nil {
			_ = next.Apply(action) // It is one of the view's own.
		}
	}
	return game
}

func entries(game *rules.Game) (texts []string) {
	for i := range game.Len() {
		texts = append(texts, game.Entry(i).Text)
	}
	return texts
}
