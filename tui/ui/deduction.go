package ui

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
)

// framePlacements is how many placements a frame may work through itself, in
// about a millisecond. That covers any move of a game with two ghosts a side, so
// its haze never flickers. It is a count, so that frames do not depend on timing.
const framePlacements = 5000

// Tracker returns what a view's seat can deduce, and is how every screen gets it.
// It is nil if the seat has no tracker, or if that would hold up the frame: it is
// then worked out in the background for as long as frames ask for it, and the
// screen is drawn again when it is ready.
func (c *Canvas) Tracker(view *rules.View) *rules.Tracker {
	if view == nil || !view.HasTracker() {
		return nil
	}
	var ahead []*rules.View
	known, work := view, 0
	tracker := known.ReadyTracker()
	for ; tracker == nil; tracker = known.ReadyTracker() {
		ahead, known = append(ahead, known), known.Earlier()
	}
	for _, next := range slices.Backward(ahead) {
		if work += tracker.Count(); work > framePlacements || tracker.Approximate() {
			c.undeduced = view
			return nil
		}
		tracker = next.Tracker()
	}
	return tracker
}

// deduction is the work on the tracker that the latest frame went without.
type deduction struct {
	view   *rules.View
	cancel context.CancelFunc
}

type deduced struct{}

// follow starts on a view in place of any other, or only stops if it is nil.
func (d *deduction) follow(ctx context.Context, view *rules.View) tea.Cmd {
	if view == d.view {
		return nil
	}
	if d.view != nil {
		d.cancel()
	}
	if d.view = view; view == nil {
		return nil
	}
	ctx, d.cancel = context.WithCancel(ctx)
	return func() tea.Msg {
		if _, err := view.Deduce(ctx); err != nil {
			return nil
		}
		return deduced{}
	}
}
