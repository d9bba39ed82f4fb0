package explain

import (
	"context"
	"slices"

	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

const (
	// proofBudget limits the solver's work on one claim, to about a tenth of a second.
	proofBudget = 1_500_000
	// ShortMate is the longest mate that a player is expected to see.
	ShortMate = 3
	// longMate is the longest missed mate that is named in place of the material that it wins on the way.
	longMate = 5
	// maxDrawTurns is the longest line that shows a draw. One further off is only one of many level lines.
	maxDrawTurns = 12
)

// A Mistake is a turn to explain.
type Mistake struct {
	// Before is the player's view. Nothing else is known of the game.
	Before *rules.View
	// Placement is where the lines assume the enemy's ghosts to be, in Ghostrider.
	Placement rules.Squares
	// Weights gives the probability of each placement, in Ghostrider.
	Weights map[rules.Squares]float64
	// Played begins with the turn, and Better with one that was better.
	Played, Better Line
	// MinMaterial is the least material, in pawns, that would account for the
	// difference between the two lines.
	MinMaterial int
	// WrongHalf is the half of a Peaceful Knights turn in which to look for the cause.
	WrongHalf Half
	// AcceptsUnproved lets a gain of material rest on the search alone, if nothing can be proved.
	AcceptsUnproved bool
	// AcceptsChecks lets a series of checks be the reason then, if no gain can be shown.
	AcceptsChecks bool
	// Search returns the best play in a position.
	Search func(board.Position) Line
}

// A Line is the best play that a search found, and the result that it expects.
type Line struct {
	Turns []rules.Action
	Score search.Score // for the player who made the mistake
	Drawn bool
}

// A branch is one of a mistake's two lines, replayed.
type branch struct {
	replay
	expected Line
	winner   rules.Color // the side that gains by it
	missed   bool        // it is the better line
	first    int         // the index of the winner's first turn
}

// forWinner turns a score for the player into one for the branch's winner.
func (b branch) forWinner(score search.Score) search.Score {
	if b.missed {
		return score
	}
	return -score
}

// An explainer looks for the claim about one mistake.
type explainer struct {
	Mistake
	ctx            context.Context
	start          *rules.Game
	played, better branch
	// base is the turn from which gains are counted. It is 1 if both lines begin by taking
	// the same piece, which is then no part of their difference, and otherwise 0.
	base int
	// skipsProof is true while an unproved gain is looked for.
	skipsProof bool
}

// FindClaim returns the simplest claim that a mistake's lines confirm. If there is
// none, the claim is [Positional].
func FindClaim(ctx context.Context, m Mistake) Claim {
	player := m.Before.Turn()
	m.Search = cached(m.Search)
	var claim Claim
	if start, err := StartGame(m.Before, m.Placement); err == nil {
		e := explainer{
			Mistake: m, ctx: ctx, start: start,
			played: branch{replay: replayLine(start, m.Played.Turns), expected: m.Played, winner: player.Other(), first: 1},
			better: branch{replay: replayLine(start, m.Better.Turns), expected: m.Better, winner: player, missed: true},
		}
		if e.played.keepsFirstCapture() && e.better.keepsFirstCapture() && e.played.capturedAt(0) == e.better.capturedAt(0) {
			e.base = 1
		}
		if found, ok := e.concreteClaim(); ok {
			claim = found
			claim.Cause = e.findCause(claim)
			claim.Ghosts = e.ghostEvidence(claim)
		}
	}
	claim.Player = player
	claim.Variant = m.Before.Variant()
	claim.TwoPartTurns = m.Before.Peaceful()
	return claim
}

// cached returns a function like find, which searches each position once.
func cached(find func(board.Position) Line) func(board.Position) Line {
	lines := map[board.Hash]Line{}
	return func(p board.Position) Line {
		line, ok := lines[p.RepetitionHash()]
		if !ok {
			line = find(p)
			lines[p.RepetitionHash()] = line
		}
		return line
	}
}

// concreteClaim tries the kinds of claim in the order of their importance to a player.
func (e *explainer) concreteClaim() (Claim, bool) {
	if e.better.blockable {
		e.better.replay = replayLine(e.start, nil) // The enemy would block its first turn.
		e.base = 0
	}
	for _, find := range []func() (Claim, bool){
		e.gameOverClaim,
		func() (Claim, bool) { return e.mateClaim(e.played, -e.Played.Score.MateIn()) },
		func() (Claim, bool) { return e.mateClaim(e.better, min(e.Better.Score.MateIn(), ShortMate)) },
		func() (Claim, bool) { return e.drawClaim(e.played) },
		e.materialClaim,
		func() (Claim, bool) { return e.mateClaim(e.better, e.Better.Score.MateIn()) },
		func() (Claim, bool) { return e.drawClaim(e.better) },
		e.unprovedClaim,
	} {
		if claim, ok := find(); ok {
			return claim, true
		}
	}
	return Claim{}, false
}

// gameOverClaim is the claim that the turn itself loses or draws the game.
func (e *explainer) gameOverClaim() (Claim, bool) {
	outcome := e.played.outcome
	if len(e.played.turns) != 1 || !outcome.Over() || outcome.Result == rules.WinFor(e.Before.Turn()) {
		return Claim{}, false
	}
	claim := Claim{Kind: Loss, Line: e.played.turns, Ending: outcome.Reason}
	if outcome.Result == rules.Draw {
		claim.Kind = Draw
	}
	return claim, true
}

// mateClaim is the claim that a branch's winner mates within maxTurns.
func (e *explainer) mateClaim(b branch, maxTurns int) (Claim, bool) {
	matesAnyway := b.missed && e.Played.Score.MateIn() > 0 || !b.missed && e.Better.Score.MateIn() < 0
	if maxTurns <= 0 || len(b.turns) == 0 || matesAnyway {
		return Claim{}, false
	}
	loser := b.winner.Other()
	budget := solver.NewBudget(e.ctx, proofBudget)
	task, proved := b.mateTask(e.start, maxTurns).Shortest(budget)
	claim := Claim{Kind: Mate, Missed: b.missed, Line: b.turns, Ending: rules.Checkmate, Turns: task.Turns()}

	// The search's line is more natural than the solver's, so it is shown if it is as short.
	winnersTurns := (len(b.turns) - b.first + 1) / 2
	if proved && b.endsInMateOf(loser) && winnersTurns == claim.Turns {
		return claim, true
	}
	if proved && b.missed { // The line must begin with the better turn, although others may mate too.
		proved = task.Works(budget, b.turns[0])
		task, _ = task.After(b.turns[0]) // It was legal in the replay.
	}
	if proved {
		claim.Line = slices.Concat(b.turns[:1], task.Line(budget))
		if budget.Err() == nil && replayLine(e.start, claim.Line).endsInMateOf(loser) {
			return claim, true
		}
	}
	expectedTurns := max(b.expected.Score.MateIn(), -b.expected.Score.MateIn())
	return b.matingAttack(), b.endsInMateOf(loser) && expectedTurns <= maxTurns
}

// unprovedClaim is the claim for a line that is too long or too quiet for the solver, if
// the mistake accepts one. A gain of material is then worded as what happens in that line.
func (e *explainer) unprovedClaim() (Claim, bool) {
	const decisive = 500
	if !e.AcceptsUnproved {
		return Claim{}, false
	}
	// The searches along a line can find a mate that the first one only saw as a decisive lead.
	for _, b := range []branch{e.played, e.better} {
		if b.endsInMateOf(b.winner.Other()) && b.forWinner(b.expected.Score) >= decisive {
			return b.matingAttack(), true
		}
	}
	e.skipsProof = true
	if claim, ok := e.materialClaim(); ok || !e.AcceptsChecks {
		return claim, ok
	}
	if claim, ok := e.checksClaim(e.played, e.better); ok {
		return claim, true
	}
	return e.checksClaim(e.better, e.played)
}

func (b branch) matingAttack() Claim {
	return Claim{Kind: MatingAttack, Missed: b.missed, Line: b.turns, Ending: rules.Checkmate}
}

// mateTask asks the solver for a mate by the winner, from the winner's first turn.
func (b branch) mateTask(start *rules.Game, turns int) solver.Task {
	game := copyGame(start)
	if !b.missed {
		PlayTurn(game, b.turns[0])
	}
	return solver.NewTask(game, solver.Mate, turns)
}

// drawClaim is the claim that a line which the search scores as a draw does draw or repeat.
func (e *explainer) drawClaim(b branch) (Claim, bool) {
	if !b.expected.Drawn {
		return Claim{}, false
	}
	if turns := b.turnsToRepetition(e.Before.Positions()); turns > 0 {
		return Claim{Kind: Repetition, Missed: b.missed, Line: b.turns[:turns]}, turns <= maxDrawTurns && b.forcesRepetition(turns)
	}
	if b.outcome.Result != rules.Draw || len(b.turns) > maxDrawTurns {
		return Claim{}, false
	}
	claim := Claim{Kind: Draw, Missed: b.missed, Line: b.turns, Ending: b.outcome.Reason}
	return claim, b.isForcing()
}

// isForcing reports whether each of the winner's turns but the line's last two checks or captures.
func (b branch) isForcing() bool {
	for i := b.first; i < len(b.turns)-2; i += 2 {
		if !b.positions[i+1].InCheck() && b.capturedAt(i) == 0 {
			return false
		}
	}
	return true
}

// forcesRepetition reports whether the winner repeats at once, or has a perpetual check.
// In any other line the loser could do something else.
func (b branch) forcesRepetition(turns int) bool {
	return turns <= b.first+1 || isPerpetualCheck(b.positions[b.first+1])
}
