package search

import "errant/rules/board"

// quiesce is the quiescence search: it follows captures and answers to check
// until the position is quiet. It leaves the table alone, as a miss in so much
// memory costs more than one of its nodes.
func (w *worker) quiesce(ply int, alpha, beta Score) Score {
	f := &w.frames[ply]
	if score, ok := w.outcome(ply); ok {
		return score
	}
	best := noScore
	if !f.inCheck {
		f.static = w.correct(f, w.evaluate(f))
		if best = f.static; best >= beta || w.hurried || !w.uses(quiescence) {
			return best
		}
	}
	switch {
	case !f.pos.StepDue():
		best = w.quiesceMoves(ply, best, alpha, beta)
	case f.inCheck:
		best = w.quiesceEscapes(ply, alpha, beta)
	default:
		best = w.quiesceSteps(ply, best, alpha, beta)
	}
	if best == noScore {
		return f.noMoves()
	}
	return best
}

// quiesceMoves tries to better the stand-pat score.
func (w *worker) quiesceMoves(ply int, best, alpha, beta Score) Score {
	f := &w.frames[ply]
	f.attacked = 0
	f.picker.start(board.NoMove)
	f.picker.skipQuiets = !f.inCheck
	for best < beta {
		m := w.nextMove(f)
		if m == board.NoMove || best > -decisive && f.picker.stage > stageGoodNoisy {
			break
		}
		alpha = max(alpha, best)
		if f.inCheck || !w.overlooks(ply, m) && !w.fallsShort(f, m, alpha) {
			w.enter(ply, m)
			best = max(best, -w.quiesce(ply+1, -beta, -alpha))
		}
	}
	return best
}

// fallsShort is delta pruning, of a capture that wins nothing far below alpha.
func (w *worker) fallsShort(f *frame, m board.Move, alpha Score) bool {
	return f.static+Score(w.margins[deltaMargin]) <= alpha && !seeAtLeast(&f.pos, m, 1)
}

// quiesceSteps tries the knight steps that can matter to a capture: one for
// each knight that stands in its own side's line of fire, or else any one.
func (w *worker) quiesceSteps(ply int, best, alpha, beta Score) Score {
	f := &w.frames[ply]
	movers := f.pos.Pieces(f.pos.Turn(), board.Knight)
	lines, canCapture := linesOfFire(&f.pos, f.pos.Turn(), movers)
	if !canCapture {
		return best
	}
	if movers&lines != 0 {
		movers &= lines
	}
	for _, m := range f.steps() {
		if !movers.Has(m.From()) || lines.Has(m.To()) || w.enter(ply, m).inCheck {
			continue
		}
		best = max(best, w.quiesce(ply+1, max(alpha, best), beta))
		if movers &= lines.Without(m.From()); movers == 0 || best >= beta {
			break
		}
	}
	return best
}

// quiesceEscapes answers check with the first knight step that saves the game,
// and with the first that blocks the check.
func (w *worker) quiesceEscapes(ply int, alpha, beta Score) Score {
	best := noScore
	for _, m := range w.frames[ply].steps() {
		blocks := !w.enter(ply, m).inCheck
		if blocks || best <= -decisive {
			best = max(best, w.quiesce(ply+1, max(alpha, best), beta))
		}
		if blocks || best >= beta {
			break
		}
	}
	return best
}

func (f *frame) steps() []board.Move {
	f.pos.Generate(&f.generated, board.AllMoves)
	return f.generated.Moves()
}

// linesOfFire returns the squares between a side's pieces and those that they
// might well capture, were some peaceful knights out of the way.
func linesOfFire(p *board.Position, us board.Color, knights board.Bitboard) (lines board.Bitboard, canCapture bool) {
	them := us.Other()
	prey := p.Side(them) &^ (p.ByRole(board.Knight) | p.ByRole(board.King))
	pawns := p.Pieces(us, board.Pawn)
	canCapture = board.AllPawnAttacks(us, pawns)&prey != 0 || pawns&board.RelativeRank(us, 6) != 0

	prey &^= p.ByRole(board.Pawn) & board.AllPawnAttacks(them, p.Pieces(them, board.Pawn))
	solid := p.Occupied() &^ knights
	for hunters := p.Side(us) &^ (pawns | p.ByRole(board.Knight)); hunters != 0; hunters &= hunters - 1 {
		from := hunters.First()
		for victims := board.Attacks(p.At(from).Role(), from, solid) & prey; victims != 0; victims &= victims - 1 {
			lines |= board.Between(from, victims.First())
			canCapture = true
		}
	}
	return lines, canCapture
}
