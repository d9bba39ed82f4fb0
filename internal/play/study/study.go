package study

import (
	"context"
	"errors"
	"time"

	"errant/internal/play/compose"
	"errant/internal/play/matchup"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

var (
	errSecret   = errors.New("the game is unfinished, so no move can be tried: that would give its secrets away")
	errOverHere = errors.New("the game is over here: step back to a position with moves left in it")
)

// A Task is what a study begins with.
type Task int

// The tasks.
const (
	Browse Task = iota
	Analyse
	Review
)

// Stores are where a study keeps things. The zero value keeps nothing.
type Stores struct {
	KeepPuzzle func(puzzles.Puzzle) error
}

// A Study is a place in a game, and all that can be done from there. Moves and
// commands come in through its composer. It is for one goroutine.
type Study struct {
	*compose.Composer
	background
	replay *Replay
	stores Stores

	line   timeline    // the game as played, or else with moves being tried
	played *Disclosed  // nil while the game has secrets
	at     int         // the stop shown
	branch int         // the last stop that line shares with played
	game   *rules.Game // as far as the board shows; nil while there are secrets

	watching rules.Seat // or Public, for whoever is to move
	truth    bool       // the ghosts are shown where they really are
	board    *rules.View

	analysis *Analysis
	review   *review
	retry    *Retry
}

// New opens a study at the start of a finished game, or the end of an unfinished
// one. It must be closed.
func New(ctx context.Context, replay *Replay, task Task, stores Stores) *Study {
	s := &Study{replay: replay, stores: stores, line: replay.timeline(), watching: rules.Public, truth: true}
	s.played, _ = s.line.(*Disclosed)
	s.Composer = compose.New(s.act)
	s.Commands = s.commands()
	s.open(ctx)
	if s.branch = s.line.stops() - 1; !replay.Summary().Outcome.Over() {
		s.at = s.branch
	}
	s.show(s.at)
	switch {
	case s.played == nil:
	case task == Analyse:
		s.toggleAnalysis()
	case task == Review:
		s.toggleReview()
	}
	return s
}

func (s *Study) commands() []compose.Command {
	free := func() bool { return s.played != nil && s.retry == nil }
	hidden := func() bool { return free() && s.hidden() }
	judged := func() bool { return free() && s.Verdict() != nil }
	marked := func() bool { return judged() && s.Verdict().Grade() > 0 }
	reviewing := func() bool { return free() && s.Reviewing() }
	just := compose.Just
	return []compose.Command{
		{Word: "go", Example: "12", Does: "jumps to a move by its number", DoWith: s.goToMove},
		{Word: "undo", Does: "takes back a move that was tried", When: free, Do: s.undo},
		{Word: "analyse", Does: "turns the computer's live analysis on or off", When: free, Do: just(s.toggleAnalysis)},
		{Word: "review", Does: "looks for the game's mistakes, or hides them", When: free, Do: just(s.toggleReview)},
		{Word: "next", Does: "goes to the next mistake", When: reviewing, Do: func() error { return s.goToFault(1) }},
		{Word: "previous", Does: "goes to the mistake before", When: reviewing, Do: func() error { return s.goToFault(-1) }},
		{Word: "better", Does: "hides or shows the better turn", When: reviewing, Do: just(s.toggleBetter)},
		{Word: "retry", Does: "lets you play the turn again, and judges each try", When: judged, Do: just(s.startRetry)},
		{Word: "hint", Does: "shows the best turn", When: func() bool { return s.retry != nil }, Do: just(s.showBest)},
		{Word: "keep", Does: "makes a puzzle of the mistake", When: marked, Do: just(s.keepPuzzle)},
		{Word: "ghosts", Does: "shows or hides what was really there", When: hidden, Do: just(s.toggleTruth)},
		{Word: "watch", Does: "watches as White, as Black, or as the side to move", When: hidden, Do: just(s.nextSeat)},
	}
}

// Replay is the game that was opened.
func (s *Study) Replay() *Replay { return s.replay }

// show moves to a stop, and leaves whatever was begun at the last one. Going back
// to the game as it was played drops the moves that were tried.
func (s *Study) show(stop int) {
	s.at, s.retry = stop, nil
	s.Stop()
	if s.played != nil {
		if stop <= s.branch {
			s.line, s.branch = s.played, s.played.stops()-1
		}
		s.game = s.line.(*Disclosed).gameAt(stop)
	}
	s.present()
	s.analyse()
}

// present works out the views of the composer and the board.
func (s *Study) present() {
	switch s.board = s.line.view(s.at, s.Seat()); {
	case s.played == nil:
		s.SetView(s.board, errSecret)
	case s.hidden():
		s.SetView(s.game.View(rules.SeatOf(s.game.ToAct())), nil)
	default:
		s.board = s.game.View(rules.Public)
		s.SetView(s.board, nil)
	}
}

// act plays a move. One that can be blocked waits for its answer.
func (s *Study) act(action rules.Action) error {
	if s.retry != nil {
		return s.try(action)
	}
	if err := s.game.Apply(action); err != nil {
		return err
	}
	if s.game.Pending() {
		s.present()
		return nil
	}
	s.branch = min(s.branch, s.at)
	tried := s.played.record.Prefix(s.played.taken[s.branch])
	tried.Game = s.game
	s.line = disclose(tried)
	s.visit(s.at + 1)
	return nil
}

func (s *Study) undo() error {
	if s.at <= s.branch {
		return errors.New("no move has been tried here")
	}
	s.visit(s.at - 1)
	return nil
}

// Leave gives up a retry, or a move that waits for its answer, and reports
// whether there was one.
func (s *Study) Leave() bool {
	switch {
	case s.retry != nil:
		s.show(s.retry.turn)
	case s.game != nil && s.game.Pending():
		s.show(s.at)
	default:
		return false
	}
	return true
}

// Outcome is how the game stands on the board, or how it ended there.
func (s *Study) Outcome() rules.Outcome {
	if s.played != nil && s.at == s.played.stops()-1 && s.at == s.branch {
		return s.replay.Summary().Outcome
	}
	return s.View().Outcome()
}

// Note is what the record says of the move shown, or at the start of the game.
func (s *Study) Note() saves.Note { return s.line.note(s.at) }

// Clock is the last reading of a player's clock, if there is one.
func (s *Study) Clock(color rules.Color) (time.Duration, bool) {
	const mostStopsInATurn = 64
	for stop := s.at; stop > max(s.at-mostStopsInATurn, 0); stop-- {
		if note := s.line.note(stop); note.Timed && s.heard(stop).By == color {
			return note.Clock, true
		}
	}
	return 0, false
}

// PlayOn is the game as far as the board shows it, for new players. A game with
// secrets is refused, since resigning the copy would show them.
func (s *Study) PlayOn() (matchup.Match, error) {
	switch {
	case s.played == nil:
		return matchup.Match{}, errSecret
	case s.game.Outcome().Over():
		return matchup.Match{}, errOverHere
	}
	return matchup.MatchOf(saves.NewRecord(s.game.Prefix(s.game.Len())), nil), nil
}
