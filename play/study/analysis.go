package study

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"errant/ai"
	"errant/play/compose"
	"errant/rules"
)

const (
	usualLines = 3
	// settling lets the player run through a game without starting a search for each move.
	settling = 40 * time.Millisecond
	// patience ends the search of a position that is left on the screen.
	patience = time.Minute
	// On a server, others are waiting for the processor.
	sharedPatience = 2 * time.Second
)

// An Analysis is what the computer makes of a position so far. In Ghostrider it
// knows only what the side to move does.
type Analysis struct {
	Lines []*Line // the best first
	Depth int
	// Belief is the chance of an enemy ghost on each square.
	Belief [64]float64
	Err    error
}

type analyst struct {
	Analysis
	on     bool
	wanted int     // lines
	share  float64 // White's, which outlasts its position so that the bar does not flicker
	stop   func()  // nil unless there is a search
}

// Analysis returns it, and how many lines it is to have. It is nil while analysis
// is off, or would spoil a retry.
func (s *Study) Analysis() (analysis *Analysis, lines int) {
	if !s.analyst.on || s.retry != nil {
		return nil, 0
	}
	return &s.analyst.Analysis, s.analyst.wanted
}

// Belief is the analysis's, if the board shows the position from a seat that it fits.
func (s *Study) Belief() ([64]float64, bool) {
	fits := s.hidden() && s.preview == nil && s.Seat() != rules.SeatOf(s.game.ToAct().Other())
	return s.analyst.Belief, fits && len(s.analyst.Lines) > 0
}

// WhiteShare is how much of the point White can expect, if anything is judging that.
func (s *Study) WhiteShare() (float64, bool) {
	outcome := s.View().Outcome()
	switch winner, won := outcome.Winner(); {
	case s.retry != nil || !s.analyst.on && !s.Reviewing():
		return 0, false
	case won:
		return float64(winner.Other()), true
	case outcome.Over():
		return 0.5, true
	case s.preview != nil:
		return s.preview.Line().whiteShare, !s.preview.Line().tried
	case s.analyst.on:
		return s.analyst.share, true
	case s.Verdict() != nil:
		return s.Verdict().WhiteShare(), true
	}
	return 0, false
}

func (s *Study) toggleAnalysis() {
	if s.analyst.on = !s.analyst.on; s.analyst.on {
		s.analyst.share, s.truth, s.watching = 0.5, false, rules.Public
	}
	s.present()
	s.analyse()
}

// setLines goes round the numbers if none is typed.
func (s *Study) setLines(typed string) error {
	lines, err := strconv.Atoi(typed)
	if typed == "" {
		lines = s.analyst.wanted%ai.MaxLines + 1
	} else if err != nil || lines < 1 || lines > ai.MaxLines {
		return fmt.Errorf("lines takes a number from 1 to %d", ai.MaxLines)
	}
	if s.analyst.wanted = lines; s.analyst.on {
		s.analyse()
	} else {
		s.toggleAnalysis()
	}
	return nil
}

// Pause stops the search until the position changes, or [Study.Resume].
func (s *Study) Pause() {
	if s.analyst.stop != nil {
		s.analyst.stop()
		s.analyst.stop = nil
	}
}

// Resume analyses the position afresh, if that has been paused.
func (s *Study) Resume() {
	if s.analyst.stop == nil {
		s.analyse()
	}
}

func (s *Study) analyse() {
	s.Pause()
	if s.analyst.Analysis = (Analysis{}); !s.analyst.on || s.retry != nil || s.game.Outcome().Over() {
		return
	}
	s.noteComputerHelp(s.game)
	view, wanted := s.game.View(rules.SeatOf(s.game.ToAct())), s.analyst.wanted
	searches, limit := s.stores.Searches, patience
	if !s.Local() {
		limit = sharedPatience
	}
	s.analyst.stop = s.spawn(func(ctx context.Context, report func(func())) {
		select {
		case <-ctx.Done():
		case <-time.After(settling):
			searches.Run(ctx, func() {
				ctx, cancel := context.WithTimeout(ctx, limit)
				defer cancel()
				err := ai.AnalyseLines(ctx, view, wanted, func(found ai.Report) { report(func() { s.take(view, found) }) })
				if ctx.Err() == nil {
					report(func() { s.analyst.Err = err })
				}
			})
		}
	})
}

func (s *Study) take(view *rules.View, found ai.Report) {
	s.analyst.Analysis, s.analyst.share = Analysis{Depth: found.Depth, Belief: found.Belief}, found.Lines[0].Score.Expected()
	for _, candidate := range found.Lines {
		line := s.scoredLine(candidate)
		if len(line.Moves) == 0 {
			continue
		}
		if s.hidden() {
			// What came of the attempt is for whoever steps into it.
			line.Title = chances(candidate.Score, view.Turn())
			line.Moves[0].Text, line.Moves[0].Aside = view.Notation(line.first, s.Letters()), false
			if _, _, mates := candidate.Score.Mate(); mates {
				line.Title = candidate.Score.String() // It has no worst case.
			} else if worst := candidate.Worst; worst.Placement != 0 {
				line.Worst = chances(worst.Score, view.Turn()) + " if on " + worst.Placement.String()
			}
		}
		s.analyst.Lines = append(s.analyst.Lines, line)
	}
}

func (s *Study) scoredLine(found ai.Line) *Line {
	line := s.newLine(s.at, s.game, found.Turns)
	line.Title, line.whiteShare = found.Score.String(), found.Score.Expected()
	return line
}

func chances(score ai.Score, side rules.Color) string {
	return fmt.Sprintf("%.0f%%", 100*score.For(side).Expected())
}

// noteComputerHelp is called before the computer's opinion of a position is shown.
// If that helps with a rated game that is still being played, the game becomes
// unrated, and the player is told.
func (s *Study) noteComputerHelp(game *rules.Game) {
	if notice := s.analysisLog.Add(s.replay.record, game); notice != "" {
		s.Say(compose.Warning, notice)
	}
}

// reviewCommand shows or hides the review, which is computer help like any other.
func (s *Study) reviewCommand() error {
	err := s.toggleReview()
	if s.Reviewing() {
		s.noteComputerHelp(s.whole.gameAt(s.root.lineEnd()))
	}
	return err
}
