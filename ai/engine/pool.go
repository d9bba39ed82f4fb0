package engine

import (
	"context"
	"sync"

	"errant/ai/search"
	"errant/rules/board"
)

// kind is what a small searcher is made for.
type kind struct {
	rules board.Rules
	event bool
}

// idle holds searchers, as many as have ever run at once. A sync.Pool would keep
// one for each core, even for a lone player.
var (
	idle     = map[kind][]*search.Searcher{}
	idleLock sync.Mutex
)

// searchAfresh remembers nothing of earlier moves, so its answer does not
// depend on whether the game was resumed or a move taken back.
func searchAfresh(ctx context.Context, game []board.Position, event bool, h search.Handicap, limits search.Limits) search.Result {
	k := kind{game[len(game)-1].Rules(), event}
	s := takeSearcher(k)
	s.Reset(h)
	result := s.Search(ctx, game, limits, nil)
	idleLock.Lock()
	defer idleLock.Unlock()
	idle[k] = append(idle[k], s)
	return result
}

func takeSearcher(k kind) (s *search.Searcher) {
	idleLock.Lock()
	defer idleLock.Unlock()
	last := len(idle[k]) - 1
	if last < 0 {
		return search.New(search.Config{Rules: k.rules, Event: k.event})
	}
	s, idle[k] = idle[k][last], idle[k][:last]
	return s
}
