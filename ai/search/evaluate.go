package search

import (
	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

// An evaluator scores positions as in one game.
type evaluator struct {
	fitted  *eval.Evaluator
	network *nnue.Evaluator // may be nil
}

func newEvaluator(rules board.Rules, network *nnue.Network) evaluator {
	e := evaluator{fitted: eval.New(rules, eval.Fitted(rules))}
	if network != nil {
		e.network = nnue.New(rules, network)
	}
	return e
}

// evaluate uses the network if there is one. Against a bare royal piece it uses the
// fitted evaluation, which knows how to mate: a network's training games end before that.
func (e evaluator) evaluate(p *board.Position) int {
	if e.network != nil && !eval.HasBareRoyal(p) {
		return e.network.Evaluate(p)
	}
	return e.fitted.Evaluate(p)
}

// An evalCache holds recent evaluations, each in the low 16 bits of its position's key.
// Unlike the transposition table, it is small enough to stay in the processor's cache.
type evalCache [1 << 14]uint64

func (c *evalCache) slot(key uint64) *uint64 { return &c[key%uint64(len(c))] }

// evaluate returns the static evaluation, plus the noise that weakens a handicapped player.
func (w *worker) evaluate(f *frame) Score {
	const scoreMask = 1<<16 - 1
	cached := w.evalCache.slot(f.key)
	isHit := *cached|scoreMask == f.key|scoreMask // The slot's other 48 bits are the key's.
	if !isHit {
		*cached = f.key&^scoreMask | uint64(uint16(w.computeEval(&f.pos)))
	}
	return Score(int16(*cached)) + w.handicap.evalError(f)
}

func (w *worker) computeEval(p *board.Position) int {
	score := w.evaluator.evaluate(p)
	if w.Event && p.Pieces(board.White, board.Knight) != 0 && p.Pieces(board.Black, board.Knight) != 0 {
		score = (score + w.peacefulEvaluator.evaluate(p)) / 2
	}
	if w.ExtraTerms != nil {
		score += w.ExtraTerms(p)
	}
	return score
}

// correctEval shrinks an evaluation as a draw by the fifty-move rule nears, and adds the
// correction history.
func (w *worker) correctEval(f *frame, raw Score) Score {
	shrunk := raw * Score(256-min(f.pos.HalfMoves(), fiftyMoves)) / 256
	if w.params[correctionRate] == 0 { // The history is empty, and slow to read.
		return shrunk
	}
	return shrunk + w.correction.estimate(f, &w.params)
}
