package main

import (
	"errant/internal/game/board"
	"errant/internal/proof/solver"
	"errant/puzzles"
)

// royalForks looks for a move that leaves two loose pieces a leap from one square.
// A royal knight is hardly ever near enough by chance, so the enemy's is put there,
// if that is a safe place in its own half.
func (f *finder) royalForks() {
	us, them := f.now.Turn(), f.now.Turn().Other()
	half := board.RelativeRank(them, 0) | board.RelativeRank(them, 1) | board.RelativeRank(them, 2) | board.RelativeRank(them, 3)
	for t := range turnsOf(f.now) {
		after := t.from(f.now)
		guarded := after.Attacked(us)
		loose := after.Side(us) &^ after.ByRole(board.Pawn) &^ after.ByRole(board.King) &^ guarded
		if !loose.Has(t.move.To()) || !board.Several(loose) || hangs(&after) {
			continue
		}
		for post := range (board.KnightAttacks(t.move.To()) &^ guarded &^ after.Side(them)).All() {
			homes := board.KnightAttacks(post) & half &^ guarded &^ after.Occupied().Without(after.Royal(them))
			if board.Several(board.KnightAttacks(post)&loose) && homes != 0 && f.royalFork(t, homes.First(), post) {
				return
			}
		}
	}
}

// royalFork examines the fork from a post, after a turn and with the royal knight
// on a given home. It reports whether there was one to examine.
func (f *finder) royalFork(t turn, home, post board.Square) bool {
	a, them, setup := aim{puzzles.Material, 2}, f.now.Turn().Other(), f.now.Setup()
	setup.Board[f.now.Royal(them)], setup.Board[home] = setup.Board[home], setup.Board[f.now.Royal(them)]
	setup.Castling &^= board.RelativeRank(them, 0)
	before, err := setup.Position(board.Knightmate)
	if err != nil || !f.rested(a) || before.Find(t.move.From(), t.move.To(), t.move.Promotion()) != t.move {
		return false
	}
	defer func(actual board.Position) { f.now = actual }(f.now)
	f.now = before
	after := t.from(before)
	leap := after.Find(home, post, board.NoRole)
	if leap == board.NoMove || hangs(&after) || !solver.NewProver(newBudget(glanceBudget), solver.Material, &after).Forces(new(after.After(leap)), 1) {
		return false
	}
	if f.promising(&after, look{a, solver.Full}) {
		f.examine(t, a)
	}
	return true
}
