package explain

import (
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// A peacefulKey is a first turn that forces a goal in Peaceful Knights. Its themes are
// found by asking what the enemy could do if the knights stood elsewhere.
type peacefulKey struct {
	convert.Turn
	after  board.Position
	goal   solver.Goal
	turns  int
	budget *solver.Budget
	prover *solver.Prover
}

func (f *themeFinder) addPeacefulThemes() {
	if f.Goal == solver.Draw {
		last := f.actions[len(f.actions)-1]
		f.addIf(last.by() == f.Task.Player() && !last.HasMove(), Theme{Name: ThemeStalemate})
		return
	}
	key := f.actions[0]
	start := key.view().Position()
	plies := convert.Plies(start, key.Action)
	if len(plies) < 2 {
		return
	}
	k := peacefulKey{
		Turn: convert.Turn{Step: plies[0], Move: plies[1]}, after: start.AfterAll(plies), goal: f.Goal, turns: f.Task.Turns(),
		budget: f.budget, prover: solver.NewProver(f.budget, f.Goal, &start),
	}
	f.addIf(passedOver(key.Move).Has(key.Step.From), Theme{Name: ThemeUncover, At: key})
	knight := key.Step.To
	addPrevented := func(name ThemeName, needsSquare func(board.Move) bool) {
		if ply, ok := k.prevents(needsSquare); ok {
			defender := PlacedPiece{Role: rules.Peaceful.Role(k.after.At(ply.From()).Role()), Square: ply.From()}
			f.add(Theme{Name: name, At: key, Pieces: []PlacedPiece{defender}, Square: ply.To()})
		}
	}
	addPrevented(ThemeInterference, func(m board.Move) bool { return board.Between(m.From(), m.To()).Has(knight) })
	addPrevented(ThemeBlockade, func(m board.Move) bool { return m.To() == knight })
	if k.forcesStep() {
		f.add(Theme{Name: ThemeForcedStep, At: key})
		f.addIf(!k.after.InCheck(), Theme{Name: ThemeZugzwang, At: key})
	}
}

// prevents returns a step or a move that passes a test, and whose turn would defeat the
// key if the knight that stepped were not there.
func (k peacefulKey) prevents(test func(board.Move) bool) (board.Move, bool) {
	setup := k.after.Setup()
	setup.Board[k.Step.To()] = board.NoPiece
	without, err := setup.Position(board.Peaceful)
	if err != nil {
		return board.NoMove, false
	}
	for t := range convert.Turns(without) {
		ply := t.Move
		if t.Step != board.NoMove && test(t.Step) {
			ply = t.Step
		}
		if test(ply) && k.defeatedBy(t.PlayedIn(without), t.Move) {
			return ply, true
		}
	}
	return board.NoMove, false
}

// forcesStep reports whether there would be a defence if the knights could stay
// where they are.
func (k peacefulKey) forcesStep() bool {
	if k.goal == solver.Defend || k.goal == solver.Material && k.turns == 1 || !k.after.StepDue() {
		return false
	}
	stayed, ok := steppedTo(k.after, k.after.Pieces(k.after.Turn(), board.Knight).First())
	return ok && (stayed.Status() == board.Stalemate ||
		slices.ContainsFunc(convert.LegalPlies(&stayed), func(m board.Move) bool { return k.defeatedBy(stayed.After(m), m) }))
}

// defeatedBy reports whether a move that led to a position defeats the key.
// Against a gain that is made at once it must take the piece that made it.
func (k peacefulKey) defeatedBy(position board.Position, move board.Move) bool {
	switch {
	case k.goal == solver.Defend:
		return solver.NewProver(k.budget, solver.Mate, &k.after).Forces(&position, solver.ThreatTurns-1)
	case k.goal == solver.Material && k.turns == 1:
		return move.To() == k.Move.To()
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
