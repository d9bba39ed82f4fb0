package explain

import (
	"context"
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

const (
	// proofBudget bounds the solver's work on one claim, to about a tenth of a second.
	proofBudget = 1_500_000
	// ShortMate is the longest mate that anyone should be expected to see.
	ShortMate = 3
)

// A Case is a turn to explain.
type Case struct {
	// Before is the player's view. Nothing else is known of the game.
	Before *rules.View
	// Placement is where the lines suppose the enemy's ghosts to be, in Ghostrider.
	Placement rules.Squares
	// Played begins with the turn, and Better with one that was better.
	Played, Better Line
	// Least is the least material, in pawns, that would account for the difference.
	Least int
}

// A Line is the best play that was found, and what it is thought to come to.
type Line struct {
	Turns []rules.Action
	// Mate counts the turns in which the player mates or, below zero, is mated.
	Mate  int
	Drawn bool
}

// A side is one of a case's two lines, played out, and who gains by it.
type side struct {
	trace
	Line
	winner rules.Color
	missed bool
	first  int // the winner's first turn
}

// explainer is the work on one case.
type explainer struct {
	Case
	ctx            context.Context
	start          *rules.Game
	played, better side
}

// Turn returns the plainest claim that a case bears out. If there is none, the
// claim is [Positional], and its aspect is left to the caller.
func Turn(ctx context.Context, c Case) Claim {
	player := c.Before.Turn()
	claim := Claim{Line: c.Played.Turns}
	if start, err := Begin(c.Before, c.Placement); err == nil {
		e := explainer{c, ctx, start,
			side{follow(start, c.Played.Turns), c.Played, player.Other(), false, 1},
			side{follow(start, c.Better.Turns), c.Better, player, true, 0}}
		if found, ok := e.concrete(); ok {
			claim = found
		}
		claim.Ghosts = e.weighGhosts(claim)
	}
	claim.Player, claim.Variant, claim.TwoPart = player, c.Before.Variant(), c.Before.Peaceful()
	return claim
}

// concrete tries the claims in the order in which a player would want to hear them.
func (e *explainer) concrete() (Claim, bool) {
	if e.better.blockable {
		e.better.trace = follow(e.start, nil) // The enemy would not let it stand.
	}
	for _, try := range []func() (Claim, bool){
		e.ending,
		func() (Claim, bool) { return e.mate(e.played, -e.Played.Mate) },
		func() (Claim, bool) { return e.mate(e.better, min(e.Better.Mate, ShortMate)) },
		func() (Claim, bool) { return e.draw(e.played) },
		e.material,
		func() (Claim, bool) { return e.mate(e.better, e.Better.Mate) },
		func() (Claim, bool) { return e.draw(e.better) },
	} {
		if claim, ok := try(); ok {
			return claim, true
		}
	}
	return Claim{}, false
}

// ending is the claim for a turn that itself loses or draws the game.
func (e *explainer) ending() (Claim, bool) {
	played := e.played.trace
	claim := Claim{Kind: Loss, Line: played.turns, Ending: played.outcome.Reason}
	if played.outcome.Result == rules.Draw {
		claim.Kind = Draw
	}
	return claim, len(played.turns) == 1 && played.outcome.Over() && played.outcome.Result != rules.WinFor(e.better.winner)
}

// mate is the claim that a side mates within so many turns.
func (e *explainer) mate(s side, turns int) (Claim, bool) {
	if turns <= 0 || len(s.turns) == 0 || s.missed && e.Played.Mate > 0 {
		return Claim{}, false
	}
	claim := Claim{Kind: Mate, Missed: s.missed, Line: s.turns, Ending: rules.Checkmate}
	budget := solver.NewBudget(e.ctx, proofBudget)
	task, proved := s.mateTask(e.start, turns).Shortest(budget)
	mates := s.mated(s.winner.Other())
	// The search's line is the more natural, if it is just as long as the proof.
	if claim.Turns = task.Turns(); proved && mates && (len(s.turns)-s.first+1)/2 == claim.Turns {
		return claim, true
	}
	if proved && s.missed { // The line must begin with the better turn, although others may mate too.
		proved = task.Works(budget, s.turns[0])
		task, _ = task.After(s.turns[0]) // It has been played once already.
	}
	if proved {
		claim.Line = slices.Concat(s.turns[:1], task.Line(budget))
		if budget.Err() == nil && follow(e.start, claim.Line).mated(s.winner.Other()) {
			return claim, true
		}
	}
	claim.Kind, claim.Line, claim.Turns = MatingAttack, s.turns, 0
	return claim, mates && turns >= max(s.Mate, -s.Mate)
}

func (s side) mateTask(start *rules.Game, turns int) solver.Task {
	game := start.Prefix(start.Len())
	if !s.missed {
		Play(game, s.turns[0])
	}
	return solver.NewTask(game, solver.Mate, turns)
}

// draw is the claim that a line which the search holds to be drawn does draw or repeat.
func (e *explainer) draw(s side) (Claim, bool) {
	var history []board.Position
	if !e.Before.Variant().Hidden() {
		history = e.Before.Positions()
	}
	switch turns := s.repeats(history); {
	case !s.Drawn:
		return Claim{}, false
	case turns > 0:
		return Claim{Kind: Repetition, Missed: s.missed, Line: s.turns[:turns]}, true
	default:
		return Claim{Kind: Draw, Missed: s.missed, Line: s.turns, Ending: s.outcome.Reason}, s.outcome.Result == rules.Draw
	}
}
