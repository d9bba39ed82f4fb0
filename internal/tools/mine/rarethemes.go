package main

import (
	"slices"

	"errant/ai/explain"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// searchRareThemes searches the position for the themes that hardly ever arise from
// the random options of a turn.
func (f *finder) searchRareThemes(options []turn) {
	switch {
	case f.variant == rules.Ghostrider:
		f.searchProbes()
	case f.variant == rules.Knightmate:
		f.searchRoyalForks()
		f.searchDefences()
	case f.position.Rules() == board.Peaceful:
		f.searchPins(options)
		f.searchDefences()
	}
}

var defendInOne = objective{goal: puzzles.Defend, turns: 1}

// searchDefences tries every turn that threatens mate, for one that has few answers.
func (f *finder) searchDefences() {
	threatTurns := solver.ThreatTurns
	if f.position.Rules() == board.Peaceful {
		threatTurns = 1 // There are ten times as many turns to try.
	}
	for t := range turnsOf(f.position) {
		if !f.wants(defendInOne) {
			return
		}
		if after := t.playedIn(f.position); threatensMate(after, threatTurns) && !canWinPieceAtOnce(&after) && hasFewDefences(&after) {
			f.keepIfGood(t, defendInOne)
		}
	}
}

// hasFewDefences is a quick check that some turns, but only a few, stop a mate by checks.
func hasFewDefences(position *board.Position) bool {
	defences := newAnswerCount(defendInOne, len(legalPlies(position)), position.Rules() == board.Peaceful)
	for t := range turnsOf(*position) {
		if quicklyForces(new(t.playedIn(*position)), solver.Mate, solver.ThreatTurns, solver.Forcing) {
			continue
		}
		defences.add(t.action(*position))
		if defences.tooMany() {
			return false
		}
	}
	return len(defences.moves) > 0
}

// searchPins searches for an option after which a lesser piece can attack a pinned one, and win it.
func (f *finder) searchPins(options []turn) {
	for _, t := range options {
		after := t.playedIn(f.position)
		if !f.isCooledDown(materialIn(2)) || t.step == board.NoMove || after.InCheck() || canWinPieceAtOnce(&after) {
			continue
		}
		prover := solver.NewProver(newBudget(quickBudget), solver.Material, &after)
		for key := range turnsOf(after) {
			if next := key.playedIn(after); attacksPinned(&next, key.move.To()) && prover.Forces(&next, 1) {
				f.scatterKnights(t, key.move)
				break
			}
		}
	}
}

// scatterKnights makes a puzzle of a key move that wins material after a turn. Such a
// move usually works with any step, so the other knights are moved until the step matters.
func (f *finder) scatterKnights(t turn, key board.Move) {
	const tries = 150
	o := materialIn(2)
	actual := f.position
	defer func() { f.position = actual }()
	for range tries {
		after := t.playedIn(f.position)
		if stepMatters(&after, key) && !canWinPieceAtOnce(&after) && f.promising(&after, allTurns(o)) {
			f.keepIfGood(t, o)
			return
		}
		setup := f.position.Setup()
		idle := slices.Collect(f.position.ByRole(board.Knight).Without(t.step.From()).All())
		from := idle[f.random.IntN(len(idle))]
		if targets := slices.Collect((board.KnightAttacks(from) &^ f.position.Occupied()).All()); len(targets) > 0 {
			to := targets[f.random.IntN(len(targets))]
			setup.Board[from], setup.Board[to] = setup.Board[to], setup.Board[from]
		}
		if next, err := setup.Position(board.Peaceful); err == nil && t.legalIn(next) {
			f.position = next
		}
	}
}

// stepMatters reports whether a move gains material in two turns after some steps, but not most.
func stepMatters(position *board.Position, key board.Move) bool {
	steps := legalPlies(position)
	working := 0
	prover := solver.NewProver(newBudget(8*quickBudget), solver.Material, position)
	for _, step := range steps {
		if t := (turn{step: step, move: key}); step.IsStep() && t.legalIn(*position) && prover.Forces(new(t.playedIn(*position)), 1) {
			working++
			if 2*working >= len(steps) {
				return false
			}
		}
	}
	return working > 0
}

// attacksPinned reports whether a piece attacks a pinned piece that is worth much more.
func attacksPinned(position *board.Position, piece board.Square) bool {
	victims := explain.Attacks(position, piece) & position.Side(position.Turn()) &^ position.ByRole(board.Knight)
	for victim := range victims.All() {
		if solver.PieceValue(position.At(victim).Role())-solver.PieceValue(position.At(piece).Role()) < solver.MaterialGain {
			continue
		}
		if pinner, _ := pinOf(position, victim); pinner != board.NoSquare {
			return true
		}
	}
	return false
}

// searchRoyalForks searches for a move after which two unguarded pieces are a leap from
// one square. A royal knight is hardly ever near enough by chance, so the enemy's is
// moved within a leap of that square, if that is a safe place in its own half.
func (f *finder) searchRoyalForks() {
	us, them := f.position.Turn(), f.position.Turn().Other()
	theirHalf := board.RelativeRank(them, 0) | board.RelativeRank(them, 1) | board.RelativeRank(them, 2) | board.RelativeRank(them, 3)
	for t := range turnsOf(f.position) {
		after := t.playedIn(f.position)
		guarded := after.Attacked(us) // by the side that has just moved
		unguarded := after.Side(us) &^ after.ByRole(board.Pawn) &^ after.ByRole(board.King) &^ guarded
		if !board.Several(unguarded) || canWinPieceAtOnce(&after) {
			continue
		}
		for forkSquare := range (^guarded &^ after.Side(them)).All() {
			if !board.Several(board.KnightAttacks(forkSquare) & unguarded) {
				continue
			}
			for start := range (board.KnightAttacks(forkSquare) & theirHalf &^ guarded &^ after.Occupied().Without(after.Royal(them))).All() {
				found := f.tryRoyalFork(t, start, forkSquare)
				if found {
					return
				}
			}
		}
	}
}

// tryRoyalFork moves the enemy's royal knight to start, and reports whether after a turn
// it wins material by leaping to forkSquare. It keeps that as a puzzle if it is a good one.
func (f *finder) tryRoyalFork(t turn, start, forkSquare board.Square) bool {
	o := materialIn(2)
	them := f.position.Turn().Other()
	setup := f.position.Setup()
	setup.Board[f.position.Royal(them)], setup.Board[start] = setup.Board[start], setup.Board[f.position.Royal(them)]
	setup.Castling &^= board.RelativeRank(them, 0)
	before, err := setup.Position(board.Knightmate)
	if err != nil || !f.isCooledDown(o) || !t.legalIn(before) {
		return false
	}
	actual := f.position
	defer func() { f.position = actual }()
	f.position = before
	after := t.playedIn(before)
	leap := after.Find(start, forkSquare, board.NoRole)
	if leap == board.NoMove || canWinPieceAtOnce(&after) || !solver.NewProver(newBudget(quickBudget), solver.Material, &after).Forces(new(after.After(leap)), 1) {
		return false
	}
	if f.promising(&after, allTurns(o)) {
		f.keepIfGood(t, o)
	}
	return true
}
