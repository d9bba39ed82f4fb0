package play

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/compose"
	"errant/rules"
)

// A hint is a search for a suggestion, and then the message that brings it.
type hint struct {
	cancel context.CancelFunc
	action rules.Action
	err    error
}

func (s *Screen) askHint() tea.Cmd {
	if err := whyNotAct(s.here.state); err != nil || s.hint != nil {
		return s.report(err)
	}
	ctx, cancel := context.WithCancel(s.ctx)
	h, seat, view := &hint{cancel: cancel}, s.here.seat, s.here.state.View
	s.hint = h
	return func() tea.Msg {
		h.action, h.err = seat.Hint(ctx, view)
		return h
	}
}

func (s *Screen) dropHint() {
	if s.hint != nil {
		s.hint.cancel()
		s.hint = nil
	}
}

func (s *Screen) showHint(h *hint) {
	if h != s.hint { // it is for a position that has since been left
		return
	}
	if s.dropHint(); h.err != nil {
		s.report(h.err)
		return
	}
	e, view := s.here.entry, s.here.state.View
	e.Suggested = h.action
	e.Say(compose.Plain, "Hint: "+rules.ScreenNotation(view.Notation(h.action, s.env.Letters()))+" ("+view.Describe(h.action)+").")
}
