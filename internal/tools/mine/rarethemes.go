package main

import (
	"slices"

	"errant/ai/convert"
	"errant/ai/explain"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// searchRareThemes searches the position for the themes that hardly ever arise from
// the random options of a turn.
func (f *finder) searchRareThemes(options []convert.Turn) {
	knightmate, peaceful := f.variant == rules.Knightmate, f.position.Rules() == board.Peaceful
	if f.variant == rules.Ghostrider && f.includes("probe") {
		f.searchProbes()
	}
	if knightmate && f.includes("royal-fork") {
		f.searchRoyalForks()
	}
	if knightmate && f.includes("commoner-promotion") {
		f.searchCommonerPromotions()
	}
	if peaceful && f.includes("line-tactic") {
		f.searchLineTactics(options)
	}
	if (knightmate || peaceful) && f.includes("defence") {
		f.searchDefences()
	}
}

var defendInOne = objective{goal: puzzles.Defend, turns: 1}

// searchDefences tries every turn that threatens mate, for one that has few answers.
func (f *finder) searchDefences() {
	for t := range convert.Turns(f.position) {
		if !f.isCooledDown(defendInOne) {
			return
		}
		after := t.PlayedIn(f.position)
		if !canWinPieceAtOnce(&after) && threatensMate(after, solver.ThreatTurns) && hasFewDefences(&after) {
			f.keepIfGood(t, defendInOne)
		}
	}
}

// hasFewDefences is a quick check that some turns, but only a few, stop a mate by checks.
func hasFewDefences(position *board.Position) bool {
	defences := newAnswerCount(defendInOne, len(convert.LegalPlies(position)), position.Rules() == board.Peaceful)
	for t := range convert.Turns(*position) {
		if quicklyForces(new(t.PlayedIn(*position)), solver.Mate, solver.ThreatTurns, solver.Forcing) {
			continue
		}
		defences.add(t.Action(*position))
		if defences.tooMany() {
			return false
		}
	}
	return len(defences.moves) > 0
}

// searchLineTactics searches for an option after which a pin, a skewer or a discovered attack wins material.
func (f *finder) searchLineTactics(options []convert.Turn) {
	for _, t := range options {
		after := t.PlayedIn(f.position)
		if !f.isCooledDown(materialIn(2)) || t.Step == board.NoMove || after.InCheck() || canWinPieceAtOnce(&after) || !f.isWorthAScan(&after, puzzles.Material) {
			continue
		}
		prover := solver.NewProver(newBudget(quickBudget), solver.Material, &after)
		for key := range convert.Turns(after) {
			next := key.PlayedIn(after)
			if makesLineTactic(&next, key.Move) && prover.Forces(&next, 1) {
				f.obstructKey(t, key.Move)
				break
			}
		}
	}
}

// obstructKey makes a puzzle of a key move that wins material after a turn. Such a move
// usually works with any step. Then one of the player's knights is put in its way, so
// that only that knight's steps work.
func (f *finder) obstructKey(t convert.Turn, key board.Move) {
	o := materialIn(2)
	actual := f.position
	defer func() { f.position = actual }()
	positions := []board.Position{actual}
	for from := range actual.Pieces(actual.Turn().Other(), board.Knight).All() {
		for to := range (board.Between(key.From(), key.To()).With(key.To()) &^ actual.Occupied()).All() {
			setup := actual.Setup()
			setup.Board[from], setup.Board[to] = setup.Board[to], setup.Board[from]
			if moved, err := setup.Position(board.Peaceful); err == nil && t.LegalIn(moved) {
				positions = append(positions, moved)
			}
		}
	}
	for _, position := range positions {
		f.position = position
		after := t.PlayedIn(position)
		if !canWinPieceAtOnce(&after) && stepMatters(&after, key) && f.promising(&after, allTurns(o)) {
			f.keepIfGood(t, o)
			return
		}
	}
}

// stepMatters reports whether a move gains material in two turns after some steps, but not most.
func stepMatters(position *board.Position, key board.Move) bool {
	steps := convert.LegalPlies(position)
	working := 0
	prover := solver.NewProver(newBudget(8*quickBudget), solver.Material, position)
	for _, step := range steps {
		if t := (convert.Turn{Step: step, Move: key}); step.IsStep() && t.LegalIn(*position) && prover.Forces(new(t.PlayedIn(*position)), 1) {
			working++
			if 2*working >= len(steps) {
				return false
			}
		}
	}
	return working > 0
}

// makesLineTactic reports whether the move that led to a position attacks a pinned piece,
// skewers two pieces, or discovers an attack on one.
func makesLineTactic(position *board.Position, move board.Move) bool {
	defenders := position.Side(position.Turn())
	for victim := range (defenders &^ position.ByRole(board.Knight) &^ position.ByRole(board.Pawn)).All() {
		if explain.IsSkewered(position, move.To(), victim) {
			return true
		}
		for slider := range (position.Snipers(victim) &^ defenders).Without(move.To()).All() {
			if explain.Discovers(position, move.From(), slider, victim) {
				return true
			}
		}
	}
	return attacksPinned(position, move.To())
}

// attacksPinned reports whether a piece attacks a pinned piece that is worth much more.
func attacksPinned(position *board.Position, piece board.Square) bool {
	victims := explain.Attacks(position, piece) & position.Side(position.Turn()) &^ position.ByRole(board.Knight)
	for victim := range victims.All() {
		if solver.PieceValue(position.At(victim).Role())-solver.PieceValue(position.At(piece).Role()) < solver.MaterialGain {
			continue
		}
		if pinner, _ := explain.PinOf(position, victim); pinner != board.NoSquare {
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
	for t := range convert.Turns(f.position) {
		after := t.PlayedIn(f.position)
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
func (f *finder) tryRoyalFork(t convert.Turn, start, forkSquare board.Square) bool {
	o := materialIn(2)
	them := f.position.Turn().Other()
	setup := f.position.Setup()
	setup.Board[f.position.Royal(them)], setup.Board[start] = setup.Board[start], setup.Board[f.position.Royal(them)]
	setup.Castling &^= board.RelativeRank(them, 0)
	before, err := setup.Position(board.Knightmate)
	if err != nil || !f.isCooledDown(o) || !t.LegalIn(before) {
		return false
	}
	actual := f.position
	defer func() { f.position = actual }()
	f.position = before
	after := t.PlayedIn(before)
	leap := after.Find(start, forkSquare, board.NoRole)
	if leap == board.NoMove || canWinPieceAtOnce(&after) || !solver.NewProver(newBudget(quickBudget), solver.Material, &after).Forces(new(after.After(leap)), 1) {
		return false
	}
	if f.promising(&after, allTurns(o)) {
		f.keepIfGood(t, o)
	}
	return true
}

// searchCommonerPromotions tries random endings in which a pawn is about to promote,
// since the games stop long before one could arise.
func (f *finder) searchCommonerPromotions() {
	const tries, turns = 200, 3
	for range tries {
		position, ok := f.randomPromotionEnding()
		if !ok || position.InCheck() {
			continue
		}
		prover := solver.NewProver(newBudget(quickBudget), solver.Mate, &position)
		onlyCommonerMates := func(m board.Move) bool {
			return m.Promotion() == board.Knight && prover.ForcesWithin(new(position.After(m)), turns-1, solver.Forcing) &&
				!prover.Forces(new(position.After(position.Find(m.From(), m.To(), board.Queen))), turns-1)
		}
		if !slices.ContainsFunc(convert.LegalPlies(&position), onlyCommonerMates) {
			continue
		}
		p := tryToProve(gameFrom(f.variant, position), mateIn(turns))
		if p != nil && slices.Contains(p.themes, "commoner-promotion") && p.hasFewAnswers() {
			f.keep(p)
		}
	}
}

// randomPromotionEnding gives the side to move a pawn on its seventh rank, near the
// enemy's royal knight, and each side a few other pieces. It reports false if the result is illegal.
func (f *finder) randomPromotionEnding() (board.Position, bool) {
	us, them := f.position.Turn(), f.position.Turn().Other()
	setup := f.position.Setup()
	setup.Board = [64]board.Piece{}
	setup.Castling = 0
	setup.EnPassant = board.NoSquare
	put := func(c board.Color, role board.Role, squares board.Bitboard) board.Square {
		choices := slices.Collect(squares.All())
		square := choices[f.random.IntN(len(choices))]
		setup.Board[square] = board.MakePiece(c, role)
		return square
	}
	for _, c := range []board.Color{us, them} {
		put(c, board.Pawn, board.AllSquares&^board.BackRanks)
	}
	put(us, []board.Role{board.Knight, board.Bishop, board.Rook}[f.random.IntN(3)], board.AllSquares)
	put(us, board.King, board.AllSquares)
	pawn := put(us, board.Pawn, board.RelativeRank(us, 6))
	put(them, board.King, board.AllKnightAttacks(board.KingAttacks(pawn)))
	position, err := setup.Position(board.Knightmate)
	return position, err == nil
}
