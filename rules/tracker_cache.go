package rules

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"
)

// HasTracker reports whether the view is a Ghostrider player's.
func (v *View) HasTracker() bool { return v.deduction != nil }

// Tracker returns what the seat can deduce, or nil unless it is a Ghostrider
// player's. It builds on those asked for before, so play costs a step a move,
// but the first can take a second in a long game with many ghosts.
func (v *View) Tracker() *Tracker {
	tracker, _ := v.Deduce(context.Background()) // Only the context can fail it.
	return tracker
}

// ReadyTracker is [View.Tracker] if that needs no work, and otherwise nil.
func (v *View) ReadyTracker() *Tracker {
	if v.deduction == nil {
		return nil
	}
	return v.deduction.tracker.Load()
}

// Deduce is [View.Tracker] with a way out. If ctx ends first, it returns the
// context's error and an approximate tracker, which knows only squares. The
// steps that were finished are kept for the next call.
func (v *View) Deduce(ctx context.Context) (*Tracker, error) {
	if v.deduction == nil {
		return nil, nil
	}
	tracker, ahead := v.latestTracker()
	for i, view := range slices.Backward(ahead) {
		next, err := view.deduceFrom(ctx, tracker)
		if err != nil {
			for _, view := range slices.Backward(ahead[:i+1]) {
				tracker = stepTo(view).roughly(tracker)
			}
			return tracker, err
		}
		tracker = next
	}
	return tracker, nil
}

// latestTracker returns the nearest tracker that is ready, and the views since
// then, newest first.
func (v *View) latestTracker() (tracker *Tracker, ahead []*View) {
	for ; ; v = v.earlier {
		if tracker = v.ReadyTracker(); tracker != nil {
			return tracker, ahead
		}
		ahead = append(ahead, v)
	}
}

// deduceFrom takes one step. Callers take turns, so that none repeats another's work.
func (v *View) deduceFrom(ctx context.Context, earlier *Tracker) (*Tracker, error) {
	cache := v.deduction.cache
	select {
	case cache.turn <- struct{}{}:
		defer func() { <-cache.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if tracker := v.ReadyTracker(); tracker != nil {
		return tracker, nil
	}
	tracker, err := stepTo(v).follow(ctx, earlier)
	if err == nil {
		cache.keep(v.deduction, tracker)
	}
	return tracker, err
}

// deduction remembers a view's tracker, which is worked out when first wanted.
type deduction struct {
	tracker atomic.Pointer[Tracker]
	cache   *trackerCache
}

func certain(placement Squares) *deduction {
	d := &deduction{cache: &trackerCache{turn: make(chan struct{}, 1), limit: cacheBytes}}
	d.tracker.Store(trackerOf(listOf(placement), false))
	return d
}

const (
	// A small tracker lasts as long as its view. Any of two ghosts is small.
	smallTrackerBytes = 4 << 10
	cacheBytes        = 8 << 20
	// recentTrackers are spared, as play or a step back goes on from them.
	recentTrackers = 8
)

// trackerCache bounds the large trackers of one seat's views. When it is full it
// drops every second one, then every second of the rest, and so on, so that no
// view is far from one that is kept.
type trackerCache struct {
	turn        chan struct{} // a lock that can be given up on; it guards the rest
	kept        []keptTracker // oldest first
	size, limit int           // in bytes
}

type keptTracker struct {
	*Tracker
	users []*deduction // several, since many announcements change nothing
}

func (c *trackerCache) keep(d *deduction, tracker *Tracker) {
	d.tracker.Store(tracker)
	if tracker.placements.inflatedSize == 0 {
		return
	}
	i := slices.IndexFunc(c.kept, func(k keptTracker) bool { return k.Tracker == tracker })
	if i < 0 {
		i, c.kept = len(c.kept), append(c.kept, keptTracker{Tracker: tracker})
		c.size += cap(tracker.placements.code)
	}
	c.kept[i].users = append(c.kept[i].users, d)
	for c.size > c.limit && len(c.kept) > recentTrackers {
		c.dropOne()
	}
}

func (c *trackerCache) dropOne() {
	victim := 0
	for i, k := range c.kept[:len(c.kept)-recentTrackers] {
		if bits.TrailingZeros(k.generation) < bits.TrailingZeros(c.kept[victim].generation) {
			victim = i
		}
	}
	for _, d := range c.kept[victim].users {
		d.tracker.Store(nil)
	}
	c.size -= cap(c.kept[victim].placements.code)
	c.kept = slices.Delete(c.kept, victim, victim+1)
}
