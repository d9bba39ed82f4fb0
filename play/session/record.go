package session

import (
	"context"

	"errant/play/career"
	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/review"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

// count is called by the table as a game ends, on any goroutine.
func (s *Session) count(record *saves.Record) { s.result.Store(s.opts.Career.Count(record)) }

// ReadRecord loads the user's record, for the ratings and the score to be shown.
// That can be slow, so a screen calls it in the background. Close waits for it.
func (s *Session) ReadRecord() {
	s.reading.Lock()
	defer s.reading.Unlock()
	if s.opts.Career != nil && s.ctx.Err() == nil {
		s.opts.Career.CatchUp(s.ctx)
	}
}

// Stakes say what the game will do to the user's record, where one is kept.
func (s *Session) Stakes() career.Stakes {
	state := s.here.State
	if s.opts.Career == nil || state.Over() {
		return career.Stakes{}
	}
	players := [2]saves.Player{state.Players[rules.White].Player, state.Players[rules.Black].Player}
	return s.opts.Career.Stakes(state.View.Variant(), players, state.Terms)
}

// Result is what the game did to the record, or nil unless it has just ended and counts.
func (s *Session) Result() *career.Result {
	if s.here.State.Ratings.Rated() {
		return ratingResult(s.here.State)
	}
	if result, state := s.result.Load(), s.here.State; result != nil && state.Over() && result.ID == state.Terms.ID {
		return result
	}
	return nil
}

// Unrecorded says why the game's result is not in the record's file, if it is not.
func (s *Session) Unrecorded() error {
	if s.opts.Career == nil || s.Result() == nil {
		return nil
	}
	return s.opts.Career.Warning()
}

func (s *Session) hasNext() bool { return s.Result() != nil && s.Result().Next.Opponent != "" }

// next goes on to the next opponent, with the same side and clock.
func (s *Session) next(play func(matchup.Match) error) func() error {
	if play == nil {
		return nil
	}
	return func() error {
		last, _ := s.here.seat.Record()
		match, err := matchup.Next(last, s.Result().Next.Opponent)
		if err != nil {
			return err
		}
		return s.leave(func() error { return play(match) })()
	}
}

// reviewing returns the finished game, and how to review it for the people here.
func (s *Session) reviewing() (*rules.Game, review.Options) {
	record, _ := s.finishedRecord()
	options := review.Options{Dir: s.opts.ReviewsDir, Player: s.here.State.View.Seat()}
	if s.HotSeat() {
		options.Player = rules.Public
	}
	return record.Game, options
}

// Review starts a job that reviews the finished game, and then calls tell.
func (s *Session) Review(tell func(*review.Review)) error {
	r, err := review.New(s.reviewing())
	if err != nil {
		return err
	}
	s.here.Start(s.ctx, func(ctx context.Context) func() error {
		for range r.Run(ctx) { // the verdicts are told together
		}
		return compose.Just(func() { tell(r) })
	})
	return nil
}

// mistakes makes puzzles of the finished game, which also join the user's own.
func (s *Session) mistakes(practise func(title string, list []puzzles.Puzzle) error) func() error {
	if practise == nil {
		return nil
	}
	return func() error {
		p := s.here
		if p.Working() {
			return nil
		}
		game, options := s.reviewing()
		p.Start(s.ctx, func(ctx context.Context) func() error {
			list, err := review.Mistakes(ctx, game, options)
			return func() error {
				if err != nil {
					return err
				}
				if len(list) == 0 {
					p.Say(compose.Good, "The review finds no mistake to practise.")
					return nil
				}
				for _, puzzle := range list {
					_ = s.opts.KeepPuzzle(puzzle) // the trainer says so if progress is not being saved
				}
				return practise("Your mistakes", list)
			}
		})
		return nil
	}
}
