// Package endgame solves Knightmate's pawnless endings of one or two pieces
// against a lone royal knight.
//
// Nothing is stored on disk. An ending's table is built when it is first asked
// for, and then kept: 4 MB for two pieces. Distances ignore the fifty-move rule,
// so a caller that cares adds [Result.Plies] to the position's count.
package endgame

import (
	"sync"
	"sync/atomic"

	"errant/rules/board"
)

// LongestMate is the length, in moves, of the longest forced mate in these endings.
const LongestMate = 16

// Verdict is the value of a position to the side to move.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota // not one of these endings, or not built yet
	Draw
	Win
	Loss
)

// Result is the outcome of a position with perfect play.
type Result struct {
	Verdict Verdict
	Plies   int // until mate, in a Win or Loss; 0 if mate is on the board
}

// Moves returns how many moves the winner still has to make.
func (r Result) Moves() int { return (r.Plies + 1) / 2 }

// Covers reports whether p is one of the endings that this package solves.
func Covers(p *board.Position) bool {
	const royals = 2
	if p.Rules() != board.Knightmate || p.Occupied().Count() > royals+maxPieces {
		return false
	}
	oneSideIsBare := !board.Several(p.Side(board.White)) || !board.Several(p.Side(board.Black))
	return oneSideIsBare && p.ByRole(board.Pawn) == 0 && p.Castling() == 0
}

// Probe looks up a position without waiting. If its table has not been built, Probe
// starts building it in the background and returns [Unknown].
func Probe(p *board.Position) Result { return lookUp(p, (*slot).tableIfReady) }

// Solve is like [Probe], but waits for the table, so its result does not depend on
// timing.
func Solve(p *board.Position) Result { return lookUp(p, (*slot).tableOrBuild) }

// Best returns the move that mates soonest, holds the draw or resists longest.
// It returns [board.NoMove] if p is not covered or the game is over.
func Best(p *board.Position) board.Move {
	if !Covers(p) {
		return board.NoMove
	}
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	best, lowest := board.NoMove, 0
	for _, m := range list.Moves() {
		next := p.After(m)
		score := Solve(&next).score() // for the opponent
		if best == board.NoMove || score < lowest {
			best, lowest = m, score
		}
	}
	return best
}

// score orders results from the quickest loss to the quickest win.
func (r Result) score() int {
	const beyondAnyMate = 1000
	switch r.Verdict {
	case Win:
		return beyondAnyMate - r.Plies
	case Loss:
		return r.Plies - beyondAnyMate
	default:
		return 0
	}
}

// lookUp implements Probe and Solve. fetch returns an ending's table, or nil if it is
// not ready.
func lookUp(p *board.Position, fetch func(*slot, material) *table) Result {
	if !Covers(p) {
		return Result{}
	}
	strong := board.White
	if board.Several(p.Side(board.Black)) {
		strong = board.Black
	}
	pieces, at := strongSide(p, strong)
	t := fetch(slotOf(pieces), pieces)
	switch {
	case t == nil:
		return Result{}
	case p.Turn() == strong:
		return t.resultForStrongSide(at, p.Royal(strong.Other()))
	default:
		return t.resultForLoneKnight(at, p.Royal(strong.Other()))
	}
}

// strongSide returns the strong side's pieces and their squares, the most valuable
// piece first.
func strongSide(p *board.Position, strong board.Color) (material, placement) {
	var pieces material
	at := placement{royal: p.Royal(strong)}
	n := 0
	for role := board.Queen; role >= board.Knight; role-- {
		for s := range p.Pieces(strong, role).All() {
			pieces[n], at.pieces[n] = role, s
			n++
		}
	}
	return pieces, at
}

// slot holds the table of one ending, which is built at most once.
type slot struct {
	once      sync.Once
	requested atomic.Bool // a background build has been started
	table     atomic.Pointer[table]
}

var (
	// slots is indexed by the strong side's two pieces.
	slots [board.RoleCount][board.RoleCount]slot
	// buildLock keeps background builds to one core, however many tables a search asks
	// for.
	buildLock sync.Mutex
)

func slotOf(pieces material) *slot { return &slots[pieces[0]][pieces[1]] }

// tableOrBuild returns the table, and first builds it or waits for it if need be.
func (s *slot) tableOrBuild(pieces material) *table {
	s.once.Do(func() { s.table.Store(build(pieces)) })
	return s.table.Load()
}

// tableIfReady returns the table if it is built. Otherwise it returns nil, and makes
// sure that a background build has been started.
func (s *slot) tableIfReady(pieces material) *table {
	if t := s.table.Load(); t != nil {
		return t
	}
	alreadyRequested := s.requested.Swap(true)
	if !alreadyRequested {
		go func() {
			buildLock.Lock()
			defer buildLock.Unlock()
			s.tableOrBuild(pieces)
		}()
	}
	return nil
}
