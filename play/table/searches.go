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
	long, short int // running
	queue       []*request
	series      chan struct{} // holds a token for each that runs
}

type request struct {
	short    bool
	due      time.Time // the queue's order
	admitted chan struct{}
}

// NewSearches returns a limit of so many long searches at once.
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
	r := s.request(2 * topLevelSearch) // Players who wait for a reply come first.
	defer s.done(r)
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

// request joins the queue. The shorter a search, the more it may overtake, but
// none waits for ever. The caller must call done.
func (s *Searches) request(length time.Duration) *request {
	const patience = 4
	r := &request{length <= shortSearch, time.Now().Add(patience * length), make(chan struct{})}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.queue = append(s.queue, r)
	slices.SortStableFunc(s.queue, func(a, b *request) int { return a.due.Compare(b.due) })
	s.admit()
	return r
}

// done gives up a request's slot, or its place in the queue.
func (s *Searches) done(r *request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.queue, r); i >= 0 {
		s.queue = slices.Delete(s.queue, i, i+1)
	} else {
		*s.running(r)--
	}
	s.admit()
}

func (s *Searches) admit() {
	s.queue = slices.DeleteFunc(s.queue, func(r *request) bool {
		if s.long+s.short > s.slots || !r.short && s.long == s.slots {
			return false
		}
		*s.running(r)++
		close(r.admitted)
		return true
	})
}

func (s *Searches) running(r *request) *int {
	if r.short {
		return &s.short
	}
	return &s.long
}

// awaitSlot waits for a slot, if the table shares them. The clock of payer, if
// there is one, stands still meanwhile. The caller must call done, error or not.
func (t *Table) awaitSlot(ctx context.Context, length time.Duration, payer *Seat) (done func(), err error) {
	searches := t.opts.Searches
	if searches == nil {
		return func() {}, ctx.Err()
	}
	r := searches.request(length)
	done = func() { searches.done(r) }
	select {
	case <-r.admitted:
		return done, ctx.Err()
	default:
	}
	if payer != nil {
		payer.holdClock(+1)
		defer payer.holdClock(-1)
	}
	select {
	case <-r.admitted:
	case <-ctx.Done():
	}
	return done, ctx.Err()
}

func (s *Seat) holdClock(change int) {
	t := s.table
	_ = t.do(func() error { // a closed table has no clock to hold
		if s.queued += change; t.record.Control.Timed() {
			t.runClock()
			t.publish()
		}
		return nil
	})
}
