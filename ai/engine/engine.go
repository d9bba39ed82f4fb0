// Package engine plays the open games: it joins the search to the endgame
// tables, the mate solver and the cast, and speaks in the terms of package
// rules. Package ai is its public face.
package engine

import (
	"context"

	"errant/ai/endgame"
	"errant/ai/search"
	"errant/rules/board"
)

// An Engine searches at full strength, in any of the open games. Its zero
// value is ready, and it takes its memory when it first needs it.
type Engine struct {
	Megabytes, Threads int
	Event              bool // orthodox play may yet turn into Peaceful Knights

	searcher *search.Searcher
	rules    board.Rules                          // the searcher's
	tables   func(*board.Position) endgame.Result // for the search that is running, or nil
}

// Searcher returns the searcher for a game. Only the latest game's is kept, as
// it is most of a player's memory.
func (e *Engine) Searcher(rules board.Rules) *search.Searcher {
	if e.searcher == nil || e.rules != rules {
		config := search.Strongest(rules)
		config.Megabytes, config.Threads = e.Megabytes, e.Threads
		config.Event = e.Event && rules == board.Orthodox
		if rules == board.Knightmate {
			config.Oracle = e.probe
		}
		e.searcher = nil // so that its memory can go to the new one
		e.searcher, e.rules = search.New(config), rules
	}
	return e.searcher
}

// Search finds the best turn in the last of a game's positions.
func (e *Engine) Search(ctx context.Context, game []board.Position, limits search.Limits, progress func(search.Result)) search.Result {
	root := &game[len(game)-1]
	mate, found := findShortMate(ctx, root, limits)
	if found {
		return mate
	}
	if limits.Time > 0 {
		limits.Time = max(limits.Time-mate.Elapsed, 1)
	}
	e.tables = tablesFor(root, limits)
	return e.Searcher(root.Rules()).Search(ctx, game, limits, progress)
}

// tablesFor says how a search asks the endgame tables. On a full board it does
// not, since a stray line would have a table built for nothing. A search that
// must repeat exactly waits for a missing table; any other goes on without it.
func tablesFor(root *board.Position, limits search.Limits) func(*board.Position) endgame.Result {
	const mostPieces = 7
	switch {
	case root.Occupied().Count() > mostPieces:
		return nil
	case limits.Nodes > 0 && limits.Time == 0:
		return endgame.Solve
	default:
		return endgame.Probe
	}
}

func (e *Engine) probe(p *board.Position) (search.Score, bool) {
	if e.tables == nil || !endgame.Covers(p) {
		return 0, false
	}
	if p.ByRole(board.Queen) != 0 && p.Occupied().Count() > 3 {
		return 0, false // A queen with help mates too soon to be worth a table's memory.
	}
	result := e.tables(p)
	inTime := p.HalfMoves()+result.Plies <= 100
	switch result.Verdict {
	case endgame.Win:
		return search.Mate - search.Score(result.Plies), inTime
	case endgame.Loss:
		return search.Score(result.Plies) - search.Mate, inTime
	default:
		return 0, result.Verdict == endgame.Draw
	}
}
