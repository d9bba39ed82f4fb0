package rules

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"
)

// HasTracker reports whether the view is a Ghostrider player's, and so has a [Tracker].
func (v *View) HasTracker() bool { return v.deduction != nil }

// Tracker returns what the seat can deduce about the enemy ghosts, or nil unless the
// seat is a Ghostrider player. It continues from the trackers of earlier views, so a
// call after each move is cheap. A first call late in a game with many ghosts can take
// a second.
func (v *View) Tracker() *Tracker {
	tracker, _ := v.Deduce(context.Background()) // It fails only if the context ends.
	return tracker
}

// ReadyTracker returns the view's tracker if it has been computed already, or else nil.
func (v *View) ReadyTracker() *Tracker {
	if v.deduction == nil {
		return nil
	}
	return v.deduction.tracker.Load()
}

// Deduce is [View.Tracker] with cancellation. If ctx ends first, it returns the context's
// error and an approximate tracker that has only squares. The finished steps are cached
// for the next call.
func (v *View) Deduce(ctx context.Context) (*Tracker, error) {
	if v.deduction == nil {
		return nil, nil
	}
	tracker, remaining := v.latestTracker()
	for i, view := range slices.Backward(remaining) {
		next, err := view.deduceFrom(ctx, tracker)
		if err != nil {
			for _, view := range slices.Backward(remaining[:i+1]) {
				tracker = deductionStepTo(view).applyToSquares(tracker)
			}
			return tracker, err
		}
		tracker = next
	}
	return tracker, nil
}

// latestTracker returns the newest tracker that has been computed, for v or an earlier
// view, and the views after it, newest first. A game's first view always has one.
func (v *View) latestTracker() (*Tracker, []*View) {
	var remaining []*View
	for {
		if tracker := v.ReadyTracker(); tracker != nil {
			return tracker, remaining
		}
		remaining = append(remaining, v)
		v = v.earlier
	}
}

// deduceFrom computes and caches the view's tracker, given that of the view before it.
// It holds the cache's lock meanwhile, so that concurrent callers do not repeat the work.
func (v *View) deduceFrom(ctx context.Context, earlier *Tracker) (*Tracker, error) {
	cache := v.deduction.cache
	select {
	case cache.lock <- struct{}{}:
		defer func() { <-cache.lock }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if tracker := v.ReadyTracker(); tracker != nil {
		return tracker, nil
	}
	tracker, err := deductionStepTo(v).apply(ctx, earlier)
	if err == nil {
		cache.store(v.deduction, tracker)
	}
	return tracker, err
}

// deduction holds a view's tracker, which is computed on demand.
type deduction struct {
	tracker atomic.Pointer[Tracker] // nil until it is computed, and after it is evicted
	cache   *trackerCache           // shared by all the seat's views
}

// deductionFrom starts a deduction from a placement that is known for certain.
func deductionFrom(placement Squares) *deduction {
	d := &deduction{cache: &trackerCache{lock: make(chan struct{}, 1), limit: cacheBytes}}
	d.tracker.Store(newTracker(newPlacementList(placement), false))
	return d
}

const (
	// smallTrackerBytes is the size up to which a tracker is neither compressed nor
	// evicted. Every tracker of two ghosts is that small.
	smallTrackerBytes = 4 << 10
	// cacheBytes limits the total size of one seat's larger trackers.
	cacheBytes = 8 << 20
	// recentTrackers is how many of the newest are never evicted, because the next move
	// or a step back continues from them.
	recentTrackers = 8
)

// trackerCache bounds the memory of one seat's large trackers. When it is full it evicts
// every second one, then every second of the rest, and so on. Each view thus stays a few
// steps from a cached tracker.
type trackerCache struct {
	lock        chan struct{}   // guards the rest; a channel, so that waiting can be cancelled
	entries     []cachedTracker // oldest first
	size, limit int             // in bytes
}

// cachedTracker is a large tracker and the views' deductions that point to it. There can
// be several, since many announcements leave the placements unchanged.
type cachedTracker struct {
	*Tracker
	users []*deduction
}

// store gives a deduction its tracker. It records a large one in the cache, and evicts
// older ones until the cache is within its limit.
func (c *trackerCache) store(d *deduction, tracker *Tracker) {
	d.tracker.Store(tracker)
	isSmall := tracker.placements.inflatedSize == 0
	if isSmall {
		return
	}
	i := slices.IndexFunc(c.entries, func(e cachedTracker) bool { return e.Tracker == tracker })
	if i < 0 {
		i = len(c.entries)
		c.entries = append(c.entries, cachedTracker{Tracker: tracker})
		c.size += cap(tracker.placements.encoded)
	}
	c.entries[i].users = append(c.entries[i].users, d)
	for c.size > c.limit && len(c.entries) > recentTrackers {
		c.dropOne()
	}
}

// dropOne evicts the oldest tracker among those whose generation has the fewest trailing
// zero bits: first the odd generations, then the odd multiples of two, and so on.
func (c *trackerCache) dropOne() {
	victim := 0
	for i, k := range c.entries[:len(c.entries)-recentTrackers] {
		if bits.TrailingZeros(k.generation) < bits.TrailingZeros(c.entries[victim].generation) {
			victim = i
		}
	}
	for _, d := range c.entries[victim].users {
		d.tracker.Store(nil)
	}
	c.size -= cap(c.entries[victim].placements.encoded)
	c.entries = slices.Delete(c.entries, victim, victim+1)
}
