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

// LongestMate is the most moves that a mate takes in any of these endings.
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

// Result is what perfect play makes of a position.
type Result struct {
	Verdict Verdict
	Plies   int // until mate, in a Win or Loss; 0 if mate is on the board
}

// Moves returns how many moves the winner still has to make.
func (r Result) Moves() int { return (r.Plies + 1) / 2 }

// Covers reports whether p is one of the endings that this package solves.
func Covers(p *board.Position) bool {
	const mostMen = 2 + maxPieces
	return p.Rules() == board.Knightmate && p.Occupied().Count() <= mostMen &&
		p.ByRole(board.Pawn)|p.Castling() == 0 &&
		(!board.Several(p.Side(board.White)) || !board.Several(p.Side(board.Black)))
}

// Probe never waits. If p's table is missing it returns [Unknown] and has the
// table built in the background.
func Probe(p *board.Position) Result { return lookUp(p, (*slot).tableIfReady) }

// Solve is like [Probe] but waits for the table, so it always answers alike.
func Solve(p *board.Position) Result { return lookUp(p, (*slot).tableOrBuild) }

// Best returns the move that mates soonest, holds the draw or resists longest.
// It returns [board.NoMove] if p is not covered or the game is over.
func Best(p *board.Position) board.Move {
	if !Covers(p) {
		return board.NoMove
	}
	var list board.MoveList
	p.Generate(&list, board.AllMoves)
	best, least := board.NoMove, 0
	for _, m := range list.Moves() {
		next := p.After(m)
		if worth := Solve(&next).score(); best == board.NoMove || worth < least {
			best, least = m, worth
		}
	}
	return best
}

// worth orders results from the quickest loss to the quickest win.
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

func lookUp(p *board.Position, fetch func(*slot, material) *table) Result {
	if !Covers(p) {
		return Result{}
	}
	strong := board.White
	if board.Several(p.Side(board.Black)) {
		strong = board.Black
	}
	men, at := strongSide(p, strong)
	t := fetch(slotOf(men), men)
	switch {
	case t == nil:
		return Result{}
	case p.Turn() == strong:
		return t.resultForStrongSide(at, p.Royal(strong.Other()))
	default:
		return t.resultForLoneKnight(at, p.Royal(strong.Other()))
	}
}

// describe lists the strong side's pieces, the most valuable first.
func strongSide(p *board.Position, strong board.Color) (material, placement) {
	var men material
	at := placement{royal: p.Royal(strong)}
	n := 0
	for role := board.Queen; role >= board.Knight; role-- {
		for s := range p.Pieces(strong, role).All() {
			men[n], at.pieces[n] = role, s
			n++
		}
	}
	return men, at
}

// slot holds the table of one ending.
type slot struct {
	once      sync.Once
	requested atomic.Bool
	table     atomic.Pointer[table]
}

var (
	slots [board.RoleCount][board.RoleCount]slot
	// builder keeps background work to one core, however many tables a search wants.
	buildLock sync.Mutex
)

func slotOf(men material) *slot { return &slots[men[0]][men[1]] }

func (s *slot) tableOrBuild(men material) *table {
	s.once.Do(func() { s.table.Store(build(men)) })
	return s.table.Load()
}

func (s *slot) tableIfReady(men material) *table {
	t := s.table.Load()
	if t == nil && !s.requested.Swap(true) {
		go func() {
			buildLock.Lock()
			defer buildLock.Unlock()
			s.tableOrBuild(men)
		}()
	}
	return t
}
