package table

import (
	"context"
	"slices"
	"sync"
	"time"
)

// shortSearch is the longest that a search may be expected to take, and count as short.
const shortSearch = 200 * time.Millisecond

// Searches shares a machine among the computers of many tables. It has some
// slots for any search and one more for short ones alone, so that those never
// wait for a long one.
type Searches struct {
	mu          sync.Mutex
	slots       int
	long, short int // the numbers of searches that are running
	queue       []*request
	series      chan struct{} // holds a token for each running [Searches.Series]
}

// A request is a search that waits for a slot, or has one.
type request struct {
	short    bool
	due      time.Time     // the queue's order
	admitted chan struct{} // closed when it gets a slot
}

// NewSearches returns a limit of slots long searches at once.
func NewSearches(slots int) *Searches {
	return &Searches{slots: slots, series: make(chan struct{}, slots+1)}
}

// Run runs a long search that belongs to no game, such as a study's, once it has
// a slot. It does nothing if ctx ends first. A nil Searches limits nothing.
func (s *Searches) Run(ctx context.Context, search func()) {
	if s == nil {
		search()
		return
	}
	r := s.enqueue(2 * topLevelSearch) // Players who wait for a reply come first.
	defer s.release(r)
	select {
	case <-r.admitted:
		search()
	case <-ctx.Done():
	}
}

// Series is Run for work that keeps its memory from one search to the next, as a
// review does. Only a few run at once, and each search still needs a slot.
func (s *Searches) Series(ctx context.Context, work func()) {
	if s == nil {
		work()
		return
	}
	select {
	case s.series <- struct{}{}:
		defer func() { <-s.series }()
		work()
	case <-ctx.Done():
	}
}

// enqueue adds a request for a search of about the given length. The shorter a
// search, the more it may overtake, but none waits for ever. The caller must call release.
func (s *Searches) enqueue(length time.Duration) *request {
	const waitPerLength = 4 // A search can be overtaken for so many times its own length.
	r := &request{
		short:    length <= shortSearch,
		due:      time.Now().Add(waitPerLength * length),
		admitted: make(chan struct{}),
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, r)
	slices.SortStableFunc(s.queue, func(a, b *request) int { return a.due.Compare(b.due) })
	s.admitWaiting()
	return r
}

// release gives up a request's slot, or its place in the queue.
func (s *Searches) release(r *request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	position := slices.Index(s.queue, r)
	switch {
	case position >= 0:
		s.queue = slices.Delete(s.queue, position, position+1)
	case r.short:
		s.short--
	default:
		s.long--
	}
	s.admitWaiting()
}

// admitWaiting starts, in the queue's order, each search for which there is a slot.
func (s *Searches) admitWaiting() {
	var waiting []*request
	for _, r := range s.queue {
		allTaken := s.long+s.short > s.slots // the extra slot for short searches too
		if allTaken || !r.short && s.long == s.slots {
			waiting = append(waiting, r)
			continue
		}
		if r.short {
			s.short++
		} else {
			s.long++
		}
		close(r.admitted)
	}
	s.queue = waiting
}

// awaitSlot waits for a slot, if the table shares them. If stopsClockOf is set, that
// seat's clock stands still meanwhile. The caller must call release, even after an error.
func (t *Table) awaitSlot(ctx context.Context, length time.Duration, stopsClockOf *Seat) (release func(), err error) {
	searches := t.opts.Searches
	if searches == nil {
		return func() {}, ctx.Err()
	}
	r := searches.enqueue(length)
	release = func() { searches.release(r) }
	select {
	case <-r.admitted:
		return release, ctx.Err()
	default:
	}
	if stopsClockOf != nil {
		stopsClockOf.addQueuedSearches(+1)
		defer stopsClockOf.addQueuedSearches(-1)
	}
	select {
	case <-r.admitted:
	case <-ctx.Done():
	}
	return release, ctx.Err()
}

// addQueuedSearches changes the number of the seat's searches that wait for a
// slot. Its clock runs only while there is none.
func (s *Seat) addQueuedSearches(change int) {
	t := s.table
	t.doIfOpen(func() {
		s.queuedSearches += change
		if t.record.Control.Timed() {
			t.runClock()
			t.publish()
		}
	})
}
