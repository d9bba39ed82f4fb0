package search

import (
	"math"
	"sync"

	"errant/internal/game/board"
)

// prune gives up on a whole node that is very likely outside the window.
func (w *worker) prune(n *node) (Score, bool) {
	if !n.principal && !n.inCheck && n.excluded == board.NoMove && !n.beta.IsMate() {
		if score, done := w.pruneByMargin(n); done {
			return score, true
		}
		if score, done := w.pruneNullMove(n); done {
			return score, true
		}
	}
	// Internal iterative reduction (IIR): a node with no hash move was of no
	// interest so far, and would be slow to search with its moves in poor order.
	if w.uses(iterativeReductions) && n.depth >= 4 && n.stored.move() == board.NoMove && n.excluded == board.NoMove && (n.principal || n.expectCut) {
		n.depth--
	}
	return 0, false
}

// pruneByMargin trusts an evaluation that is far from the window, near the
// leaves: reverse futility pruning above beta, and razoring below alpha.
func (w *worker) pruneByMargin(n *node) (Score, bool) {
	if !w.uses(margins) {
		return 0, false
	}
	if n.depth <= 8 && n.estimate-Score(85*n.depth-60*oneIf(n.improving)) >= n.beta {
		return (n.estimate + n.beta) / 2, true
	}
	if n.depth <= 3 && n.estimate+Score(150+200*n.depth) < n.alpha {
		score := w.quiesce(n.ply, n.alpha, n.beta)
		return score, score <= n.alpha
	}
	return 0, false
}

// pruneNullMove is null move pruning: a position that holds even if the opponent
// moves twice needs no full search. With only pawns, zugzwang is too common.
func (w *worker) pruneNullMove(n *node) (Score, bool) {
	if !w.uses(nullMove) || n.depth < 3 || n.estimate < n.beta || n.last == board.NoMove || n.pos.Stepped() || !hasNonPawnMaterial(&n.pos) {
		return 0, false
	}
	depth := n.depth - 4 - n.depth/3 - min(int(n.estimate-n.beta)/200, 3)
	w.enter(n.ply, board.NoMove)
	score := w.descend(n.ply, depth, n.alpha, n.beta, !n.expectCut)
	if score.IsMate() {
		return n.beta, score > 0
	}
	return score, score >= n.beta
}

func hasNonPawnMaterial(p *board.Position) bool {
	pieces := p.Side(p.Turn()) &^ (p.ByRole(board.Pawn) | p.ByRole(board.King))
	if p.Rules() == board.Peaceful {
		pieces &^= p.ByRole(board.Knight)
	}
	return pieces != 0
}

// testSingular searches the node without the hash move. If nothing else comes
// near it, that move gets a singular extension; if something else also reaches
// beta, the node is done (multi-cut).
func (w *worker) testSingular(n *node, hashMove board.Move) (extension int, score Score, done bool) {
	stored := n.stored.score()
	if !w.uses(singularExtensions) || n.depth < 6 || hashMove == board.NoMove || n.stored.depth() < n.depth-3 ||
		n.stored.bound()&atLeast == 0 || stored.IsMate() || n.turn >= 2*w.rootDepth {
		return 0, 0, false
	}
	bar := stored - Score(3*n.depth/2)
	n.excluded = hashMove
	score = w.search(n.ply, (n.depth-1)/2, bar-1, bar, n.expectCut)
	n.excluded = board.NoMove
	switch {
	case score < bar:
		return 1 + oneIf(!n.principal && score < bar-25), 0, false
	case bar >= n.beta && !n.principal:
		return 0, bar, true
	case stored >= n.beta || n.expectCut:
		return -1, 0, false
	}
	return 0, 0, false
}

// isFutile reports whether a move is too unpromising to search: by late move
// pruning (its place), futility pruning, history pruning or SEE pruning.
func (w *worker) isFutile(n *node, m board.Move) bool {
	if n.turn == 0 || !w.uses(futility) {
		return false
	}
	if isNoisy(&n.pos, m) {
		return n.depth <= 7 && n.picker.stage == stageBadNoisy && !seeAtLeast(&n.pos, m, Score(-100*n.depth))
	}
	quota := (3 + n.depth*n.depth) / (2 - oneIf(n.improving))
	if n.count > quota {
		n.picker.skipQuiets = true
		return true
	}
	if m.IsStep() {
		return false
	}
	merit := w.history.quietMerit(n.frame, m)
	depth := max(n.depth-w.reductions.of(n.depth, n.count)/reductionUnit+merit/8192, 0)
	if !n.inCheck && !n.checking[n.pos.At(m.From()).Role()].Has(m.To()) {
		if depth <= 7 && n.static+Score(100+100*depth) <= n.alpha || n.depth <= 4 && merit < -4000*n.depth {
			return true
		}
	}
	return n.attacked.Has(m.To()) && !seeAtLeast(&n.pos, m, Score(-25*depth*depth-20))
}

// reduction is the late move reduction: how much shallower a first search is.
func (w *worker) reduction(n *node, m board.Move, next *frame) int {
	r := w.reductions.of(n.depth, n.count)
	if isNoisy(&n.pos, m) {
		r -= reductionUnit + int(*w.history.capture(&n.pos, m))/8
	} else {
		r -= w.history.quietMerit(n.frame, m) / 10
	}
	r += reductionUnit * (3*oneIf(n.expectCut) + oneIf(!n.improving) + 2*oneIf(next.cutoffs > 3)) / 2
	r -= reductionUnit * (oneIf(n.wasPrincipal) + oneIf(next.inCheck) + oneIf(m == n.killer))
	return r / reductionUnit
}

// Reductions are worked out in fractions of a turn.
const reductionUnit = 1024

// A reductionTable grows with the logarithms of the depth and the move's place.
type reductionTable [64][64]int16

func (t *reductionTable) of(depth, count int) int {
	return int(t[min(depth, 63)&63][min(count, 63)&63])
}

var reductions = sync.OnceValue(func() *reductionTable {
	var t reductionTable
	for depth := 1; depth < len(t); depth++ {
		for count := 1; count < len(t[depth]); count++ {
			t[depth][count] = int16(reductionUnit * (0.8 + math.Log(float64(depth))*math.Log(float64(count))/2.4))
		}
	}
	return &t
})
