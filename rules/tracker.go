package rules

import (
	"slices"
	"sync/atomic"
)

// Tracker is what a Ghostrider player can deduce about the enemy's ghosts. A
// placement is a set of squares for them, revealed ones included.
type Tracker struct {
	placements  []Squares // sorted; nil if there are too many to list
	squares     Squares
	uses        [64]int32
	ghosts      int
	approximate bool
}

func trackerOf(placements []Squares, approximate bool) *Tracker {
	t := &Tracker{placements: placements, approximate: approximate}
	for _, placement := range placements {
		t.squares |= placement
		t.ghosts = max(t.ghosts, placement.Count())
		for square := range placement.All() {
			t.uses[square]++
		}
	}
	return t
}

// Squares returns every square where an enemy ghost can be.
func (t *Tracker) Squares() Squares { return t.squares }

// Placements lists the possible placements. It is empty if there are too many.
func (t *Tracker) Placements() []Squares { return slices.Clone(t.placements) }

// Count returns the number of [Tracker.Placements].
func (t *Tracker) Count() int { return len(t.placements) }

// Uses returns how many of [Tracker.Placements] have a ghost on a square.
func (t *Tracker) Uses(s Square) int {
	if s >= NoSquare {
		return 0
	}
	return int(t.uses[s])
}

// Ghosts returns how many ghosts the enemy is known to have.
func (t *Tracker) Ghosts() int { return t.ghosts }

// Approximate reports whether there have been more than 250,000 placements.
// From then on the tracker may include the impossible, but never leaves out
// the truth.
func (t *Tracker) Approximate() bool { return t.approximate }

// deduction remembers a view's tracker, which is worked out when first wanted.
type deduction struct{ tracker atomic.Pointer[Tracker] }

func certain(placement Squares) *deduction {
	d := &deduction{}
	d.tracker.Store(trackerOf([]Squares{placement}, false))
	return d
}

// Tracker returns what the seat can deduce, or nil unless it is a Ghostrider
// player's. It builds on the last one asked for, so play costs a step a move.
func (v *View) Tracker() *Tracker {
	if v.deduction == nil {
		return nil
	}
	var unknown []*View
	known := v
	tracker := known.deduction.tracker.Load()
	for ; tracker == nil; tracker = known.deduction.tracker.Load() {
		unknown, known = append(unknown, known), known.earlier
	}
	for i, view := range slices.Backward(unknown) {
		tracker = tracker.after(view)
		if i < recentTrackers || i%checkpointEvery == 0 && tracker.Count() <= smallTracker {
			view.deduction.tracker.Store(tracker)
		}
	}
	if len(unknown) > 0 {
		v.forgetLargeTrackers()
	}
	return tracker
}

// Views live as long as their game, so only some trackers are kept: the recent
// ones, and small ones often enough that none is long to work out again.
const (
	recentTrackers  = 4
	checkpointEvery = 16
	smallTracker    = 4096
)

func (v *View) forgetLargeTrackers() {
	for age, old := 0, v; old != nil && age < 2*checkpointEvery; age, old = age+1, old.earlier {
		if t := old.deduction.tracker.Load(); age >= recentTrackers && t != nil && t.Count() > smallTracker {
			old.deduction.tracker.Store(nil)
		}
	}
}
