package play

import (
	"cmp"

	"errant/play/compose"
	"errant/rules"
	"errant/rules/text"
)

// status says what the player must do, or what they are waiting for.
func (s *Screen) status() compose.Message {
	state := s.current.state
	premove, _ := s.current.entry.Premove()
	_, falling := s.session.Falling()
	switch {
	case falling:
		return compose.Message{Text: "The curtain falls for " + s.session.Next().Title() + "…"}
	case s.current.entry.Working():
		return compose.Message{Text: "Looking for a hint " + s.spinner()}
	case premove != "":
		return compose.Message{Text: "Waiting for " + state.ToAct.Title() + ". Premove: " + premove}
	case state.Thinking:
		return compose.Message{Text: cmp.Or(state.Players[state.ToAct].Name, "The computer") + " is thinking " + s.spinner()}
	case s.session.Post != nil && s.session.Post.Waiting() && s.current.entry.Shown() == state.View:
		return compose.Message{Text: s.session.Post.WaitingText()}
	case s.session.Post != nil && s.session.Post.Waiting():
		return s.current.entry.Status(state.ToAct.Title() + " to move")
	case !state.MustAct():
		return compose.Message{Text: "Waiting for " + state.ToAct.Title() + "."}
	default:
		return s.current.entry.Status(s.session.Mover())
	}
}

// news says what has just happened.
func (s *Screen) news() compose.Message {
	state := s.current.state
	if state.Offered() && !state.MustAnswer() {
		return compose.Message{Text: state.Offer.String() + "."}
	}
	if last, ok := state.View.Last(); ok && state.Notice == "" && (last.Kind == rules.MoveRefused || last.Kind == rules.MoveBlocked) {
		return compose.Message{Text: last.String(), Tone: compose.Warning}
	}
	if _, drafting := s.current.entry.Step(); drafting {
		return compose.Message{}
	}
	if state.Notice != "" {
		return compose.Message{Text: state.Notice}
	}
	if last, _ := state.View.Last(); last.Claim && last.GhostsTaken == 0 && last.Captured == rules.NoRole {
		return compose.Message{Text: "The claim fails. " + last.String(), Tone: compose.Warning}
	}
	if taken := ghostsJustTaken(state.View); taken != 0 {
		return compose.Message{Text: "You took " + text.Count(taken.Count(), "ghost") + ". " + lastAnnouncement(state.View), Tone: compose.Good}
	}
	if state.Over() {
		return compose.Message{}
	}
	return compose.Message{Text: lastAnnouncement(state.View), Tone: compose.Quiet}
}

// ghostsJustTaken returns the ghosts that the player's last turn captured, if the
// opponent has acted since. The player may be told only then, and could miss it in the move list.
func ghostsJustTaken(view *rules.View) rules.Squares {
	for at := view; at.Earlier() != nil; at = at.Earlier() {
		if last, _ := at.Last(); rules.SeatOf(last.By) == view.Seat() {
			if at == view {
				break
			}
			return last.GhostsTaken
		}
	}
	return 0
}

func lastAnnouncement(view *rules.View) string {
	if last, ok := view.Last(); ok {
		return last.String()
	}
	return ""
}
