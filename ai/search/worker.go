package search

import (
	"slices"
	"time"
	"unsafe"

	"errant/ai/eval"
	"errant/ai/nnue"
	"errant/rules/board"
)

const (
	// MaxDepth is the deepest search, in turns.
	MaxDepth = 100

	maxPly = 128

	// noKey stands in worker.keys for a position that may recur without a draw.
	noKey = 0
)

// A frame is the search's state at one ply of the current line. In Peaceful
// Knights a knight step is a ply, after which the same side moves again.
type frame struct {
	pos      board.Position
	key      uint64
	turn     int // whole turns since the root
	inCheck  bool
	static   Score // the corrected evaluation, or noScore
	last     board.Move
	after    [2]*moveTable // merits of replies to the latest moves, newest first
	excluded board.Move    // left out, to see whether it is the only good move
	killer   board.Move    // the killer move: the last quiet one to cut off at this ply
	cutoffs  int           // among this ply's nodes lately

	laterStep          bool           // last is a knight step, and not the first one tried
	ownLines, foeLines board.Bitboard // of fire; set with the knight steps

	attacked  board.Bitboard    // by the opponent
	checking  [8]board.Bitboard // where each role would give check; set with the quiet moves
	tried     []board.Move      // the moves that have failed here
	line      []board.Move      // the best line from here
	picker    picker
	generated board.MoveList
}

// A worker is one thread of a search. It allocates nothing while it runs.
type worker struct {
	*shared
	evaluator *eval.Evaluator
	ifEvent   *eval.Evaluator // for Config.Event
	network   *nnue.Evaluator // for Config.Network
	history   history
	recent    evalCache
	frames    [maxPly + 2]frame

	// keys has the position at the start of each turn: the game's, then the line's.
	// A return to any of them is a draw, so one that is not is stored as noKey.
	keys      []uint64
	statics   [maxPly + 2]Score // by turn since the root
	rootIndex int

	roots     []rootMove
	rootDepth int
	nodes     int
	nextPoll  int
	leads     bool // only the first worker watches the limits
	partial   bool // the handicap has a say in the choice of a turn
	hurried   bool // out of time in the first iteration, which goes on without captures
	stopped   bool
}

func newWorker(s *shared) *worker {
	w := &worker{shared: s, evaluator: eval.New(s.Rules, s.Weights)}
	if s.Network != nil {
		w.network = nnue.New(s.Network)
	}
	if s.Event {
		w.ifEvent = eval.New(board.Peaceful, eval.Fitted(board.Peaceful))
	}
	moves := make([]board.Move, 2*maxPly*len(w.frames))
	for i := range w.frames {
		w.frames[i].line, w.frames[i].tried, moves = moves[:0:maxPly], moves[maxPly:maxPly:2*maxPly], moves[2*maxPly:]
	}
	return w
}

// begin sets the worker at the last of a game's positions.
func (w *worker) begin(game []board.Position) {
	w.rootIndex = len(game) - 1
	w.setKeys(game)
	w.nodes, w.nextPoll, w.rootDepth, w.hurried, w.stopped = 0, 0, 0, false, false

	root := &w.frames[0]
	root.pos, root.key = game[w.rootIndex], uint64(game[w.rootIndex].Hash())
	root.inCheck, w.partial = root.pos.InCheck(), w.handicap.isPartial(&root.pos)
	for i := range root.after {
		root.after[i] = &w.history.replies[board.NoPiece][i]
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

// enter makes a move (copy-make), or the null move for NoMove,
// and returns the next ply's frame.
func (w *worker) enter(ply int, m board.Move) *frame {
	f, next := &w.frames[ply], &w.frames[ply+1]
	next.pos = f.pos
	next.last, next.turn, next.laterStep = m, f.turn, false
	piece := board.NoPiece
	if m == board.NoMove {
		next.pos.Pass()
	} else {
		piece = f.pos.At(m.From())
		next.pos.Play(m)
		w.nodes++
	}
	next.key = uint64(next.pos.Hash())
	prefetch(unsafe.Pointer(w.recent.slot(next.key)))
	next.inCheck = next.pos.InCheck()
	next.after = [...]*moveTable{&w.history.replies[piece&15][m.To()], f.after[0]}
	next.line = next.line[:0]
	if !m.IsStep() {
		next.turn++
		w.keys[w.rootIndex+next.turn] = next.key
	}
	if w.nodes >= w.nextPoll {
		w.poll()
	}
	return next
}

// poll sees whether the search must stop. The first iteration always finishes,
// but a board full of queens must not make it endless.
func (w *worker) poll() {
	const interval, firstIteration = 512, 20000
	w.nextPoll = w.nodes + interval
	if left := w.limits.Nodes - w.nodes; left > 0 {
		w.nextPoll = w.nodes + min(left, interval)
	}
	switch {
	case !w.leads:
		w.stopped = w.halt.Load()
	case w.rootDepth > 1:
		w.stopped = w.spent()
	default:
		w.hurried = w.nodes >= firstIteration && w.spent()
	}
}

func (w *worker) spent() bool {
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
	if p.HalfMoves() >= 100 {
		return !f.inCheck || p.Status() != board.Checkmate
	}
	now := w.rootIndex + f.turn
	for i := now - 4; i >= max(now-p.HalfMoves(), 0); i -= 2 {
		if w.keys[i] == f.key {
			return true
		}
	}
	return p.ByRole(board.Pawn) == 0 && p.Dead()
}

// noMoves scores a position in which the side to move has no legal ply.
func (f *frame) noMoves() Score {
	if f.inCheck {
		return matedAt(f.turn)
	}
	return draw
}

func (f *frame) setLine(m board.Move, next *frame) {
	f.line = append(append(f.line[:0], m), next.line...)
}
