package main

import (
	"fmt"

	"errant/internal/game/board"
	"errant/internal/proof/solver"
	"errant/puzzles"
	"errant/rules"
)

func findPeaceful(p *finder) []candidate {
	// Neighbouring positions have the same mates, and a search for them is slow.
	searches := [...]int{1: 3, 2: 3}
	return p.eachPosition(func(n int, position *board.Position) (found []candidate) {
		const lost, winning, fewestDefenders = -4, 200, 4
		if position.Rules() != board.Peaceful {
			return nil
		}
		if p.wants("material") && p.promising(position, solver.Material, 1) && p.winsMaterial(n, position, 1) {
			found = append(found, candidate{p.excerpt(n), puzzles.Material, 1})
		}
		if p.wants("stalemate") && p.random.IntN(4) == 0 && solver.Balance(position, position.Turn()) <= lost {
			found = append(found, p.selfStalemates(n, position)...)
		}
		base, threat := position, false
		if !isMate(p.bestScore(n, 1)) {
			if base, threat = threatened(position); !threat || p.bestScore(n-1, 1) < winning {
				return found
			}
		}
		for turns := 1; turns <= 2 && base.Side(base.Turn().Other()).Count() >= fewestDefenders; turns++ {
			if searches[2] <= 0 && turns == 2 || !forces(base, solver.Mate, turns) {
				continue
			}
			if searches[turns]--; searches[turns] >= 0 && p.wants(fmt.Sprint("mate ", turns)) {
				found = append(found, p.peacefulMates(n, base, turns, threat)...)
			}
			break
		}
		return found
	})
}

// peacefulMates offers a mate as it was played or threatened, and with the
// knights and a defender moved so that the step matters.
func (p *finder) peacefulMates(n int, position *board.Position, turns int, threat bool) (found []candidate) {
	const mostClaims = 2
	// A look for a mate in two costs a hundred of those for a mate in one.
	tries := [...]int{1: 1500, 2: 200}[turns]
	if threat {
		for game, after := range p.oversights(n, tries/40) {
			if p.promising(after, solver.Mate, turns) {
				found = append(found, candidate{game, puzzles.Mate, turns})
				break
			}
		}
	} else if p.promising(position, solver.Mate, turns) {
		found = append(found, candidate{p.excerpt(n), puzzles.Mate, turns})
	}
	first, used := mateLines(*position, turns)
	for varied := range p.variations(position, tries, func(setup *board.Setup) { p.placeKnight(setup, position, first, used, turns) }) {
		if p.promising(varied, solver.Mate, turns) {
			if found = append(found, candidate{setUp(rules.Peaceful, varied), puzzles.Mate, turns}); len(found) >= mostClaims {
				break
			}
		}
	}
	return found
}

// mateLines returns the first move of a mate, and the squares that the mate needs
// free after the defender's turn.
func mateLines(position board.Position, turns int) (first board.Move, used board.Bitboard) {
	for k := range newKey(position, solver.Mate, turns).all() {
		after := k.after()
		used = board.Between(k.move.To(), after.Royal(after.Turn()))
		if turns == 1 {
			return k.move, used
		}
		for step, move := range turnsOf(after) {
			last, needed := mateLines(afterTurn(after, step, move), turns-1)
			return k.move, used | needed | path(last).With(last.To())
		}
	}
	return board.NoMove, 0
}

