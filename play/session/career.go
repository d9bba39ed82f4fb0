package session

import (
	"errant/play/career"
	"errant/play/matchup"
	"errant/rules"
	"errant/saves"
)

// recordResult adds a finished game to the user's career. The table calls it, on any goroutine.
func (s *Session) recordResult(record *saves.Record) {
	s.result.Store(s.opts.Career.Count(record))
}

// LoadCareer loads the user's career, so that the ratings and the score can be shown.
// That can be slow, so a screen calls it in the background. Close waits for it.
func (s *Session) LoadCareer() {
	s.loadingCareer.Lock()
	defer s.loadingCareer.Unlock()
	if s.opts.Career != nil && s.ctx.Err() == nil {
		s.opts.Career.CatchUp(s.ctx)
	}
}

// Stakes says how the game can change the user's career. It is empty if no career is recorded.
func (s *Session) Stakes() career.Stakes {
	state := s.here.State
	if s.opts.Career == nil || state.Over() {
		return career.Stakes{}
	}
	players := [2]saves.Player{state.Players[rules.White].Player, state.Players[rules.Black].Player}
	return s.opts.Career.Stakes(state.View.Variant(), players, state.Terms)
}

// Result returns how the game changed the user's career or ratings. It is nil unless the game
// has ended in this session and counts.
func (s *Session) Result() *career.Result {
	if s.here.State.Ratings.Rated() {
		return ratingResult(s.here.State)
	}
	result := s.result.Load()
	state := s.here.State
	if result != nil && state.Over() && result.ID == state.Terms.ID {
		return result
	}
	return nil
}

// CareerWarning returns the reason why the game's result could not be saved in the career, or nil.
func (s *Session) CareerWarning() error {
	if s.opts.Career == nil || s.Result() == nil {
		return nil
	}
	return s.opts.Career.Warning()
}

// hasNextOpponent reports whether the game has ended, and the career suggests whom to play next.
func (s *Session) hasNextOpponent() bool { return s.Result() != nil && s.Result().Next.Opponent != "" }

// nextCommand returns the command that plays the next opponent, with the same side and clock.
// It returns nil if play is nil.
func (s *Session) nextCommand(play func(matchup.Match) error) func() error {
	if play == nil {
		return nil
	}
	return func() error {
		last, _ := s.here.seat.Record()
		match, err := matchup.Next(last, s.Result().Next.Opponent)
		if err != nil {
			return err
		}
		return s.confirmLeaving(func() error { return play(match) })()
	}
}
