package main

import (
	"slices"

	"errant/ai/explain"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules/board"
)

// Some themes hardly ever follow a player's random ideas, so each has a look of its own.

// defences looks at every turn that threatens mate, for one that has few answers.
func (f *finder) defences() {
	a, turns := aim{puzzles.Defend, 1}, solver.ThreatTurns
	if f.now.Rules() == board.Peaceful {
		turns = 1 // There are ten times as many to look at.
	}
	for t := range turnsOf(f.now) {
		if !f.wants(a) {
			return
		}
		if after := t.from(f.now); threatensMate(after, turns) && !hangs(&after) && fewParries(&after) {
			f.examine(t, a)
		}
	}
}

// fewParries is a first look at whether few turns stop a mate by checks.
func fewParries(position *board.Position) bool {
	parries := newTally(aim{puzzles.Defend, 1}, len(legal(position)), position.Rules() == board.Peaceful)
	for t := range turnsOf(*position) {
		if !glance(new(t.from(*position)), solver.Mate, solver.ThreatTurns, solver.Forcing) && !parries.add(t.action(*position)) {
			return false
		}
	}
	return len(parries.moves) > 0
}

// pins looks for an idea after which a lesser man can attack a pinned piece, and win it.
func (f *finder) pins(ideas []turn) {
	a := aim{puzzles.Material, 2}
	for _, t := range ideas {
		after := t.from(f.now)
		if !f.rested(a) || t.step == board.NoMove || after.InCheck() || hangs(&after) {
			continue
		}
		prover := solver.NewProver(newBudget(glanceBudget), solver.Material, &after)
		for key := range turnsOf(after) {
			if next := key.from(after); attacksPinned(&next, key.move.To()) && prover.Forces(&next, 1) {
				f.scatterKnights(t, key.move)
				break
			}
		}
	}
}

// scatterKnights examines a gain that a move makes after a turn. It usually works
// with any step, so the idle knights are put elsewhere until the step matters.
func (f *finder) scatterKnights(t turn, key board.Move) {
	const tries = 150
	a, actual := aim{puzzles.Material, 2}, f.now
	defer func() { f.now = actual }()
	for range tries {
		after := t.from(f.now)
		if stepMatters(&after, key) && !hangs(&after) && f.promising(&after, look{a, solver.Full}) {
			f.examine(t, a)
			return
		}
		setup := f.now.Setup()
		idle := slices.Collect(f.now.ByRole(board.Knight).Without(t.step.From()).All())
		from := idle[f.random.IntN(len(idle))]
		if posts := slices.Collect((board.KnightAttacks(from) &^ f.now.Occupied()).All()); len(posts) > 0 {
			to := posts[f.random.IntN(len(posts))]
			setup.Board[from], setup.Board[to] = setup.Board[to], setup.Board[from]
		}
		if next, err := setup.Position(board.Peaceful); err == nil && t.legalIn(next) {
			f.now = next
		}
	}
}

// stepMatters reports whether a move gains material in two turns after some steps, but not most.
func stepMatters(position *board.Position, key board.Move) bool {
	steps, working := legal(position), 0
	prover := solver.NewProver(newBudget(8*glanceBudget), solver.Material, position)
	for _, step := range steps {
		if t := (turn{step, key}); step.IsStep() && t.legalIn(*position) && prover.Forces(new(t.from(*position)), 1) {
			if working++; 2*working >= len(steps) {
				return false
			}
		}
	}
	return working > 0
}

// attacksPinned reports whether a man attacks a pinned piece that is worth much more.
func attacksPinned(position *board.Position, man board.Square) bool {
	victims := explain.Attacks(position, man) & position.Side(position.Turn()) &^ position.ByRole(board.Knight)
	for victim := range victims.All() {
		if solver.Worth(position.At(victim).Role())-solver.Worth(position.At(man).Role()) < solver.MaterialGain {
			continue
		}
		if pinner, _ := pinOf(position, victim); pinner != board.NoSquare {
			return true
		}
	}
	return false
}

// royalForks looks for a move after which two loose pieces are a leap from one square.
// A royal knight is hardly ever near enough by chance, so the enemy's is put there,
// if that is a safe place in its own half.
func (f *finder) royalForks() {
	us, them := f.now.Turn(), f.now.Turn().Other()
	half := board.RelativeRank(them, 0) | board.RelativeRank(them, 1) | board.RelativeRank(them, 2) | board.RelativeRank(them, 3)
	for t := range turnsOf(f.now) {
		after := t.from(f.now)
		guarded := after.Attacked(us)
		loose := after.Side(us) &^ after.ByRole(board.Pawn) &^ after.ByRole(board.King) &^ guarded
		if !board.Several(loose) || hangs(&after) {
			continue
		}
		for post := range (^guarded &^ after.Side(them)).All() {
			if !board.Several(board.KnightAttacks(post) & loose) {
				continue
			}
			for home := range (board.KnightAttacks(post) & half &^ guarded &^ after.Occupied().Without(after.Royal(them))).All() {
				if f.royalFork(t, home, post) {
					return
				}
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
	if err != nil || !f.rested(a) || !t.legalIn(before) {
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
