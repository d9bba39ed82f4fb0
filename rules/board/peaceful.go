package board

// StepDue reports whether the next ply must be a peaceful knight's step.
func (p *Position) StepDue() bool {
	return p.rules == Peaceful && !p.stepped && p.stepTargets(p.Pieces(p.turn, Knight)) != 0
}

// stepTargets returns the squares that any of the knights can step to.
func (p *Position) stepTargets(knights Bitboard) Bitboard {
	return AllKnightAttacks(knights) &^ p.Occupied()
}

// peacefulCheckers returns the pieces that can take c's king after the knight
// step that their side must first make.
func (p *Position) peacefulCheckers(c Color) Bitboard {
	king, knights := p.Royal(c), p.Pieces(c.Other(), Knight)
	checkers := p.Attackers(king, p.Occupied()&^knights) & p.Side(c.Other())
	for rest := checkers; rest != 0; rest &= rest - 1 {
		if !p.lineOpens(Between(king, rest.First()), knights) {
			checkers = checkers.Without(rest.First())
		}
	}
	return checkers
}

// lineOpens reports whether a line that only these knights can obstruct is
// clear after some step of theirs. A leap never stays on its line.
func (p *Position) lineOpens(line, knights Bitboard) bool {
	if onLine := line & knights; onLine != 0 {
		return !Several(onLine) && p.stepTargets(onLine) != 0
	}
	steps := p.stepTargets(knights)
	return steps == 0 || steps&^line != 0
}

func (p *Position) generatePeaceful(list *MoveList, stage Stage) {
	us, occupied := p.turn, p.Occupied()
	knights := p.Pieces(us, Knight)
	if p.StepDue() {
		for ; knights != 0 && stage&QuietMoves != 0; knights &= knights - 1 {
			list.addAll(knights.First(), KnightAttacks(knights.First())&^occupied, stepFlag)
		}
		return
	}

	// Enemy knights are doubtful shields: any move may change where they can
	// step. Moves that are safe even with those knights gone need no trial.
	king := p.Royal(us)
	threats, pinned := p.checksAndPins(occupied &^ p.Pieces(us.Other(), Knight))
	movers := p.Side(us) &^ knights
	threatened := threats != 0
	doubtful := movers
	if !threatened {
		doubtful &= pinned
	}
	p.addMoves(list, stage, doubtful, p.parries(king, threats))
	flights := KingAttacks(king) & p.targets(stage)
	var risky Bitboard
	if flights != 0 {
		risky = p.attacked(us.Other(), occupied.Without(king)&^p.Pieces(us.Other(), Knight))
	}
	if flights&risky != 0 && p.stepsFreely(us.Other()) {
		flights &^= p.attacked(us.Other(), occupied.Without(king))
	}
	list.addAll(king, flights&risky, 0)
	p.dropUnsafe(list)
	list.addAll(king, flights&^risky, 0)
	p.addMoves(list, stage, movers&^doubtful, AllSquares)
	p.addEnPassant(list, stage)
	if stage&QuietMoves != 0 && (!threatened || !p.InCheck()) {
		p.addCastling(list)
	}
}

// stepsFreely reports whether c's knights could keep off any one line, even after
// the enemy has taken a step away. At most two of a knight's steps are on a line.
func (p *Position) stepsFreely(c Color) bool {
	knights := p.Pieces(c, Knight)
	return knights == 0 || p.stepTargets(knights).Count() > 2*knights.Count()+1
}

// parries returns where a man must land to meet those of the threats that are
// sure: no move can deny the enemy a knight step that leaves their lines open.
func (p *Position) parries(king Square, threats Bitboard) Bitboard {
	allowed, knights := AllSquares, p.Pieces(p.turn.Other(), Knight)
	for ; threats != 0; threats &= threats - 1 {
		line := Between(king, threats.First())
		if line&knights == 0 && (knights == 0 || Several(p.stepTargets(knights)&^line)) {
			allowed &= line | threats&-threats
		}
	}
	return allowed
}

func (p *Position) dropUnsafe(list *MoveList) {
	candidates := list.Moves()
	list.count = 0
	for _, m := range candidates {
		if p.keepsSafe(m) {
			list.add(m)
		}
	}
}

// everyStepLoses reports whether each of the steps ends in checkmate.
func (p *Position) everyStepLoses(steps []Move) bool {
	var moves MoveList
	for _, step := range steps {
		next := p.After(step)
		if next.Generate(&moves, AllMoves); moves.Len() > 0 || !next.InCheck() {
			return false
		}
	}
	return true
}
