package search

import (
	"math"

	"errant/rules/board"
)

// A Handicap makes a search err as people do. The zero value is full strength. Its errors
// are fixed by the seed, so they stay the same from one iteration to the next.
//
// Its chances are in thousandths, and grow with a move's [obscurity]. An answer
// to check is never missed, nor is a recapture.
type Handicap struct {
	Seed uint64
	// Noise is the largest random error in a position's evaluation.
	Noise Score
	// Oversight is the chance of not seeing a move that lies ahead. It does not apply to
	// the captures that answer the root's move.
	Oversight int
	// Lapse is the chance of not seeing one of those captures, or a capture or mate at
	// the root.
	Lapse int
	// SacrificeMargin is what a root move that hangs a piece must seem to gain.
	SacrificeMargin Score
	// LastMoved is the square that the opponent has just moved to, and LastCaptured the same
	// if that move captured. A player notices what happens there.
	LastMoved, LastCaptured board.Bitboard

	// Side is the player that the two biases are for. Either may be nil.
	Side board.Color
	// EvalBias is added to that player's evaluation of a position.
	EvalBias func(*board.Position) Score
	// MoveBias is added to its score for a ply of the root's turn.
	MoveBias func(*board.Position, board.Move) Score
}

// chanceScale is a chance of 1.
const chanceScale = 1000

// evalError returns the error in a position's evaluation, for the side to move. It is
// small enough to be inlined, and so costs full strength next to nothing.
func (h *Handicap) evalError(f *frame) Score {
	if h.Noise == 0 && h.EvalBias == nil {
		return 0
	}
	return h.noiseAndBias(f)
}

func (h *Handicap) noiseAndBias(f *frame) Score {
	noise := Score(h.pseudoRandom(f.key, 2*int(h.Noise)+1)) - h.Noise
	switch {
	case h.EvalBias == nil:
		return noise
	case f.pos.Turn() == h.Side:
		return noise + h.EvalBias(&f.pos)
	}
	return noise - h.EvalBias(&f.pos)
}

// overlooks reports whether the handicap hides a move below the root. Like evalError, it
// is small enough to be inlined.
func (w *worker) overlooks(ply int, m board.Move) bool {
	return w.handicap.Oversight != 0 && w.overlooksWithHandicap(ply, m)
}

func (w *worker) overlooksWithHandicap(ply int, m board.Move) bool {
	const maxTurnsAhead = 3 // past this, a move is no harder to see
	h := &w.handicap
	f := &w.frames[ply]
	if f.turn == 0 || f.inCheck || m.IsStep() {
		return false
	}
	if isNoisy(&f.pos, m) {
		if f.turn == 1 {
			isObviousThreat := h.LastMoved.Has(m.From()) && obscurity(f, m) == 0
			return !isObviousThreat && h.hasLapse(f, m)
		}
		opponentsMove := w.frames[ply-oneIf(f.pos.Stepped())].lastMove
		if m.To() == opponentsMove.To() { // It is a recapture.
			return false
		}
	}
	return h.misses(m, h.Oversight*obscurity(f, m)*min(f.turn, maxTurnsAhead))
}

// hasLapse reports whether a lapse hides a move. Every two points of obscurity give the
// lapse one more try, so an obscure move is missed more often, but never for certain.
func (h *Handicap) hasLapse(f *frame, m board.Move) bool {
	if h.Lapse == 0 {
		return false
	}
	chanceSeen := math.Pow(1-float64(h.Lapse)/chanceScale, 1+float64(obscurity(f, m))/2)
	return h.misses(m, int(chanceScale*(1-chanceSeen)))
}

// obscurity counts what makes a move hard to see: 2 if it is quiet (1 for a check), 1 if it
// goes backwards, 1 for every two squares that it passes, and 2 if a knight step has just
// opened its line. A short capture has none.
func obscurity(f *frame, m board.Move) int {
	from, to := m.From(), m.To()
	us := f.pos.Turn()
	passed := board.Between(from, to)
	quiet := !isNoisy(&f.pos, m)
	checks := quiet && f.picker.stage == stageQuiet && f.checkSquares[f.pos.At(from).Role()].Has(to)
	backward := board.Relative(us, to).Rank() < board.Relative(us, from).Rank()
	opened := f.lastMove.IsStep() && passed.With(to).Has(f.lastMove.From())
	return 2*oneIf(quiet) - oneIf(checks) + oneIf(backward) + passed.Count()/2 + 2*oneIf(opened)
}

// misses is true with the given chance. It depends on the move and not on the position, so
// that a threat which is missed in one line is missed in all.
func (h *Handicap) misses(m board.Move, chance int) bool {
	return h.pseudoRandom(uint64(m), chanceScale) < chance
}

// pseudoRandom returns a number below n that depends only on the key and the seed.
func (h *Handicap) pseudoRandom(key uint64, n int) int {
	return int(uint64(board.Scramble(key+uint64(board.Scramble(h.Seed)))) % uint64(n))
}

// biasesRoot reports whether the root's moves need searchBiasedChild.
func (h *Handicap) biasesRoot(root *board.Position) bool {
	return (h.MoveBias != nil || h.Lapse > 0 || h.SacrificeMargin > 0) && root.Turn() == h.Side
}

// searchBiasedChild is searchChild for a ply of the root's turn. It applies the handicap's
// move bias, its distrust of sacrifices and its lapses to the ply's score.
func (w *worker) searchBiasedChild(ply, depth int, alpha, beta Score, cutNode bool) Score {
	const lapsePenalty = 300
	h := &w.handicap
	f, next := &w.frames[ply], &w.frames[ply+1]
	m := next.lastMove
	var bias Score
	if h.MoveBias != nil {
		bias = h.MoveBias(&f.pos, m)
	}
	searchWith := func(bonus Score) Score {
		return w.negamax(ply, depth, alpha.plusUnlessMate(-bonus), beta.plusUnlessMate(-bonus), cutNode).plusUnlessMate(bonus)
	}
	score := searchWith(bias)
	if score > alpha && h.SacrificeMargin > 0 && hangsPiece(&f.pos, m) {
		next.pv = next.pv[:0]
		score = searchWith(bias - h.SacrificeMargin)
	}
	if m.IsStep() {
		return score
	}
	if score > max(alpha, draw) && canBeStalemated(&next.pos) { // A shallow search would not see it.
		return draw
	}
	canBeMissed := (isNoisy(&f.pos, m) || score.IsMate()) && !f.inCheck && !h.LastCaptured.Has(m.To())
	if canBeMissed && h.hasLapse(f, m) {
		return min(score, f.staticEval-lapsePenalty) // It cannot be left out, as it may be the only move.
	}
	return score
}

// canBeStalemated reports whether the side to move is in stalemate, or has a
// knight step that puts it there.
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
