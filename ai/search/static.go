package search

import (
	"errant/ai/eval"
	"errant/rules/board"
)

// An evalCache holds recent evaluations, each in the low 16 bits of its key.
// It is small enough to stay near the processor, as the table is not.
type evalCache [1 << 14]uint64

func (c *evalCache) slot(key uint64) *uint64 { return &c[key%uint64(len(c))] }

// evaluate returns the static evaluation, as this searcher sees it.
func (w *worker) evaluate(f *frame) Score {
	const scoreBits = 1<<16 - 1
	cached := w.recent.slot(f.key)
	if *cached|scoreBits != f.key|scoreBits {
		*cached = f.key&^scoreBits | uint64(uint16(w.judge(&f.pos)))
	}
	return Score(int16(*cached)) + w.handicap.misjudge(f)
}

// judge leaves a bare royal piece to the fitted evaluation, which knows how to mate it.
// The games that a network learns from end before that.
func (w *worker) judge(p *board.Position) int {
	if w.network != nil && !eval.HasBareRoyal(p) {
		return w.network.Evaluate(p)
	}
	score := w.evaluator.Evaluate(p)
	if w.Event && p.Pieces(board.White, board.Knight) != 0 && p.Pieces(board.Black, board.Knight) != 0 {
		return (score + w.ifEvent.Evaluate(p)) / 2
	}
	return score
}

// correct adjusts an evaluation by its past errors, and lets it fade as the
// fifty-move rule draws near.
func (w *worker) correct(f *frame, static Score) Score {
	return static*Score(256-min(f.pos.HalfMoves(), 100))/256 + w.history.correction(&f.pos)
}
