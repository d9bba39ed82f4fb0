package ghostai

import (
	"context"
	"time"

	"errant/ai/search"
	"errant/rules/board"
)

// nodesPerSecond turns time into a rough size of work, for deciding how many
// placements to look at. The clock itself still ends the work.
const nodesPerSecond = 1_500_000

// A budget is the nodes and time that many small searches share. A budget of
// nodes is for one goroutine.
type budget struct {
	ctx      context.Context
	nodes    int // left, if counted
	counted  bool
	deadline time.Time // zero for none
}

func newBudget(ctx context.Context, limits search.Limits) *budget {
	b := &budget{ctx: ctx, nodes: limits.Nodes, counted: limits.Nodes > 0}
	if limits.Aim > 0 {
		limits.Time = min(limits.Time, limits.Aim)
	}
	if limits.Time > 0 {
		b.deadline = time.Now().Add(limits.Time)
	}
	if end, ok := ctx.Deadline(); ok && (b.deadline.IsZero() || end.Before(b.deadline)) {
		b.deadline = end
	}
	return b
}

// half returns a context that ends when half of the time that is left has gone.
func (b *budget) half() (context.Context, context.CancelFunc) {
	if b.deadline.IsZero() {
		return b.ctx, func() {}
	}
	return context.WithTimeout(b.ctx, time.Until(b.deadline)/2)
}

// size is about how many nodes are left.
func (b *budget) size() int {
	if b.counted {
		return max(b.nodes, 0)
	}
	return max(int(time.Until(b.deadline).Seconds()*nodesPerSecond), 0)
}

func (b *budget) spent() bool {
	return b.counted && b.nodes <= 0 || !b.deadline.IsZero() && !time.Now().Before(b.deadline) || b.ctx.Err() != nil
}

// A worker runs searches and charges them to a budget.
type worker struct {
	*budget
	searcher *search.Searcher
	used     int // nodes so far
}

// within narrows limits to what is left.
func (t *worker) within(limits search.Limits) search.Limits {
	if left := max(t.nodes, 1); t.counted && (limits.Nodes == 0 || left < limits.Nodes) {
		limits.Nodes = left
	}
	if !t.deadline.IsZero() {
		limits.Time = max(time.Until(t.deadline), 1)
	}
	return limits
}

func (t *worker) charge() {
	nodes := t.searcher.Nodes() + 1
	if t.used += nodes; t.counted {
		t.nodes -= nodes
	}
}

func (t *worker) search(game []board.Position, limits search.Limits) search.Result {
	defer t.charge()
	return t.searcher.Search(t.ctx, game, t.within(limits), nil)
}

func (t *worker) scoreMoves(game []board.Position, moves []board.Move, limits search.Limits) []search.Score {
	defer t.charge()
	return t.searcher.ScoreMoves(t.ctx, game, moves, t.within(limits))
}

// score is the worth of a position to its side to move, depth turns deep.
func (t *worker) score(p *board.Position, depth int) search.Score {
	if depth > 0 {
		return t.search([]board.Position{*p}, search.Limits{Depth: depth}).Score
	}
	defer t.charge()
	return t.searcher.Quiet(p)
}
