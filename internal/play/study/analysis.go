package study

import (
	"context"
	"time"

	"errant/ai"
	"errant/rules"
)

// patience ends the search of a position that is left on the screen.
const patience = time.Minute

// An Analysis is what the computer makes of the position so far.
type Analysis struct {
	Depth int // 0 until there is a line
	Score ai.Score
	Best  rules.Action
	Line  []rules.Announcement
	Err   error

	stop func()
}

// Analysis returns nil while analysis is off, or would spoil a retry.
func (s *Study) Analysis() *Analysis {
	if s.retry != nil || s.View().Outcome().Over() {
		return nil
	}
	return s.analysis
}

func (s *Study) toggleAnalysis() {
	if s.Pause(); s.analysis != nil {
		s.analysis = nil
	} else {
		s.analysis = &Analysis{stop: func() {}}
	}
	s.present()
	s.analyse()
}

// Pause stops the analysis until the position changes, or [Study.Resume].
func (s *Study) Pause() {
	if s.analysis != nil {
		s.analysis.stop()
	}
}

// Resume analyses the position afresh, if analysis is on.
func (s *Study) Resume() { s.analyse() }

func (s *Study) analyse() {
	if s.Pause(); s.Analysis() == nil {
		return
	}
	a, game, view := &Analysis{}, s.game.Prefix(s.game.Len()), s.View()
	s.analysis, a.stop = a, s.spawn(func(ctx context.Context, report func(func())) {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		err := ai.Analyse(ctx, view, func(found ai.Analysis) {
			if line := foresee(game, found.Line); len(line) > 0 {
				report(func() { a.Depth, a.Score, a.Best, a.Line = found.Depth, found.Score, found.Line[0], line })
			}
		})
		report(func() { a.Err = err })
	})
}

// foresee returns what would be announced if a line were played.
func foresee(game *rules.Game, line []rules.Action) []rules.Announcement {
	ahead := game.Prefix(game.Len())
	for _, action := range line {
		if ahead.Apply(action) != nil {
			break // at a draw that the search played through
		}
	}
	return ahead.View(rules.Public).Log()[game.Len():]
}
