package explain

import (
	"context"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
)

// This file has the ideas that are found by letting one side pass its turn.

// afterPassing returns a new game in the same position with the other side to move,
// if the rules allow one.
func afterPassing(game *rules.Game) (*rules.Game, bool) {
	truth := game.Truth()
	// A set-up can hold neither a revealed ghost nor two ghosts on one square.
	revealed := truth.Revealed[rules.White] | truth.Revealed[rules.Black]
	shared := truth.Ghosts[rules.White] & truth.Ghosts[rules.Black]
	if revealed != 0 || shared != 0 || game.Outcome().Over() {
		return nil, false
	}
	setup := truth.Setup
	setup.Turn = setup.Turn.Other()
	setup.EnPassant = rules.NoSquare
	for side, ghosts := range truth.Ghosts {
		for square := range ghosts.All() {
			setup.Board[square] = rules.Piece{Color: rules.Color(side), Role: rules.Ghost}
		}
	}
	passed, err := rules.NewGame(setup)
	return passed, err == nil && !passed.Outcome().Over()
}

// mateThreat returns how the side that is not to move would begin a mate within some turns.
func mateThreat(ctx context.Context, game *rules.Game, turns int) (PlayedAction, bool) {
	passed, ok := afterPassing(game)
	if !ok {
		return PlayedAction{}, false
	}
	budget := solver.NewBudget(ctx, proofBudget)
	action, ok := solver.NewTask(passed, solver.Mate, turns).Best(budget)
	return PlayedAction{Game: passed, Action: action}, ok && action.HasMove() && budget.Err() == nil
}

// mateThreatIdea is the idea of a key that threatens mate within some turns.
func (p *Point) mateThreatIdea(ctx context.Context, turns int) Idea {
	if p.Task.Turns() == 1 || p.Goal == solver.Draw || p.isUndone(0) {
		return Idea{}
	}
	if threat, ok := mateThreat(ctx, p.key().afterAllowing(), turns); ok {
		return Idea{Kind: ThreatensMate, Threat: threat}
	}
	return Idea{}
}

// parryIdea is the idea of a key that stops the opponent's threat of mate.
func (p *Point) parryIdea(ctx context.Context) Idea {
	if p.Goal != solver.Defend {
		return Idea{}
	}
	if threat, ok := mateThreat(ctx, p.key().Game, solver.ThreatTurns); ok {
		return Idea{Kind: Parries, Threat: threat}
	}
	return Idea{}
}

// materialThreatIdea is the idea of a key that captures nothing, but threatens to
// win material. It names the capture or promotion that would win most.
func (p *Point) materialThreatIdea(ctx context.Context) Idea {
	_, _, continues := p.continuation()
	if !continues || p.Goal != solver.Material || p.key().victim().exists() {
		return Idea{}
	}
	passed, ok := afterPassing(p.key().afterAllowing())
	if !ok {
		return Idea{}
	}
	start, _ := convert.TruePosition(passed) // No two ghosts share a square.
	tooLittle := solver.Balance(&start, passed.ToAct()) + solver.MaterialGain - 1
	threat, found := mostProfitable(ctx, passed, tooLittle, func(a PlayedAction) bool {
		gains := a.HasMove() && (a.view().At(a.Move.To).Role != rules.NoRole || a.Move.Promotion == rules.Queen)
		return gains && a.Reveals == 0 && !a.isRefused() && !a.after().Pending()
	})
	if !found {
		return Idea{}
	}
	return Idea{Kind: ThreatensMaterial, Threat: threat}
}

// zugzwangIdea is the idea of a key that mates only because the opponent must move.
func (p *Point) zugzwangIdea(ctx context.Context) Idea {
	key := p.key()
	if p.Goal != solver.Mate || key.Game.Variant().Hidden() {
		return Idea{}
	}
	if reply, _, ok := p.continuation(); ok && reply.Move.To == key.Move.To {
		return Idea{} // It is more instructive to say that the key offers a piece.
	}
	passed, ok := afterPassing(key.afterAllowing())
	if !ok {
		return Idea{}
	}
	budget := solver.NewBudget(ctx, proofBudget)
	matesAnyway := solver.NewTask(passed, solver.Mate, p.Task.Turns()-1).Forced(budget)
	if matesAnyway || budget.Err() != nil {
		return Idea{}
	}
	return Idea{Kind: Zugzwang}
}
