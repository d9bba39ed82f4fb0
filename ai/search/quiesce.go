package search

import "errant/rules/board"

// quiesce is the quiescence search: it follows captures and answers to check until the
// position is quiet. It does not use the transposition table, as a cache miss in so much
// memory costs more than one of its nodes.
func (w *worker) quiesce(ply int, alpha, beta Score) Score {
	f := &w.frames[ply]
	if score, ok := w.terminalScore(ply); ok {
		return score
	}
	best := noScore
	if !f.inCheck { // The side to move may stand pat.
		f.staticEval = w.correctEval(f, w.evaluate(f))
		best = f.staticEval
		if best >= beta || w.noQuiescence {
			return best
		}
	}
	switch {
	case !f.pos.StepDue():
		best = w.quiesceMoves(ply, best, alpha, beta)
	case f.inCheck:
		best = w.quiesceStepsInCheck(ply, alpha, beta)
	default:
		best = w.quiesceSteps(ply, best, alpha, beta)
	}
	if best == noScore {
		return f.mateOrStalemate()
	}
	return best
}

// quiesceMoves tries to beat the best score with captures that do not lose material. In
// check it tries other moves too, until one avoids mate.
func (w *worker) quiesceMoves(ply int, best, alpha, beta Score) Score {
	f := &w.frames[ply]
	f.attacked = 0 // It is not worth finding here.
	f.picker.start(board.NoMove)
	f.picker.skipQuiets = !f.inCheck
	for best < beta {
		m := w.nextMove(f)
		if m == board.NoMove || best > -mateThreshold && f.picker.stage > stageGoodNoisy {
			break
		}
		alpha = max(alpha, best)
		if !f.inCheck && (w.overlooks(ply, m) || w.deltaPrunes(f, m, alpha)) {
			continue
		}
		w.makeMove(ply, m)
		best = max(best, -w.quiesce(ply+1, -beta, -alpha))
	}
	return best
}

// deltaPrunes reports a capture that wins no material, in a position far below alpha.
func (w *worker) deltaPrunes(f *frame, m board.Move, alpha Score) bool {
	return f.staticEval+Score(w.params[deltaMargin]) <= alpha && !seeAtLeast(&f.pos, m, 1)
}

// quiesceSteps tries the knight steps that can matter to a capture: one for each knight
// that stands in its own side's capture line, or else any one step.
func (w *worker) quiesceSteps(ply int, best, alpha, beta Score) Score {
	f := &w.frames[ply]
	knightsToTry := f.pos.Pieces(f.pos.Turn(), board.Knight)
	lines, canCapture := captureLines(&f.pos, f.pos.Turn(), knightsToTry)
	if !canCapture {
		return best
	}
	if knightsToTry&lines != 0 {
		knightsToTry &= lines
	}
	for _, m := range f.generateSteps() {
		if !knightsToTry.Has(m.From()) || lines.Has(m.To()) {
			continue
		}
		next := w.makeMove(ply, m)
		if next.inCheck {
			continue
		}
		best = max(best, w.quiesce(ply+1, max(alpha, best), beta))
		knightsToTry &= lines.Without(m.From())
		if knightsToTry == 0 || best >= beta {
			break
		}
	}
	return best
}

// quiesceStepsInCheck tries knight steps until one avoids mate, and after that only the
// first step that blocks the check.
func (w *worker) quiesceStepsInCheck(ply int, alpha, beta Score) Score {
	best := noScore
	for _, m := range w.frames[ply].generateSteps() {
		next := w.makeMove(ply, m)
		blocks := !next.inCheck
		if blocks || best <= -mateThreshold {
			best = max(best, w.quiesce(ply+1, max(alpha, best), beta))
		}
		if blocks || best >= beta {
			break
		}
	}
	return best
}

// generateSteps lists the legal plies of a position in which a knight step is due.
func (f *frame) generateSteps() []board.Move {
	f.pos.Generate(&f.generated, board.AllMoves)
	return f.generated.Moves()
}

// captureLines returns the squares between a side's pieces and the enemy pieces that they
// could capture if the given peaceful knights were out of the way. A pawn that is defended
// by a pawn does not count. CanCapture also covers pawns' captures and promotions.
func captureLines(p *board.Position, us board.Color, knights board.Bitboard) (lines board.Bitboard, canCapture bool) {
	them := us.Other()
	targets := p.Side(them) &^ (p.ByRole(board.Knight) | p.ByRole(board.King))
	pawns := p.Pieces(us, board.Pawn)
	canCapture = board.AllPawnAttacks(us, pawns)&targets != 0 || pawns&board.RelativeRank(us, 6) != 0

	targets &^= p.ByRole(board.Pawn) & board.AllPawnAttacks(them, p.Pieces(them, board.Pawn))
	blockers := p.Occupied() &^ knights
	for attackers := p.Side(us) &^ (pawns | p.ByRole(board.Knight)); attackers != 0; attackers &= attackers - 1 {
		from := attackers.First()
		for victims := board.Attacks(p.At(from).Role(), from, blockers) & targets; victims != 0; victims &= victims - 1 {
			lines |= board.Between(from, victims.First())
			canCapture = true
		}
	}
	return lines, canCapture
}
