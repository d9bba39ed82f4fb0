package session

import (
	"context"

	"errant/play/compose"
	"errant/play/review"
	"errant/puzzles"
	"errant/rules"
)

// gameToReview returns the finished game, and the options to review it for the people at this keyboard.
func (s *Session) gameToReview() (*rules.Game, review.Options) {
	record, _ := s.finishedRecord()
	options := review.Options{Dir: s.opts.ReviewsDir, Player: s.here.State.View.Seat()}
	if s.HotSeat() {
		options.Player = rules.Public
	}
	return record.Game, options
}

// Review starts a job that reviews the finished game, and then calls show with the review.
func (s *Session) Review(show func(*review.Review)) error {
	r, err := review.New(s.gameToReview())
	if err != nil {
		return err
	}
	s.here.Start(s.ctx, func(ctx context.Context) func() error {
		for range r.Run(ctx) { // the verdicts are shown together, at the end
		}
		return compose.Just(func() { show(r) })
	})
	return nil
}

// mistakesCommand returns the command that makes puzzles from the mistakes of the finished game,
// saves them among the user's own and opens them. It returns nil if practise is nil.
func (s *Session) mistakesCommand(practise func(title string, list []puzzles.Puzzle) error) func() error {
	if practise == nil {
		return nil
	}
	return func() error {
		p := s.here
		if p.Working() {
			return nil
		}
		game, options := s.gameToReview()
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
