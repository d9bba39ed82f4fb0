package explain

import (
	"context"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
)

// This file finds what a solution's line leaves out: why the opponent plays as it does.

// A TakeBack is a capture that the opponent seems to have at the end of a line, and
// the Answer that punishes it.
type TakeBack struct {
	PlayedAction
	Answer PlayedAction
}

// findTakeBacks returns the captures of the piece that made the line's last capture,
// unless all that happens is that the player takes back. It returns none if one is unexplained.
func (p *Point) findTakeBacks(ctx context.Context) (recaptures []TakeBack) {
	const most = 2
	last := p.last()
	game := last.afterAllowing()
	tracker := p.Task.View().Tracker()
	if last.by() != p.Task.Player() || !last.victim().exists() || game.Outcome().Over() || tracker != nil && tracker.Count() > 1 {
		return nil
	}
	for _, action := range game.View(rules.SeatOf(game.ToAct())).Choices() {
		recapture := PlayedAction{Game: game, Action: action}
		if !action.HasMove() || action.Move.To != last.Move.To || recapture.isRefused() || recapture.after().Pending() {
			continue
		}
		answer, ok := punishment(ctx, recapture.after())
		if !ok || len(recaptures) == most {
			return nil
		}
		if answer.Move.To != last.Move.To {
			recaptures = append(recaptures, TakeBack{PlayedAction: recapture, Answer: answer})
		}
	}
	return recaptures
}

// punishment returns a mate in one, or else the best capture if any gains material.
func punishment(ctx context.Context, game *rules.Game) (PlayedAction, bool) {
	budget := solver.NewBudget(ctx, proofBudget)
	if action, ok := solver.NewTask(game, solver.Mate, 1).Best(budget); ok && action.HasMove() && budget.Err() == nil {
		return PlayedAction{Game: game, Action: action}, true
	}
	return bestCapture(ctx, game, ^rules.Squares(0))
}

// ideasOfThreats are those whose key works by threats that the opponent is free to answer.
var ideasOfThreats = []IdeaKind{AttacksVictim, ThreatensMaterial, Takes}

// findThreats returns the captures by which the key threatens to win material, the
// best first and each of another piece. They are actions in a game in which the opponent has passed.
func (p *Point) findThreats(ctx context.Context) (threats []PlayedAction) {
	const most = 2
	passed, ok := afterPassing(p.key().afterAllowing())
	if !ok || !slices.Contains(ideasOfThreats, p.Idea.Kind) && p.Idea.Kind != PreparesBlock {
		return nil
	}
	start, _ := convert.TruePosition(passed) // No two ghosts share a square.
	tooLittle := solver.Balance(&start, passed.ToAct()) + solver.MaterialGain - 1
	for len(threats) < most {
		threat, found := mostProfitable(ctx, passed, tooLittle, func(a PlayedAction) bool {
			isNew := !slices.ContainsFunc(threats, func(t PlayedAction) bool { return t.Move.To == a.Move.To })
			takesVisible := a.HasMove() && a.view().At(a.Move.To).Role != rules.NoRole
			return isNew && takesVisible && a.Reveals == 0 && !a.isRefused()
		})
		if !found {
			break
		}
		threats = append(threats, threat)
	}
	return threats
}

// isCertain reports whether the player of an action knows of a piece. That is so of any
// but an enemy ghost that need not be on its square.
func (a PlayedAction) isCertain(piece PlacedPiece) bool {
	tracker := a.view().Tracker()
	return piece.Role != rules.Ghost || tracker.Uses(piece.Square) == tracker.Count()
}
