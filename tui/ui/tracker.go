package ui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
)

// maxPlacementsPerFrame is how many ghost placements may be examined while a
// frame is drawn, which takes about a millisecond. It is enough for any move of a
// game with two ghosts a side, so there the tracker never flickers. The limit is
// a count and not a time, so that frames do not depend on the machine's speed.
const maxPlacementsPerFrame = 5000

// Tracker returns what the view's player can deduce about the enemy's hidden
// ghosts, or nil if the view has no tracker. Screens always get a tracker this way.
//
// It also returns nil if the deduction would delay the frame. The deduction then
// runs in the background for as long as frames keep asking for it, and the screen
// is drawn again when it is done.
func (c *Canvas) Tracker(view *rules.View) *rules.Tracker {
	if view == nil || !view.HasTracker() {
		return nil
	}
	// Each tracker is computed from the one before, so go back to the latest that is ready.
	var missing []*rules.View
	earlier := view
	tracker := earlier.ReadyTracker()
	for tracker == nil {
		missing = append(missing, earlier)
		earlier = earlier.Earlier()
		tracker = earlier.ReadyTracker()
	}
	placements := 0
	for _, next := range slices.Backward(missing) {
		placements += tracker.Count()
		if placements > maxPlacementsPerFrame || tracker.Approximate() {
			c.missingTracker = view
			return nil
		}
		tracker = next.Tracker()
	}
	return tracker
}

// A trackerJob computes in the background the tracker that the latest frame lacked.
type trackerJob struct {
	view       *rules.View // nil while there is nothing to compute
	background Background
}

// trackerReadyMsg only causes a new frame.
type trackerReadyMsg struct{}

// switchTo cancels the work on any other view and starts on this one, unless it is nil.
func (j *trackerJob) switchTo(env *Env, view *rules.View) tea.Cmd {
	if view == j.view {
		return nil
	}
	j.background.Cancel()
	j.view = view
	if view == nil {
		return nil
	}
	return j.background.Run(env, func(ctx context.Context) tea.Msg {
		if _, err := view.Deduce(ctx); err != nil {
			return nil
		}
		return trackerReadyMsg{}
	})
}
