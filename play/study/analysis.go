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
	defaultLineCount = 3
	// searchDelay lets the player step quickly through a game without starting a
	// search for each move.
	searchDelay = 40 * time.Millisecond
	// localTimeLimit ends the search of a position that is left on the screen.
	localTimeLimit = time.Minute
	// serverTimeLimit is shorter, because others are waiting for the processor.
	serverTimeLimit = 2 * time.Second

	// evenShare is White's expected score in an equal position.
	evenShare = 0.5
)

// An Analysis is what the computer has found so far about a position. In Ghostrider
// it knows only what the side to move does.
type Analysis struct {
	Lines []*Line // the best first
	Depth int
	// Belief is the chance of an enemy ghost on each square.
	Belief [64]float64
	Err    error
}

// An analyser is the state of a study's live analysis.
type analyser struct {
	Analysis
	on        bool
	lineCount int
	// whiteShare is White's expected score. It keeps its value until the next position
	// has one, so that the evaluation bar does not flicker.
	whiteShare float64
	cancel     func() // stops the search; nil if there is none
}

// Analysis returns the live analysis, and how many lines it will have. It returns nil
// while analysis is off, or would give away the answer to a retry.
func (s *Study) Analysis() (analysis *Analysis, lines int) {
	if !s.analyser.on || s.retry != nil {
		return nil, 0
	}
	return &s.analyser.Analysis, s.analyser.lineCount
}

// Belief returns the analysis's chance of an enemy ghost on each square. It returns
// false if there is none, or if the board shows the view of that enemy.
func (s *Study) Belief() ([64]float64, bool) {
	applies := s.hasHiddenMoves() && s.preview == nil && s.Seat() != rules.SeatOf(s.game.ToAct().Other())
	return s.analyser.Belief, applies && len(s.analyser.Lines) > 0
}

// WhiteShare returns White's expected score on the board, from 0 to 1. It returns
// false unless the analysis or the review has judged the position.
func (s *Study) WhiteShare() (float64, bool) {
	outcome := s.View().Outcome()
	winner, won := outcome.Winner()
	switch {
	case s.retry != nil || !s.analyser.on && !s.Reviewing():
		return 0, false
	case won && winner == rules.White:
		return 1, true
	case won:
		return 0, true
	case outcome.Over():
		return evenShare, true
	case s.preview != nil:
		return s.preview.Line().whiteShare, !s.preview.Line().isPlayersOwn
	case s.analyser.on:
		return s.analyser.whiteShare, true
	case s.Verdict() != nil:
		return s.Verdict().WhiteShare(), true
	}
	return 0, false
}

func (s *Study) toggleAnalysis() {
	s.analyser.on = !s.analyser.on
	if s.analyser.on {
		s.analyser.whiteShare = evenShare
		// The board shows what the analysis knows, which is the view of the side to move.
		s.showsGhosts = false
		s.watching = rules.Public
	}
	s.updateViews()
	s.restartAnalysis()
}

// setLineCount sets the number of analysed lines, and turns the analysis on. With
// nothing typed it takes the next number, and wraps round to 1.
func (s *Study) setLineCount(typed string) error {
	count, err := strconv.Atoi(typed)
	if typed == "" {
		count = s.analyser.lineCount%ai.MaxLines + 1
	} else if err != nil || count < 1 || count > ai.MaxLines {
		return fmt.Errorf("lines takes a number from 1 to %d", ai.MaxLines)
	}
	s.analyser.lineCount = count
	if s.analyser.on {
		s.restartAnalysis()
	} else {
		s.toggleAnalysis()
	}
	return nil
}

// Pause stops the search until the position changes, or [Study.Resume] is called.
func (s *Study) Pause() {
	if s.analyser.cancel != nil {
		s.analyser.cancel()
		s.analyser.cancel = nil
	}
}

// Resume analyses the position from the beginning, if the search has been paused.
func (s *Study) Resume() {
	if s.analyser.cancel == nil {
		s.restartAnalysis()
	}
}

// restartAnalysis drops the last search and, if analysis is on, starts one of s.game.
func (s *Study) restartAnalysis() {
	s.Pause()
	s.analyser.Analysis = Analysis{}
	if !s.analyser.on || s.retry != nil || s.game.Outcome().Over() {
		return
	}
	s.noteComputerHelp(s.game)

	// The background work must not touch s, so it gets copies.
	view := s.game.View(rules.SeatOf(s.game.ToAct()))
	lineCount := s.analyser.lineCount
	searches := s.stores.Searches
	timeLimit := localTimeLimit
	if !s.Local() {
		timeLimit = serverTimeLimit
	}
	s.analyser.cancel = s.Stream(s.ctx, func(ctx context.Context, report func(func())) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(searchDelay):
		}
		searches.Run(ctx, func() {
			ctx, cancel := context.WithTimeout(ctx, timeLimit)
			defer cancel()
			err := ai.AnalyseLines(ctx, view, lineCount, func(found ai.Report) {
				report(func() { s.setAnalysis(view, found) })
			})
			if ctx.Err() == nil {
				report(func() { s.analyser.Err = err })
			}
		})
	})
}

// setAnalysis takes in the latest report of the search of a view.
func (s *Study) setAnalysis(view *rules.View, found ai.Report) {
	s.analyser.Analysis = Analysis{Depth: found.Depth, Belief: found.Belief}
	s.analyser.whiteShare = found.Lines[0].Score.Expected()
	for _, candidate := range found.Lines {
		line := s.scoredLine(candidate)
		if len(line.Moves) == 0 {
			continue
		}
		if s.hasHiddenMoves() {
			s.labelAsAttempt(line, view, candidate)
		}
		s.analyser.Lines = append(s.analyser.Lines, line)
	}
}

// labelAsAttempt labels a Ghostrider line with only what the side to move knows. Its
// first move is written as an attempt: whether that was refused or blocked shows only
// when the player steps into the line.
func (s *Study) labelAsAttempt(line *Line, view *rules.View, candidate ai.Line) {
	line.Moves[0].Text = view.Notation(line.firstAction, s.Letters())
	line.Moves[0].Aside = false
	if _, _, isMate := candidate.Score.Mate(); isMate {
		return // its title gives the mate, which has no worst case
	}
	line.Title = percentFor(view.Turn(), candidate.Score)
	if gamble := candidate.Gamble; gamble.Exists() {
		line.Gamble = fmt.Sprintf("gamble: %.0f%% to win the %v", 100*gamble.Chance, gamble.Victim)
	}
	if worst := candidate.Worst; worst.Placement != 0 {
		line.Worst = percentFor(view.Turn(), worst.Score) + " if on " + worst.Placement.String()
	}
}

// scoredLine returns one of the computer's lines from the position shown, with its
// score as the title.
func (s *Study) scoredLine(found ai.Line) *Line {
	line := s.newLine(s.current, s.game, found.Turns)
	line.Title = found.Score.String()
	line.whiteShare = found.Score.Expected()
	return line
}

// percentFor gives a side's expected score, as in "64%".
func percentFor(side rules.Color, score ai.Score) string {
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
		s.noteComputerHelp(s.disclosed.gameAt(s.root.lineEnd()))
	}
	return err
}
