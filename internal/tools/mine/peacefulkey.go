package main

import (
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules/board"
)

// key is a first turn that forces a goal in Peaceful Knights. Its themes are
// tested by argument: what could the enemy do if the knights stood otherwise?
type key struct {
	turn
	after  board.Position
	goal   puzzles.Goal
	turns  int
	prover *solver.Prover
}

func (p *proof) addPeacefulThemes() {
	last := len(p.line) - 1
	if p.goal == puzzles.Draw {
		p.addThemeIf(p.steps[last].PlayerActs() && !p.line[last].HasMove(), "self-stalemate")
		return
	}
	start := p.view.Position()
	plies := convert.Plies(start, p.line[0])
	if len(plies) < 2 {
		return
	}
	k := key{turn{plies[0], plies[1]}, start.AfterAll(plies), p.goal, p.task.Turns(), solver.NewProver(newBudget(0), solver.Goals[string(p.goal)], &start)}
	p.addThemeIf(path(k.move).Has(k.step.From()), "uncover")
	knight := k.step.To()
	p.addThemeIf(k.prevents(func(t turn) bool { return path(t.move).Has(knight) }), "interference")
	p.addThemeIf(k.prevents(func(t turn) bool { return t.move.To() == knight }), "blockade")
	if k.forcesStep() {
		p.addTheme("forced-step")
		p.addThemeIf(!k.after.InCheck(), "zugzwang")
	}
}

func path(m board.Move) board.Bitboard { return board.Between(m.From(), m.To()) }

// prevents reports whether the key would be defeated by a turn of some sort,
// were the knight that stepped not there.
func (k key) prevents(sort func(turn) bool) bool {
	setup := k.after.Setup()
	setup.Board[k.step.To()] = board.NoPiece
	without, err := setup.Position(board.Peaceful)
	if err != nil {
		return false
	}
	for t := range turnsOf(without) {
		if sort(t) && k.defeatedBy(t.from(without), t.move) {
			return true
		}
	}
	return false
}

// forcesStep reports whether there would be a defence if the knights could stay
// where they are.
func (k key) forcesStep() bool {
	if k.goal == puzzles.Defend || k.goal == puzzles.Material && k.turns == 1 || !k.after.StepDue() {
		return false
	}
	stayed, ok := steppedTo(k.after, k.after.Pieces(k.after.Turn(), board.Knight).First())
	return ok && (stayed.Status() == board.Stalemate ||
		slices.ContainsFunc(legal(&stayed), func(m board.Move) bool { return k.defeatedBy(stayed.After(m), m) }))
}

// defeatedBy reports whether a move that led to a position defeats the key.
// Against a gain that is made at once it must take the piece that made it.
func (k key) defeatedBy(position board.Position, move board.Move) bool {
	switch {
	case k.goal == puzzles.Defend:
		return solver.NewProver(newBudget(0), solver.Mate, &k.after).Forces(&position, solver.ThreatTurns-1)
	case k.goal == puzzles.Material && k.turns == 1:
		return move.To() == k.move.To()
	default:
		return !k.prover.Forces(&position, k.turns-1)
	}
}

// steppedTo returns a position as if its knight on post had just stepped there.
func steppedTo(position board.Position, post board.Square) (board.Position, bool) {
	for from := range (board.KnightAttacks(post) &^ position.Occupied()).All() {
		setup := position.Setup()
		setup.Board[from], setup.Board[post] = setup.Board[post], board.NoPiece
		if earlier, err := setup.Position(board.Peaceful); err == nil {
			return earlier.After(earlier.Find(from, post, board.NoRole)), true
		}
	}
	return position, false
}
