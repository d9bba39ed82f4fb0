package search

import (
	"math"

	"errant/rules/board"
)

// A Handicap makes a search err as people do. Its errors are fixed by the seed,
// so they stay the same from one iteration to the next.
//
// Its chances are in thousandths, and grow with a move's [obscurity]. An answer
// to check is never missed, nor is a recapture.
type Handicap struct {
	Seed uint64
	// Noise is the most by which a position is misjudged.
	Noise Score
	// Oversight is the chance of not seeing a move that lies ahead. It spares
	// the captures that answer the searcher's own turn.
	Oversight int
	// Lapse is the chance of not seeing one of those, or a capture or mate in
	// the searcher's own turn.
	Lapse int
	// Caution is what a sacrifice must seem to gain before the searcher trusts it.
	Caution Score
	// Arrived is where the opponent has just moved to, and Taken the same if that
	// move captured. The eye is drawn there.
	Arrived, Taken board.Bitboard

	// Side is the player whose Bias and Taste these are. Either may be nil.
	Side board.Color
	// Bias is added to its evaluation of a position.
	Bias func(*board.Position) Score
	// Taste is added to its score for a ply of the turn that it must choose.
	Taste func(*board.Position, board.Move) Score
}

// misjudge returns the error in a position's evaluation, for the side to move.
func (h *Handicap) misjudge(f *frame) Score {
	if h.Noise == 0 && h.Bias == nil {
		return 0
	}
	return h.misjudgement(f)
}

func (h *Handicap) misjudgement(f *frame) Score {
	noise := Score(h.roll(f.key, 2*int(h.Noise)+1)) - h.Noise
	switch {
	case h.Bias == nil:
		return noise
	case f.pos.Turn() == h.Side:
		return noise + h.Bias(&f.pos)
	}
	return noise - h.Bias(&f.pos)
}

// overlooks reports whether a move that lies ahead goes unseen. Like misjudge, it
// is small enough to be inlined, and so costs full strength next to nothing.
func (w *worker) overlooks(ply int, m board.Move) bool {
	return w.handicap.Oversight != 0 && w.missesAhead(ply, m)
}

func (w *worker) missesAhead(ply int, m board.Move) bool {
	const farAhead = 3 // turns, past which a move is no harder to see
	h, f := &w.handicap, &w.frames[ply]
	if f.turn == 0 || f.inCheck || m.IsStep() {
		return false
	}
	switch previous := w.frames[ply-oneIf(f.pos.Stepped())].last; {
	case !isNoisy(&f.pos, m):
	case f.turn == 1:
		plainAttack := h.Arrived.Has(m.From()) && obscurity(f, m) == 0
		return !plainAttack && h.lapses(f, m)
	case previous.To() == m.To():
		return false
	}
	return h.misses(m, h.Oversight*obscurity(f, m)*min(f.turn, farAhead))
}

// lapses gives an obscure move more chances to be missed, yet never makes it sure.
func (h *Handicap) lapses(f *frame, m board.Move) bool {
	if h.Lapse == 0 {
		return false
	}
	seen := math.Pow(1-float64(h.Lapse)/1000, 1+float64(obscurity(f, m))/2)
	return h.misses(m, int(1000*(1-seen)))
}

// obscurity counts what makes a move hard to see: it is quiet, it goes backwards,
// it is long, or its line was opened by a knight's step. A short capture has none.
func obscurity(f *frame, m board.Move) int {
	from, to, us := m.From(), m.To(), f.pos.Turn()
	passed := board.Between(from, to)
	quiet := !isNoisy(&f.pos, m)
	checks := quiet && f.picker.stage == stageQuiet && f.checking[f.pos.At(from).Role()].Has(to)
	backward := board.Relative(us, to).Rank() < board.Relative(us, from).Rank()
	opened := f.last.IsStep() && passed.With(to).Has(f.last.From())
	return 2*oneIf(quiet) - oneIf(checks) + oneIf(backward) + passed.Count()/2 + 2*oneIf(opened)
}

// misses depends on the move and not on the position, so that a threat which is
// missed in one line is missed in all.
func (h *Handicap) misses(m board.Move, chance int) bool { return h.roll(uint64(m), 1000) < chance }

// roll returns a number below n.
func (h *Handicap) roll(key uint64, n int) int {
	return int(uint64(board.Scramble(key+uint64(board.Scramble(h.Seed)))) % uint64(n))
}

// isPartial reports whether the searcher has likes or lapses in choosing at root.
func (h *Handicap) isPartial(root *board.Position) bool {
	return (h.Taste != nil || h.Lapse > 0 || h.Caution > 0) && root.Turn() == h.Side
}

// weighChoice is descend for a ply of the turn that a partial searcher must choose.
func (w *worker) weighChoice(ply, depth int, alpha, beta Score, expectCut bool) Score {
	const poor = 300
	h, f, next := &w.handicap, &w.frames[ply], &w.frames[ply+1]
	m, taste := next.last, Score(0)
	if h.Taste != nil {
		taste = h.Taste(&f.pos, m)
	}
	scoreWith := func(bonus Score) Score {
		return w.searchNext(ply, depth, alpha.plus(-bonus), beta.plus(-bonus), expectCut).plus(bonus)
	}
	score := scoreWith(taste)
	if score > alpha && h.Caution > 0 && HangsPiece(&f.pos, m) {
		next.line = next.line[:0]
		score = scoreWith(taste - h.Caution)
	}
	switch {
	case m.IsStep():
	case score > max(alpha, draw) && canBeStalemated(&next.pos): // A shallow search would not see it.
		return draw
	case (isNoisy(&f.pos, m) || score.IsMate()) && !f.inCheck && !h.Taken.Has(m.To()) && h.lapses(f, m):
		return min(score, f.static-poor) // It cannot be left out, as it may be the only move.
	}
	return score
}

// canBeStalemated reports whether the side to move is in stalemate, or has a
// knight's step that puts it there.
func canBeStalemated(p *board.Position) bool {
	var plies board.MoveList
	p.Generate(&plies, board.AllMoves)
	for _, m := range plies.Moves() {
		if m.IsStep() && canBeStalemated(new(p.After(m))) {
			return true
		}
	}
	return plies.Len() == 0 && !p.InCheck()
}
