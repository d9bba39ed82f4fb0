package search

import (
	"slices"
	"time"
	"unsafe"

	"errant/ai/nnue"
	"errant/rules/board"
)

const (
	// MaxDepth is the deepest search, in turns.
	MaxDepth = 100

	maxPly = 128

	// fiftyMoves is the half-move clock at which the game is drawn.
	fiftyMoves = 100

	// noKey stands in worker.keys for a position that may recur without a draw.
	noKey = 0
)

// A frame is the search's state at one ply of the current line. In Peaceful
// Knights a knight step is a ply, after which the same side moves again.
type frame struct {
	pos        board.Position
	key        uint64 // the Zobrist hash
	turn       int    // whole turns since the root
	inCheck    bool
	staticEval Score      // with its correction; noScore in check
	lastMove   board.Move // the move that led here; NoMove after a null move
	// continuations has the continuation history for each of the last two moves, newest first.
	continuations [2]*pieceToHistory
	lastTwoMoves  movePair
	excluded      board.Move // left out by a search for a singular extension
	killer        board.Move // the last quiet move to cause a cutoff at this ply
	cutoffs       int        // at this ply, among the children of the current parent

	afterLateStep bool // lastMove is a knight step, and not the first one tried
	// These are each side's capture lines (see captureLines), set when the knight steps are generated.
	ourLines, theirLines board.Bitboard

	attacked     board.Bitboard    // by the opponent
	checkSquares [8]board.Bitboard // where each role would give check; set when the quiet moves are generated
	failedMoves  []board.Move      // those searched here that did not raise alpha
	pv           []board.Move      // the principal variation from here
	picker       movePicker
	generated    board.MoveList
}

// A worker is one thread of a search. It allocates nothing while it runs.
type worker struct {
	*shared
	evaluator         evaluator
	peacefulEvaluator evaluator // for Config.Event
	history           history
	correction        correctionHistory
	evalCache         evalCache
	frames            [maxPly + 2]frame

	// keys has the position at the start of each turn: the game's, then the line's.
	// A return to any of them is a draw, so one that is not is stored as noKey.
	keys        []uint64
	staticEvals [maxPly + 2]Score // by turn since the root
	rootIndex   int               // in keys

	rootMoves    []rootMove
	rootDepth    int
	nodes        int
	nextCheck    int  // the node count at which to check the limits again
	isMain       bool // only the main worker watches the limits
	biasedRoot   bool // the handicap changes the scores of the root's own turn
	noQuiescence bool // the limits were reached in the first iteration, which goes on without captures
	stopped      bool
}

func newWorker(s *shared) *worker {
	w := &worker{shared: s, evaluator: newEvaluator(s.Rules, s.Network)}
	switch {
	case s.Event && s.Network != nil:
		w.peacefulEvaluator = newEvaluator(board.Peaceful, nnue.Trained(board.Peaceful))
	case s.Event:
		w.peacefulEvaluator = newEvaluator(board.Peaceful, nil)
	}
	// All the frames' lists share one allocation.
	memory := make([]board.Move, 2*maxPly*len(w.frames))
	nextList := func() []board.Move {
		list := memory[:0:maxPly]
		memory = memory[maxPly:]
		return list
	}
	for i := range w.frames {
		w.frames[i].pv = nextList()
		w.frames[i].failedMoves = nextList()
	}
	return w
}

// begin sets the worker at the last of a game's positions.
func (w *worker) begin(game []board.Position) {
	w.rootIndex = len(game) - 1
	w.setKeys(game)
	w.nodes = 0
	w.nextCheck = 0
	w.rootDepth = 0
	w.noQuiescence = false
	w.stopped = false

	root := &w.frames[0]
	root.pos = game[w.rootIndex]
	root.key = uint64(root.pos.Hash())
	root.inCheck = root.pos.InCheck()
	w.biasedRoot = w.handicap.biasesRoot(&root.pos)
	for i := range root.continuations { // The moves before the root count as moves of no piece.
		root.continuations[i] = &w.history.continuation[board.NoPiece][i]
	}
	w.frames[1].killer = board.NoMove
}

