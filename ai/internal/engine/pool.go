package engine

import (
	"context"
	"sync"

	"errant/ai/internal/search"
	"errant/internal/game/board"
)

// searchAfresh remembers nothing of earlier moves, so its answer does not
// depend on whether the game was resumed or a move taken back.
func searchAfresh(ctx context.Context, game []board.Position, event bool, h search.Handicap, limits search.Limits) search.Result {
	k := kind{game[len(game)-1].Rules(), event}
	s := spare.take(k)
	defer spare.put(k, s)
	s.Reset(h)
	return s.Search(ctx, game, limits, nil)
}

// kind is what a small searcher is made for.
type kind struct {
	rules board.Rules
	event bool
}

// A pool holds idle searchers, as many as have ever run at once. A sync.Pool
// would keep one for each core, even for a lone player.
type pool struct {
	mu   sync.Mutex
	idle map[kind][]*search.Searcher
}

var spare = pool{idle: map[kind][]*search.Searcher{}}

func (s *pool) take(k kind) *search.Searcher {
	s.mu.Lock()
	defer s.mu.Unlock()
	idle := s.idle[k]
	if len(idle) == 0 {
		return search.New(search.Config{Rules: k.rules, Event: k.event})
	}
	s.idle[k] = idle[:len(idle)-1]
	return idle[len(idle)-1]
}

func (s *pool) put(k kind, searcher *search.Searcher) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle[k] = append(s.idle[k], searcher)
}
