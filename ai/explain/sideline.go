package explain

import (
	"cmp"
	"context"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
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

// findDeclined returns the defence that a reader would most miss in the line, and the
// player's turns in the solver's line from there.
func (p *Point) findDeclined(ctx context.Context) []PlayedAction {
	key := p.key()
	reply, _, ok := p.continuation()
	tracker := p.Task.View().Tracker()
	hasGoal := p.Goal == solver.Material || p.Goal == solver.Mate
	if !ok || !hasGoal || key.after().Pending() || tracker != nil && tracker.Count() > 1 {
		return nil
	}
	for _, defence := range p.naturalDefences(reply) {
		if turns := p.answerTo(ctx, defence); turns != nil {
			return turns
		}
	}
	return nil
}

// answerTo returns a defence and the player's turns that punish it, or nil if it is simply taken.
func (p *Point) answerTo(ctx context.Context, defence PlayedAction) []PlayedAction {
	if defence.Game == nil || defence.after().Pending() {
		return nil
	}
	key := p.key()
	task, _ := p.Task.After(key.Action) // Both actions are legal.
	task, _ = task.After(defence.Action)
	budget := solver.NewBudget(ctx, proofBudget)
	turns := []PlayedAction{defence}
	game := defence.after()
	for _, action := range task.Line(budget) {
		played := PlayedAction{Game: game, Action: action}
		if played.by() == key.by() && action.Kind == rules.Play {
			turns = append(turns, played)
		}
		game = played.after()
	}
	onlyTakesBack := len(turns) == 2 && turns[1].Move.To == defence.Move.To && !game.Outcome().Over()
	if len(turns) == 1 || onlyTakesBack || budget.Err() != nil {
		return nil
	}
	return turns
}

// naturalDefences returns answers to the key other than the line's reply: the cheapest capture of
// the key's piece, the move that refutes the try, and a move that blocks a check or takes an
// attacked piece away. Any of them may be the zero value.
func (p *Point) naturalDefences(reply PlayedAction) []PlayedAction {
	key := p.key()
	var capture, refutation, evasion PlayedAction
	for _, action := range reply.view().Actions() {
		candidate := PlayedAction{Game: reply.Game, Action: action}
		if !action.HasMove() || action.Move.To == reply.Move.To || candidate.isRefused() {
			continue
		}
		switch {
		case action.Move.To == key.Move.To && candidate.victim().exists():
			if capture.Game == nil || worth(candidate.mover().Role) < worth(capture.mover().Role) {
				capture = candidate
			}
		case p.Try.Failure != NoTry && action.Move == p.Try.Reply.Move:
			refutation = cmp.Or(refutation, candidate)
		case p.Idea.Kind == DrivesRoyal && reply.view().Threat().Line.Has(action.Move.To) && !candidate.mover().isRoyal():
			evasion = cmp.Or(evasion, candidate)
		case p.Idea.Kind == AttacksVictim && action.Move.From == p.Idea.Pieces[0].Square && reply.Move.From != action.Move.From:
			if !diagramOf(candidate.afterAllowing()).isAttacked(action.Move.To, key.by()) {
				evasion = cmp.Or(evasion, candidate)
			}
		}
	}
	return []PlayedAction{capture, refutation, evasion}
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

// completeIdeas are those that say in full why the key wins material.
var completeIdeas = []IdeaKind{MakesFork, MakesPin, MakesSkewer, Traps, WinsAtOnce}

// findOtherAttacks returns the key's new attacks on pieces that cannot ignore them, and that
// the point does not yet have. Without them a double attack would be told by half.
func (p *Point) findOtherAttacks() (attacks []Threat) {
	reply, _, ok := p.continuation()
	if !ok || slices.Contains(completeIdeas, p.Idea.Kind) {
		return nil
	}
	key := p.key()
	d := diagramOf(reply.Game)
	player, opponent := key.by(), reply.by()
	isTrade := key.victim().exists() && reply.Move.To == key.Move.To // A piece that is traded threatens nothing.
	vacated := key.Move.From.Set()
	if key.HasStep() {
		vacated = vacated.With(key.Step.From)
	}
	vacated &= diagramOf(key.Game).blockers
	for square := range (d.sides[opponent] &^ d.hiddenGhosts() &^ p.namedTargets()).All() {
		victim := d.piece(square, opponent)
		if victim.isRoyal() || worth(victim.Role) < solver.MaterialGain || victim.Role == rules.Knight && d.peaceful {
			continue
		}
		attackers := d.attackersAfterStep(square, player)
		for _, attacker := range attackers {
			moved := attacker.Square == key.Move.To && !isTrade
			uncovered := attacker.Square != key.Move.To && board.Between(attacker.Square, square)&vacated != 0
			threatens := !d.isAttacked(square, opponent) || worth(victim.Role) > worth(attacker.Role) && !attacker.isRoyal() || len(attackers) > 1
			if threatens && (moved || uncovered) {
				attacks = append(attacks, Threat{Attacker: attacker, Victim: victim})
				break
			}
		}
	}
	return attacks
}

// namedTargets returns the squares that the key's idea, threats and themes are about.
func (p *Point) namedTargets() (squares rules.Squares) {
	pieces := slices.Clone(p.Idea.Pieces)
	for _, theme := range p.Themes {
		if p.isKey(theme.At) && theme.Name != ThemeInterference && theme.Name != ThemeBlockade {
			pieces = append(pieces, theme.Pieces...)
		}
	}
	for _, piece := range pieces {
		squares = squares.With(piece.Square)
	}
	for _, threat := range append([]PlayedAction{p.Idea.Threat}, p.Threats...) {
		if threat.HasMove() {
			squares = squares.With(threat.Move.To)
		}
	}
	return squares
}

// A CuttingStep is a turn whose knight step keeps a Guard from taking the piece that moves.
type CuttingStep struct {
	PlayedAction
	Guard PlacedPiece
}

// findLaterStep returns the player's last turn, if that is not the key and its step cuts off a guard.
func (p *Point) findLaterStep() CuttingStep {
	turn := p.last()
	if len(p.Line) < 3 || turn.by() != p.Task.Player() || !turn.HasStep() || !turn.HasMove() {
		return CuttingStep{}
	}
	d := diagramOf(turn.after())
	opponent := turn.by().Other()
	for _, guard := range d.seenThrough(turn.Step.To).attackersAfterStep(turn.Move.To, opponent) {
		if board.Between(guard.Square, turn.Move.To).Has(turn.Step.To) {
			return CuttingStep{PlayedAction: turn, Guard: guard}
		}
	}
	return CuttingStep{}
}

// isCertain reports whether the player of an action knows of a piece. That is so of any
// but an enemy ghost that need not be on its square.
func (a PlayedAction) isCertain(piece PlacedPiece) bool {
	tracker := a.view().Tracker()
	return piece.Role != rules.Ghost || tracker.Uses(piece.Square) == tracker.Count()
}
