// Package engine plays the open games, which are those with no hidden pieces. It joins
// the search to the opening books, the endgame tables and the mate solver, and weakens it
// to play as each opponent. The Ghostrider player uses its settings and handicaps too.
package engine

import (
	"context"
	"fmt"

	"errant/ai/endgame"
	"errant/ai/nnue"
	"errant/ai/search"
	"errant/rules/board"
)

// searchVersion rises when the search at full strength changes.
const searchVersion = 2

// ID names the engine at full strength, so that what another one has worked out can be
// recognised. It changes with the networks, and on a processor that cannot use them.
func ID() string { return fmt.Sprintf("search %d, networks %08x", searchVersion, nnue.Checksum()) }

// An Engine searches at full strength, in any of the open games. Its zero
// value is ready, and it allocates its memory when it first needs it.
type Engine struct {
	Megabytes, Threads int
	Event              bool // orthodox play may yet turn into Peaceful Knights

	searcher      *search.Searcher
	searcherRules board.Rules
	lookUpEndgame func(*board.Position) endgame.Result // for the current search; nil for no tables
}

// Searcher returns the searcher for a game. Only the latest game's is kept, as
// it is most of a player's memory.
func (e *Engine) Searcher(rules board.Rules) *search.Searcher {
	if e.searcher != nil && e.searcherRules == rules {
		return e.searcher
	}
	config := search.Strongest(rules)
	config.Megabytes = e.Megabytes
	config.Threads = e.Threads
	config.Event = e.Event && rules == board.Orthodox
	if rules == board.Knightmate {
		config.Tablebase = e.tablebaseScore
	}
	e.searcher = nil // so that the old one can be collected while the new one is made
	e.searcher = search.New(config)
	e.searcherRules = rules
	return e.searcher
}

// Search finds the best turn in the last of a game's positions. It first looks for a mate
// in two with the solver. Progress, if not nil, is called after each depth of the search.
func (e *Engine) Search(ctx context.Context, game []board.Position, limits search.Limits, progress func(search.Result)) search.Result {
	root := &game[len(game)-1]
	mate, found := findShortMate(ctx, root, limits)
	if found {
		return mate
	}
	if limits.Time > 0 {
		limits.Time = max(limits.Time-mate.Elapsed, 1)
	}
	e.lookUpEndgame = endgameLookUpFor(root, limits)
	return e.Searcher(root.Rules()).Search(ctx, game, limits, progress)
}

// endgameLookUpFor says how a search uses the endgame tables, which are built on demand.
// With many pieces it uses none, since one stray line would have a table built for nothing.
// A search that must repeat exactly waits for a missing table. Any other goes on without it.
func endgameLookUpFor(root *board.Position, limits search.Limits) func(*board.Position) endgame.Result {
	const maxPieces = 7
	switch {
	case root.Occupied().Count() > maxPieces:
		return nil
	case limits.Nodes > 0 && limits.Time == 0:
		return endgame.Solve
	default:
		return endgame.Probe
	}
}

// tablebaseScore returns a position's exact score, if the endgame tables have it. It
// reports false for a mate that the fifty-move rule might prevent.
func (e *Engine) tablebaseScore(p *board.Position) (search.Score, bool) {
	const fiftyMoves = 100
	if e.lookUpEndgame == nil || !endgame.Covers(p) {
		return 0, false
	}
	if p.ByRole(board.Queen) != 0 && p.Occupied().Count() > 3 {
		return 0, false // A queen and another piece mate too soon to be worth a table's memory.
	}
	result := e.lookUpEndgame(p)
	inTime := p.HalfMoves()+result.Plies <= fiftyMoves
	switch result.Verdict {
	case endgame.Win:
		return search.Mate - search.Score(result.Plies), inTime
	case endgame.Loss:
		return search.Score(result.Plies) - search.Mate, inTime
	default:
		return 0, result.Verdict == endgame.Draw
	}
}
