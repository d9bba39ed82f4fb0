package rules

import "slices"

// Tracker is what a Ghostrider player can deduce about the enemy ghosts. It lists the
// possible placements: the sets of squares on which all those ghosts, revealed ones
// included, could be standing. It is immutable.
type Tracker struct {
	placements  packedList // empty if there are too many to list
	squares     Squares    // the union of the placements
	uses        [64]int32  // how many placements have each square
	ghosts      int
	approximate bool
	generation  uint // how many different trackers came before it in the game
}

// newTracker summarises and stores a list of placements.
func newTracker(placements placementList, approximate bool) *Tracker {
	t := &Tracker{placements: placements.pack(), approximate: approximate}
	for placement := range placements.all() {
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
func (t *Tracker) Placements() []Squares {
	return slices.AppendSeq(slices.Grow([]Squares(nil), t.Count()), t.placements.unpack().all())
}

// Count returns the number of [Tracker.Placements].
func (t *Tracker) Count() int { return t.placements.count }

// Uses returns how many of [Tracker.Placements] have a ghost on a square.
func (t *Tracker) Uses(s Square) int {
	if s >= NoSquare {
		return 0
	}
	return int(t.uses[s])
}

// Ghosts returns how many ghosts the enemy is known to have.
func (t *Tracker) Ghosts() int { return t.ghosts }

// Approximate reports whether the tracker has lost precision, because there were once
// over 250,000 placements or [View.Deduce] was cancelled. It may then include impossible
// placements or squares, but it never excludes the true one.
func (t *Tracker) Approximate() bool { return t.approximate }
