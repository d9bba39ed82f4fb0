package ghostai

import (
	"context"
	"time"

	"errant/ai/search"
	"errant/rules/board"
)

// nodesPerSecond turns time into a rough amount of work, for deciding how many
// placements to look at. The deadline itself still ends the work.
const nodesPerSecond = 1_500_000

// A budget is the nodes and time that many small searches share. A budget that
// counts nodes is for one goroutine only.
type budget struct {
	ctx         context.Context
	countsNodes bool
	nodes       int       // left, if it counts them
	deadline    time.Time // zero for none
}

// newBudget ends at the earliest of the limits' soft time, their hard time and ctx's deadline.
func newBudget(ctx context.Context, limits search.Limits) *budget {
	b := &budget{ctx: ctx, nodes: limits.Nodes, countsNodes: limits.Nodes > 0}
	if limits.SoftTime > 0 {
		limits.Time = min(limits.Time, limits.SoftTime)
	}
	if limits.Time > 0 {
		b.deadline = time.Now().Add(limits.Time)
	}
	if end, ok := ctx.Deadline(); ok && (b.deadline.IsZero() || end.Before(b.deadline)) {
		b.deadline = end
	}
	return b
}

// halfTime returns a context that ends when half of the remaining time has gone.
func (b *budget) halfTime() (context.Context, context.CancelFunc) {
	if b.deadline.IsZero() {
		return b.ctx, func() {}
	}
	return context.WithTimeout(b.ctx, time.Until(b.deadline)/2)
}

// withoutNodeLimit returns a budget that only this one's deadline and context end.
func (b *budget) withoutNodeLimit() *budget { return &budget{ctx: b.ctx, deadline: b.deadline} }

// nodesLeft is exact for a budget that counts nodes, and otherwise an estimate from the time.
func (b *budget) nodesLeft() int {
	if b.countsNodes {
		return max(b.nodes, 0)
	}
	return max(int(time.Until(b.deadline).Seconds()*nodesPerSecond), 0)
}

func (b *budget) exhausted() bool {
	outOfNodes := b.countsNodes && b.nodes <= 0
	outOfTime := !b.deadline.IsZero() && !time.Now().Before(b.deadline)
	return outOfNodes || outOfTime || b.ctx.Err() != nil
}

// restrict narrows one search's limits to what is left of the budget.
func (b *budget) restrict(limits search.Limits) search.Limits {
	left := max(b.nodes, 1)
	if b.countsNodes && (limits.Nodes == 0 || left < limits.Nodes) {
		limits.Nodes = left
	}
	if !b.deadline.IsZero() {
		limits.Time = max(time.Until(b.deadline), 1)
	}
	return limits
}

// A searcher runs orthodox searches on one thread, and charges them to a budget.
type searcher struct {
	*budget
	orthodox  *search.Searcher
	nodesUsed int
}

// chargeLastSearch counts one node more than was searched, so that every search costs something.
func (s *searcher) chargeLastSearch() {
	nodes := s.orthodox.Nodes() + 1
	s.nodesUsed += nodes
	if s.countsNodes {
		s.nodes -= nodes
	}
}

// search finds the best move in the last of a game's positions.
func (s *searcher) search(game []board.Position, limits search.Limits) search.Result {
	defer s.chargeLastSearch()
	return s.orthodox.Search(s.ctx, game, s.restrict(limits), nil)
}

// scoreMoves scores some moves in the last of a game's positions, depth turns deep.
func (s *searcher) scoreMoves(game []board.Position, moves []board.Move, depth int) []search.Score {
	defer s.chargeLastSearch()
	return s.orthodox.ScoreMoves(s.ctx, game, moves, s.restrict(search.Limits{Depth: depth}))
}

// scorePosition scores a position for its side to move, depth turns deep. At depth 0
// it only plays out the captures.
func (s *searcher) scorePosition(p *board.Position, depth int) search.Score {
	if depth > 0 {
		return s.search([]board.Position{*p}, search.Limits{Depth: depth}).Score
	}
	defer s.chargeLastSearch()
	return s.orthodox.Quiesce(p)
}
