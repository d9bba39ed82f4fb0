package search

import "errant/internal/board"

// quiesce follows captures and answers to check until the position is calm
// enough to evaluate.
func (w *worker) quiesce(ply int, alpha, beta Score) Score {
	f := &w.frames[ply]
	if score, ok := w.outcome(ply); ok {
		return score
	}
	known, score := w.lookUp(f)
	if beta-alpha == 1 && known.bound().proves(score, beta) {
		return score
	}

	raw, best := noScore, noScore
	if !f.inCheck {
		raw, best = w.guess(f, known)
		if best >= beta {
			if known == 0 {
				w.table.store(f.key, makeEntry(board.NoMove, best, raw, 0, atLeast, false))
			}
			return best
		}
	}

	var bestMove board.Move
	if f.pos.StepDue() {
		best = w.quiesceSteps(ply, best, max(alpha, best), beta)
	} else {
		best, bestMove = w.quiesceMoves(ply, best, max(alpha, best), beta)
	}
	if best == noScore {
		return f.noMoves()
	}
	b := atMost
	if best >= beta {
		b = atLeast
	}
	if !w.stopped {
		w.table.store(f.key, makeEntry(bestMove, best.later(-f.turn), raw, 0, b, known.principal()))
	}
	return best
}

// quiesceMoves tries to better the score of standing still.
func (w *worker) quiesceMoves(ply int, best, alpha, beta Score) (Score, board.Move) {
	f := &w.frames[ply]
	f.attacked = 0
	f.picker.start(board.NoMove)
	f.picker.skipQuiets = !f.inCheck
	bestMove := board.NoMove
	for m := w.nextMove(f); m != board.NoMove; m = w.nextMove(f) {
		if best > -decisive && f.picker.stage > stageGoodNoisy {
			break
		}
		if !f.inCheck && (w.handicap.overlooks(f, m) || fallsShort(f, m, alpha)) {
			continue
		}
		w.enter(ply, m)
		score := -w.quiesce(ply+1, -beta, -alpha)
		best = max(best, score)
		if score > alpha {
			alpha, bestMove = score, m
			if score >= beta {
				break
			}
		}
	}
	return best, bestMove
}

// fallsShort reports a capture that wins nothing when alpha is well out of reach.
func fallsShort(f *frame, m board.Move, alpha Score) bool {
	const margin = 150
	return f.static+margin <= alpha && !gains(&f.pos, m, 1)
}

// quiesceSteps tries the knight steps that can matter to a capture: one for
// each knight that stands in its own side's way, or else any one. In check it
// goes on until a step saves the game.
func (w *worker) quiesceSteps(ply int, best, alpha, beta Score) Score {
	f := &w.frames[ply]
	p, us := &f.pos, f.pos.Turn()
	knights := p.Pieces(us, board.Knight)
	var movers, lines board.Bitboard
	for prey := p.Side(us.Other()) &^ (p.ByRole(board.Knight) | p.ByRole(board.King)); prey != 0; prey &= prey - 1 {
		for hunters := p.Attackers(prey.First(), p.Occupied()&^knights) & p.Side(us); hunters != 0; hunters &= hunters - 1 {
			movers |= knights
			lines |= board.Between(prey.First(), hunters.First())
		}
	}
	if f.inCheck {
		movers, lines = knights, 0
	} else if lines&knights != 0 {
		movers = lines & knights
	}
	if movers == 0 {
		return best
	}

	f.attacked = 0
	f.picker.start(board.NoMove)
	for m := w.nextMove(f); m != board.NoMove && movers != 0 && best < beta; m = w.nextMove(f) {
		if !movers.Has(m.From()) || lines.Has(m.To()) {
			continue
		}
		next := w.enter(ply, m)
		if next.inCheck && !f.inCheck {
			continue
		}
		best = max(best, w.quiesce(ply+1, max(alpha, best), beta))
		switch {
		case f.inCheck && (next.inCheck || best <= -decisive):
		case lines.Has(m.From()):
			movers = movers.Without(m.From())
		default:
			return best
		}
	}
	return best
}
