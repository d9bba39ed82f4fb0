package study

import (
	"context"
	"errors"

	"errant/ai/review"
	"errant/play/compose"
	"errant/rules"
)

// A Retry is a turn of the game, played again as often as the player likes. The
// tries are judged, and do not join the tree.
type Retry struct {
	// Original is the review's verdict on the turn that was played.
	Original *review.Verdict
	Tries    []*review.Verdict

	turn   *position // after the turn that was played
	hinted bool      // the best turn has been shown
}

// Retry returns nil unless a turn is being retried.
func (s *Study) Retry() *Retry { return s.retry }

// startRetry takes the board back to before the move shown, for the player to try another.
func (s *Study) startRetry() {
	retry := &Retry{Original: s.Verdict(), turn: s.current}
	s.visit(s.current.parent())
	s.retry = retry
	s.updateViews()
	s.updateAnalysisAndExplorer()
}

// judgeTry has the computer judge a move in a retry. The board stays where it is.
func (s *Study) judgeTry(action rules.Action) error {
	s.TakeStepBack()
	if action.Kind != rules.Play {
		return errors.New("only a move can be tried here")
	}
	original := *s.retry.Original
	s.Say(compose.Quiet, "Thinking…")
	s.Start(s.ctx, func(ctx context.Context) func() error {
		var verdict review.Verdict
		s.stores.Searches.Run(ctx, func() { verdict = review.JudgeAlternative(ctx, original, action) })
		return compose.Just(func() { s.reportTry(verdict) })
	})
	return nil
}

// reportTry lists the verdict on a try, and says it.
func (s *Study) reportTry(v review.Verdict) {
	s.retry.Tries = append(s.retry.Tries, &v)
	tone := compose.Warning
	if !v.DeservesComment() {
		tone = compose.Good
	}
	s.Say(tone, s.notation(v.Played)+" "+v.Judgement())
}

// showBest is the hint of a retry.
func (s *Study) showBest() {
	s.retry.hinted = true
	s.Say(compose.Plain, "The computer would play "+s.notation(s.retry.Original.Best)+".")
}

func (s *Study) notation(action rules.Action) string {
	return rules.ScreenNotation(s.View().Notation(action, s.Letters()))
}
