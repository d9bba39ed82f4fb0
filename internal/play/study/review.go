package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sort"

	"errant/ai"
	"errant/internal/play/compose"
	judged "errant/internal/play/review"
	"errant/puzzles"
	"errant/rules"
)

// A review is the verdicts so far on the game as it was played.
type review struct {
	verdicts []*ai.Verdict       // in order
	on       map[int]*ai.Verdict // by stop
	turns    int                 // to be judged

	shown, hideBetter bool
	leads             bool // the board follows the work as far as the first mistake
}

func (s *Study) toggleReview() {
	if s.review == nil {
		s.startReview()
	}
	s.review.shown = !s.review.shown
	s.present()
}

func (s *Study) startReview() {
	game := s.played.record.Clone().Game // a game is for one goroutine
	r := &review{on: map[int]*ai.Verdict{}, turns: len(ai.JudgedTurns(game)), leads: true}
	if s.review, s.truth = r, false; r.turns == 0 {
		s.Say(compose.Quiet, "No turn was played, so there is nothing to review.")
	}
	s.spawn(func(ctx context.Context, report func(func())) {
		work, err := judged.New(game, judged.Options{Player: rules.Public, Abandoned: true})
		if err != nil {
			return
		}
		for range work.Run(ctx) {
		}
		for _, verdict := range work.Verdicts() {
			report(func() {
				stop := s.stopOf(&verdict)
				r.verdicts, r.on[stop] = append(r.verdicts, &verdict), &verdict
				if r.leads && r.shown {
					r.leads = verdict.Grade() < ai.Mistake
					s.show(stop)
				}
			})
		}
	})
}

// Reviewing reports whether the review is shown.
func (s *Study) Reviewing() bool { return s.review != nil && s.review.shown }

// Verdicts returns the review so far, in order, and the number of turns in all.
func (s *Study) Verdicts() (verdicts []*ai.Verdict, turns int) {
	return s.review.verdicts, s.review.turns
}

// Verdict is the review's on the move shown, or nil.
func (s *Study) Verdict() *ai.Verdict {
	if s.retry != nil {
		return nil
	}
	return s.verdictOn(s.at)
}

func (s *Study) verdictOn(stop int) *ai.Verdict {
	if !s.Reviewing() || stop > s.branch {
		return nil
	}
	return s.review.on[stop]
}

// GoToVerdict shows the turn that a verdict is on.
func (s *Study) GoToVerdict(v *ai.Verdict) {
	s.branch = s.played.stops() - 1
	s.visit(s.stopOf(v))
}

func (s *Study) stopOf(v *ai.Verdict) int { return sort.SearchInts(s.played.taken, v.Index+1) }

// goToFault goes to the nearest turn that was not sound, in a direction.
func (s *Study) goToFault(direction int) error {
	verdicts := slices.All(s.review.verdicts)
	if direction < 0 {
		verdicts = slices.Backward(s.review.verdicts)
	}
	for _, v := range verdicts {
		if (s.stopOf(v)-s.at)*direction > 0 && v.Grade() > ai.Sound {
			s.GoToVerdict(v)
			return nil
		}
	}
	return errors.New("no mistake has been found that way")
}

func (s *Study) toggleBetter() { s.review.hideBetter = !s.review.hideBetter }

// Suggestion is the turn to mark on the board: the analysis's best, or the one
// that the review prefers to the move shown. It is zero if there is none.
func (s *Study) Suggestion() (action rules.Action) {
	switch v := s.Verdict(); {
	case s.Analysis() != nil:
		return s.analysis.Best
	case s.retry != nil && s.retry.hinted:
		return s.retry.Original.Best
	case v != nil && v.Grade() > ai.Sound && !s.review.hideBetter:
		return v.Best
	}
	return action
}

// Opinion is the review's verdict on the move shown, in sentences.
func (s *Study) Opinion() string {
	v := s.Verdict()
	if v == nil {
		return ""
	}
	opinion := s.Label(v) + " " + judged.Judgement(*v)
	if v.Grade() > ai.Sound && !s.review.hideBetter {
		opinion += " Better was " + s.notation(v, v.Best) + "."
	}
	if s.hidden() {
		opinion += " Judged by what " + v.By().Title() + " could know."
	}
	return opinion
}

func (s *Study) notation(v *ai.Verdict, action rules.Action) string {
	return rules.ScreenNotation(v.Before.Notation(action, s.Letters()))
}

// Label writes a judged turn with its number and mark, as in "12... Qh4??".
func (s *Study) Label(v *ai.Verdict) string {
	dots := [...]string{rules.White: ".", rules.Black: "..."}[v.By()]
	return fmt.Sprintf("%d%s %s%s", v.Before.MoveNumber(), dots, s.notation(v, v.Played), v.Grade().Mark())
}

func (s *Study) keepPuzzle() {
	v, game := s.Verdict(), s.played.gameAt(s.at)
	s.review.leads = false
	s.Say(compose.Quiet, "Making a puzzle of it…")
	s.Start(s.ctx, func(ctx context.Context) func() error {
		puzzle, err := puzzles.FromMistake(ctx, game, v.Index, v.Best)
		return func() error {
			if err == nil {
				s.Say(compose.Good, "Kept. It will come back among your puzzles.")
				err = s.stores.KeepPuzzle(puzzle)
			}
			return err
		}
	})
}
