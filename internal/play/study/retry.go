package study

import (
	"context"
	"errors"

	"errant/ai"
	"errant/internal/play/compose"
	judged "errant/internal/play/review"
	"errant/rules"
)

// A Retry is a turn of the game, played again as often as the player likes. The
// tries are judged.
type Retry struct {
	Original *ai.Verdict
	Tries    []*ai.Verdict

	turn   int // its stop
	hinted bool
}

// Retry returns nil unless a turn is being retried.
func (s *Study) Retry() *Retry { return s.retry }

func (s *Study) startRetry() {
	retry := &Retry{Original: s.Verdict(), turn: s.at}
	s.visit(s.at - 1)
	s.retry = retry
	s.present()
	s.Pause()
}

func (s *Study) try(action rules.Action) error {
	s.TakeStepBack()
	switch known := *s.retry.Original; {
	case action.Kind != rules.Play:
		return errors.New("only a move can be tried here")
	case action == known.Best:
		known = judged.Try(s.ctx, known, action)
		fallthrough
	case action == known.Played:
		s.Stop()
		s.hear(known)
	default:
		s.Say(compose.Quiet, "Thinking…")
		s.Start(s.ctx, func(ctx context.Context) func() error {
			verdict := judged.Try(ctx, known, action)
			return compose.Just(func() { s.hear(verdict) })
		})
	}
	return nil
}

func (s *Study) hear(v ai.Verdict) {
	s.retry.Tries = append(s.retry.Tries, &v)
	tone := compose.Warning
	if v.Grade() == ai.Sound {
		tone = compose.Good
	}
	s.Say(tone, s.notation(&v, v.Played)+" "+judged.Judgement(v))
}

func (s *Study) showBest() {
	s.retry.hinted = true
	s.Say(compose.Plain, "The computer would play "+s.notation(s.retry.Original, s.retry.Original.Best)+".")
}
