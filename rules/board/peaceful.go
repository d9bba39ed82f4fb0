package board

// StepDue reports whether the next ply must be a peaceful knight's step. A side whose
// knights cannot step plays the ordinary move alone.
func (p *Position) StepDue() bool {
	return p.rules == Peaceful && !p.stepped && p.stepTargets(p.Pieces(p.turn, Knight)) != 0
}

// stepTargets returns the squares that any of the knights can step to.
func (p *Position) stepTargets(knights Bitboard) Bitboard {
	return AllKnightAttacks(knights) &^ p.Occupied()
}

// peacefulCheckers returns the enemy pieces that could capture c's king in one turn, that
// is, after the knight step that their side must make first.
func (p *Position) peacefulCheckers(c Color) Bitboard {
	king := p.Royal(c)
	enemyKnights := p.Pieces(c.Other(), Knight)
	checkers := p.Attackers(king, p.Occupied()&^enemyKnights) & p.Side(c.Other())
	for rest := checkers; rest != 0; rest &= rest - 1 {
		if !p.stepCanClearLine(Between(king, rest.First()), enemyKnights) {
			checkers = checkers.Without(rest.First())
		}
	}
	return checkers
}

// stepCanClearLine reports whether a side with these knights can have the line empty
// after its compulsory step. No other piece may be on the line.
func (p *Position) stepCanClearLine(line, knights Bitboard) bool {
	if onLine := line & knights; onLine != 0 {
		// One knight can leave, since a knight's move never stays on a line.
		return !Several(onLine) && p.stepTargets(onLine) != 0
	}
	// The line stays empty if no step is possible, or if some step lands off it.
	steps := p.stepTargets(knights)
	return steps == 0 || steps&^line != 0
}

// generatePeaceful is Generate for Peaceful Knights.
//
// Whether an enemy knight shields the king depends on where it can step, which any move
// can change. So checks and pins are found as if the enemy knights were gone. A move that
// is safe even then is added at once. The rest are played on a copy and tested.
func (p *Position) generatePeaceful(list *MoveList, stage Stage) {
	us, occupied := p.turn, p.Occupied()
	knights := p.Pieces(us, Knight)
	if p.StepDue() {
		for ; knights != 0 && stage&QuietMoves != 0; knights &= knights - 1 {
			list.addAll(knights.First(), KnightAttacks(knights.First())&^occupied, stepFlag)
		}
		return
	}

	// First add the moves that need a test, and remove those that fail it.
	king := p.Royal(us)
	enemyKnights := p.Pieces(us.Other(), Knight)
	threats, pinned := p.checksAndPins(occupied &^ enemyKnights)
	movers := p.Side(us) &^ knights
	doubtfulMovers := movers
	if threats == 0 {
		doubtfulMovers &= pinned
	}
	p.addMoves(list, stage, doubtfulMovers, p.evasionSquares(king, threats))
	flights := KingAttacks(king) & p.targets(stage)
	var maybeAttacked Bitboard
	if flights != 0 {
		maybeAttacked = p.attacked(us.Other(), occupied.Without(king)&^enemyKnights)
	}
	if flights&maybeAttacked != 0 && p.canAvoidAnyLine(us.Other()) {
		// No step can be forced to block these attacks, so they need no test.
		flights &^= p.attacked(us.Other(), occupied.Without(king))
	}
	list.addAll(king, flights&maybeAttacked, 0)
	p.removeIllegal(list)

	// The remaining moves are safe, or are tested as they are added.
	list.addAll(king, flights&^maybeAttacked, 0)
	p.addMoves(list, stage, movers&^doubtfulMovers, AllSquares)
	p.addEnPassant(list, stage)
	if stage&QuietMoves != 0 && (threats == 0 || !p.InCheck()) {
		p.addCastling(list)
	}
}

// canAvoidAnyLine reports whether c's compulsory step can never be forced onto a given
// line. At most two of a knight's steps land on one line, and the opponent's move can
// take away one more step.
func (p *Position) canAvoidAnyLine(c Color) bool {
	knights := p.Pieces(c, Knight)
	return knights == 0 || p.stepTargets(knights).Count() > 2*knights.Count()+1
}

// evasionSquares returns the squares on which a piece other than the king must land to
// answer the threats, which are the enemy pieces aimed at the king. It counts only a
// threat that is certainly a check: one with no enemy knight on its line, and with no
// way to force one there.
func (p *Position) evasionSquares(king Square, threats Bitboard) Bitboard {
	allowed := AllSquares
	knights := p.Pieces(p.turn.Other(), Knight)
	for ; threats != 0; threats &= threats - 1 {
		line := Between(king, threats.First())
		if line&knights == 0 && (knights == 0 || Several(p.stepTargets(knights)&^line)) {
			allowed &= line | threats&-threats
		}
	}
	return allowed
}

// removeIllegal removes the moves that leave the mover in check.
func (p *Position) removeIllegal(list *MoveList) {
	candidates := list.Moves()
	list.count = 0
	for _, m := range candidates {
		if p.leavesRoyalSafe(m) {
			list.add(m)
		}
	}
}

// everyStepIsMated reports whether each of the knight steps leaves its own player in
// check with no legal move.
func (p *Position) everyStepIsMated(steps []Move) bool {
	var moves MoveList
	for _, step := range steps {
		next := p.After(step)
		next.Generate(&moves, AllMoves)
		if moves.Len() > 0 || !next.InCheck() {
			return false
		}
	}
	return true
}
