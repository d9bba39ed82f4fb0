package engine

import (
	"context"
	"sync"

	"errant/ai/search"
	"errant/rules/board"
)

// searchFromScratch runs a search that remembers nothing of earlier ones. Its answer
// therefore does not depend on whether the game was resumed or a move taken back.
func searchFromScratch(ctx context.Context, game []board.Position, eventAhead bool, h search.Handicap, limits search.Limits) search.Result {
	kind := searcherKind{rules: game[len(game)-1].Rules(), eventAhead: eventAhead}
	s := idleSearchers.take(kind)
	s.Reset(h)
	result := s.Search(ctx, game, limits, nil)
	idleSearchers.put(kind, s)
	return result
}

// A searcherKind is the part of a small searcher's configuration that Reset cannot change.
type searcherKind struct {
	rules      board.Rules
	eventAhead bool
}

// A searcherPool holds small searchers for reuse: as many as have ever run at once.
// A sync.Pool would keep one for each core, even for a lone player.
type searcherPool struct {
	mu   sync.Mutex
	idle map[searcherKind][]*search.Searcher
}

var idleSearchers = searcherPool{idle: map[searcherKind][]*search.Searcher{}}

// take returns an idle searcher, or else a new one.
func (p *searcherPool) take(kind searcherKind) *search.Searcher {
	p.mu.Lock()
	defer p.mu.Unlock()
	idle := p.idle[kind]
	if len(idle) == 0 {
		return search.New(search.Config{Rules: kind.rules, Event: kind.eventAhead})
	}
	p.idle[kind] = idle[:len(idle)-1]
	return idle[len(idle)-1]
}

func (p *searcherPool) put(kind searcherKind, s *search.Searcher) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.idle[kind] = append(p.idle[kind], s)
}
