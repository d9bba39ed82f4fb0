package main

import (
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules/board"
)

// A peacefulKey is a first turn that forces a goal in Peaceful Knights. Its themes are
// found by asking what the enemy could do if the knights stood elsewhere.
type peacefulKey struct {
	turn
	after  board.Position
	goal   puzzles.Goal
	turns  int
	prover *solver.Prover
}

func (p *proof) addPeacefulThemes() {
	last := len(p.line) - 1
	if p.goal == puzzles.Draw {
		p.addThemeIf(p.tasks[last].PlayerActs() && !p.line[last].HasMove(), "self-stalemate")
		return
	}
	start := p.view.Position()
	plies := convert.Plies(start, p.line[0])
	if len(plies) < 2 {
		return
	}
	k := peacefulKey{
		turn: turn{step: plies[0], move: plies[1]}, after: start.AfterAll(plies), goal: p.goal, turns: p.task.Turns(),
		prover: solver.NewProver(newBudget(0), solver.Goals[string(p.goal)], &start),
	}
	p.addThemeIf(passedOver(k.move).Has(k.step.From()), "uncover")
	knight := k.step.To()
	p.addThemeIf(k.prevents(func(t turn) bool { return passedOver(t.move).Has(knight) }), "interference")
	p.addThemeIf(k.prevents(func(t turn) bool { return t.move.To() == knight }), "blockade")
	if k.forcesStep() {
		p.addTheme("forced-step")
		p.addThemeIf(!k.after.InCheck(), "zugzwang")
	}
}

func passedOver(m board.Move) board.Bitboard { return board.Between(m.From(), m.To()) }

// prevents reports whether the key would be defeated by some turn that passes a test,
// if the knight that stepped were not there.
func (k peacefulKey) prevents(test func(turn) bool) bool {
	setup := k.after.Setup()
	setup.Board[k.step.To()] = board.NoPiece
	without, err := setup.Position(board.Peaceful)
	if err != nil {
		return false
	}
	for t := range turnsOf(without) {
		if test(t) && k.defeatedBy(t.playedIn(without), t.move) {
			return true
		}
	}
	return false
}

// forcesStep reports whether there would be a defence if the knights could stay
// where they are.
func (k peacefulKey) forcesStep() bool {
	if k.goal == puzzles.Defend || k.goal == puzzles.Material && k.turns == 1 || !k.after.StepDue() {
		return false
	}
	stayed, ok := steppedTo(k.after, k.after.Pieces(k.after.Turn(), board.Knight).First())
	return ok && (stayed.Status() == board.Stalemate ||
		slices.ContainsFunc(legalPlies(&stayed), func(m board.Move) bool { return k.defeatedBy(stayed.After(m), m) }))
}

// defeatedBy reports whether a move that led to a position defeats the key.
// Against a gain that is made at once it must take the piece that made it.
func (k peacefulKey) defeatedBy(position board.Position, move board.Move) bool {
	switch {
	case k.goal == puzzles.Defend:
		return solver.NewProver(newBudget(0), solver.Mate, &k.after).Forces(&position, solver.ThreatTurns-1)
	case k.goal == puzzles.Material && k.turns == 1:
		return move.To() == k.move.To()
	default:
		return !k.prover.Forces(&position, k.turns-1)
	}
}

// steppedTo returns a position as if its knight on square had just stepped there.
func steppedTo(position board.Position, square board.Square) (board.Position, bool) {
	for from := range (board.KnightAttacks(square) &^ position.Occupied()).All() {
		setup := position.Setup()
		setup.Board[from], setup.Board[square] = setup.Board[square], board.NoPiece
		if earlier, err := setup.Position(board.Peaceful); err == nil {
			return earlier.After(earlier.Find(from, square, board.NoRole)), true
		}
	}
	return position, false
}