// setKeys records the game's positions that have occurred twice, since only a
// third occurrence draws.
//
// The root is the exception in a search for the best turn alone: if best play
// returns to the root once, it returns again. That does not hold for the other
// turns, whose player can choose better on the second visit.
func (w *worker) setKeys(game []board.Position) {
	w.keys = append(w.keys[:0], make([]uint64, len(game)+maxPly+1)...)
	root := &game[w.rootIndex]
	oldest := max(w.rootIndex-root.HalfMoves(), 0)
	for i := oldest; i <= w.rootIndex; i++ {
		w.keys[i] = uint64(game[i].RepetitionHash())
	}
	for i := w.rootIndex; i >= oldest; i-- {
		if !slices.Contains(w.keys[oldest:i], w.keys[i]) {
			w.keys[i] = noKey
		}
	}
	if !w.scoresAlternatives {
		w.keys[w.rootIndex] = uint64(root.Hash())
	}
}

// makeMove plays a move, or the null move for NoMove, into the next ply's frame, and
// returns that frame. The position is copied, so a move is never taken back.
func (w *worker) makeMove(ply int, m board.Move) *frame {
	f, next := &w.frames[ply], &w.frames[ply+1]
	next.pos = f.pos
	next.lastMove = m
	next.turn = f.turn
	next.afterLateStep = false
	piece := board.NoPiece
	if m == board.NoMove {
		next.pos.Pass()
	} else {
		piece = f.pos.At(m.From())
		next.pos.Play(m)
		w.nodes++
	}
	next.key = uint64(next.pos.Hash())
	prefetch(unsafe.Pointer(w.evalCache.slot(next.key)))
	next.inCheck = next.pos.InCheck()
	next.continuations = [...]*pieceToHistory{&w.history.continuation[piece&15][m.To()], f.continuations[0]}
	next.lastTwoMoves = f.lastTwoMoves.then(piece, m.To())
	next.pv = next.pv[:0]
	if !m.IsStep() {
		next.turn++
		w.keys[w.rootIndex+next.turn] = next.key
	}
	if w.nodes >= w.nextCheck {
		w.checkLimits()
	}
	return next
}

// checkLimits stops the worker if the search must end. The first iteration always
// finishes, but on a board full of queens it must drop the quiescence search to do so.
func (w *worker) checkLimits() {
	const interval, firstIterationNodes = 512, 20000
	w.nextCheck = w.nodes + interval
	if left := w.limits.Nodes - w.nodes; left > 0 {
		w.nextCheck = w.nodes + min(left, interval)
	}
	switch {
	case !w.isMain:
		w.stopped = w.stopHelpers.Load()
	case w.rootDepth > 1:
		w.stopped = w.reachedHardLimit()
	default:
		w.noQuiescence = w.nodes >= firstIterationNodes && w.reachedHardLimit()
	}
}

// reachedHardLimit reports whether the nodes or the time have run out, or the context has ended.
func (w *worker) reachedHardLimit() bool {
	return w.limits.Nodes > 0 && w.nodes >= w.limits.Nodes ||
		w.limits.Time > 0 && time.Since(w.started) >= w.limits.Time ||
		w.cancelled()
}

// isDraw reports a draw by rule. Within the line one repetition is enough: what
// was worth repeating once is worth repeating again. See setKeys for the game's
// earlier positions.
func (w *worker) isDraw(f *frame) bool {
	p := &f.pos
	if p.Stepped() {
		return false
	}
	if p.HalfMoves() >= fiftyMoves {
		return !f.inCheck || p.Status() != board.Checkmate
	}
	// A position can recur after four turns at the earliest, with the same side to move.
	now := w.rootIndex + f.turn
	for i := now - 4; i >= max(now-p.HalfMoves(), 0); i -= 2 {
		if w.keys[i] == f.key {
			return true
		}
	}
	return p.ByRole(board.Pawn) == 0 && p.Dead()
}

// mateOrStalemate scores a position in which the side to move has no legal ply.
func (f *frame) mateOrStalemate() Score {
	if f.inCheck {
		return matedAt(f.turn)
	}
	return draw
}

// updatePV makes the principal variation m, followed by the next frame's.
func (f *frame) updatePV(m board.Move, next *frame) {
	f.pv = append(append(f.pv[:0], m), next.pv...)
}
