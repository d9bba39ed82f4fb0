package search

import "errant/rules/board"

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
	if !w.uses(marginPruning) {
		return 0, false
	}
	if n.depth <= 8 && n.estimate-Score(w.margins[reverseFutilityByDepth]*n.depth-w.margins[reverseFutilityImproving]*oneIf(n.improving)) >= n.beta {
		return (n.estimate + n.beta) / 2, true
	}
	if n.depth <= 3 && n.estimate+Score(w.margins.at(razorBase, razorByDepth, n.depth)) < n.alpha {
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
	depth := n.depth - (w.margins[nullMoveReduction]+n.depth*(reductionUnit/3+1))/reductionUnit - min(int(n.estimate-n.beta)/w.margins[nullMoveLead], 3)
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
	bar := stored - Score(w.margins[singularByDepth]*n.depth/16)
	n.excluded = hashMove
	score = w.search(n.ply, (n.depth-1)/2, bar-1, bar, n.expectCut)
	n.excluded = board.NoMove
	switch {
	case score < bar:
		return 1 + oneIf(!n.principal && score < bar-Score(w.margins[doubleExtension])), 0, false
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
		return n.depth <= 7 && n.picker.stage == stageBadNoisy && !seeAtLeast(&n.pos, m, Score(-w.margins[noisyLossByDepth]*n.depth))
	}
	if w.isLate(n, m) {
		n.picker.skipQuiets = true
		return true
	}
	if m.IsStep() {
		return false
	}
	merit := w.history.quietMerit(n.frame, m)
	depth := max(n.depth-w.reductions.of(n.depth, n.count)/reductionUnit+merit/8192, 0)
	if !n.inCheck && !n.checking[n.pos.At(m.From()).Role()].Has(m.To()) {
		if depth <= 7 && n.static+Score(w.margins.at(futilityBase, futilityByDepth, depth)) <= n.alpha ||
			n.depth <= 4 && merit < -w.margins[historyByDepth]*n.depth {
			return true
		}
	}
	return n.attacked.Has(m.To()) && !seeAtLeast(&n.pos, m, Score(-w.margins[quietLossByDepth]*depth*depth-20))
}

// isLate reports whether a quiet move or a step is past its node's quota. Most moves
// that failed after one knight step are no better after another, so fewer are tried.
func (w *worker) isLate(n *node, m board.Move) bool {
	base, byDepth := quotaBase, quotaByDepth
	switch {
	case m.IsStep():
		base, byDepth = stepQuotaBase, stepQuotaByDepth
	case n.laterStep && !n.inCheck:
		base, byDepth = laterQuotaBase, laterQuotaByDepth
	}
	return n.count > w.margins.at(base, byDepth, n.depth*n.depth)>>(5-oneIf(n.improving))
}

// reduction is the late move reduction: how much shallower a first search is.
func (w *worker) reduction(n *node, m board.Move, next *frame) int {
	r := w.reductions.of(n.depth, n.count)
	if isNoisy(&n.pos, m) {
		r -= reductionUnit + int(*w.history.capture(&n.pos, m))/8
	} else {
		r -= w.history.quietMerit(n.frame, m) / w.margins[meritPerReduction]
	}
	r += w.margins[reductionAtCut]*oneIf(n.expectCut) + w.margins[reductionNotImproving]*oneIf(!n.improving)
	if m.IsStep() {
		r += w.margins[stepReduction] - w.margins[lineStepRelief]*oneIf(n.ownLines.Has(m.From()) || n.foeLines.Has(m.To()))
	} else if n.laterStep {
		r += w.margins[laterReduction]
	}
	r += reductionUnit * oneIf(next.cutoffs > 3)
	r -= reductionUnit * (oneIf(n.wasPrincipal) + oneIf(next.inCheck) + oneIf(m == n.killer))
	return r / reductionUnit
}