// placeKnight puts a knight where one of the themes needs it.
func (p *finder) placeKnight(setup *board.Setup, position *board.Position, first board.Move, used board.Bitboard, turns int) {
	us, them, empty := position.Turn(), position.Turn().Other(), ^position.Occupied()
	knight := p.pick(position.Pieces(us, board.Knight))
	wants := func(theme string) bool { return p.wants(fmt.Sprint(theme, " mate ", turns)) }
	// A side with too much has many mates, whatever its knights do.
	spare := sliders(position)
	for s := range spare.Without(first.From()).All() {
		if spare.Count() > 2 && p.random.IntN(3) == 0 {
			setup.Board[s] = board.NoPiece
		}
	}
	switch theme := p.random.IntN(3); {
	case theme == 0 && wants("uncover") && path(first) != 0:
		shift(setup, knight, p.pick(path(first)))
	case theme == 1 && wants("forced") && used&empty != 0:
		for s := range position.Pieces(them, board.Knight).All() {
			setup.Board[s] = board.NoPiece
		}
		if post := p.pick(used & empty); setup.Board[post] == board.NoPiece {
			setup.Board[post] = board.MakePiece(them, board.Knight)
		}
	case wants("interference"):
		role := board.Bishop + board.Role(p.random.IntN(2))
		from := p.pick(board.Attacks(role, first.To(), ^empty) & empty &^ board.KingAttacks(first.To()))
		if from == board.NoSquare || setup.Board[from] != board.NoPiece {
			return
		}
		if had := position.Pieces(them, role); had != 0 {
			setup.Board[p.pick(had)] = board.NoPiece
		}
		setup.Board[from] = board.MakePiece(them, role)
		shift(setup, knight, p.pick(leapsFrom(board.Between(from, first.To()))))
	}
}

// sliders returns the mover's bishops, rooks and queens.
func sliders(position *board.Position) board.Bitboard {
	return position.Side(position.Turn()) & (position.ByRole(board.Bishop) | position.ByRole(board.Rook) | position.ByRole(board.Queen))
}

// promising reports whether a position makes a wanted puzzle: few moves force the
// goal, in no fewer turns, and only after a few of the steps.
func (p *finder) promising(position *board.Position, goal solver.Goal, turns int) bool {
	search := newKey(*position, goal, turns)
	if !position.StepDue() || turns > 1 && search.prover.Forces(position, turns-1) {
		return false
	}
	steps := legal(position)
	var keys []key
	moves, working := map[board.Move]bool{}, map[board.Move]bool{}
	for k := range search.all() {
		keys, moves[k.move], working[k.step] = append(keys, k), true, true
		if len(moves) > mostRightMoves || 2*len(working) >= len(steps) {
			return false
		}
	}
	return len(keys) > 0 && search.budget.Err() == nil && p.wanted[keys[0].kind()] > 0
}

// stepMatters reports whether a goal is forced, and most knight steps miss it.
func stepMatters(position *board.Position, goal solver.Goal, turns int) bool {
	budget := newBudget(10 * quickBudget)
	prover := solver.NewProver(budget, goal, position)
	steps, working := legal(position), 0
	for _, step := range steps {
		if next := position.After(step); prover.Forces(&next, turns) {
			if working++; 2*working >= len(steps) {
				return false
			}
		}
	}
	return working > 0 && position.StepDue() && budget.Err() == nil
}

// selfStalemates looks at and near a lost position for a way to stalemate oneself.
func (p *finder) selfStalemates(n int, position *board.Position) []candidate {
	const tries, lost = 150, -4
	us := position.Turn()
	// All but a last piece to give away must be pawns, and those must be stuck.
	saves := func(position *board.Position) bool {
		pieces := sliders(position)
		if board.Several(pieces) || solver.Balance(position, us) > lost || !hemmedIn(position) {
			return false
		}
		return p.wants("stalemate 1") && stepMatters(position, solver.Draw, 1) ||
			pieces != 0 && p.wants("stalemate 2") && stepMatters(position, solver.Draw, 2)
	}
	if saves(position) {
		return []candidate{{p.excerpt(n), puzzles.Draw, 2}}
	}
	for varied := range p.variations(position, tries, nil) {
		if saves(varied) {
			return []candidate{{setUp(rules.Peaceful, varied), puzzles.Draw, 2}}
		}
	}
	return nil
}

// hemmedIn reports whether the mover's king and pawns have at most one free square.
func hemmedIn(position *board.Position) bool {
	us, occupied := position.Turn(), position.Occupied()
	free := board.Forward(us, position.Pieces(us, board.Pawn)) &^ occupied
	for s := range (board.KingAttacks(position.Royal(us)) &^ position.Side(us) &^ position.ByRole(board.Knight)).All() {
		if position.Attackers(s, occupied)&position.Side(us.Other()) == 0 {
			free |= s.Set()
		}
	}
	return !board.Several(free)
}
