package study

import (
	"context"
	"errors"
	"slices"

	"errant/play/career"
	"errant/play/compose"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/table"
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

// Stores are where a study finds and keeps things.
type Stores struct {
	*profile.Profile
	KeepPuzzle func(puzzles.Puzzle) error
	// Searches is set on a server. The study then keeps to that limit, and has no
	// way out but back: nothing is kept, written, edited or played on.
	Searches *table.Searches
}

// A Study is a place in a game, and all that can be done from there. Moves and
// commands come in through its composer. It is for one goroutine.
type Study struct {
	*compose.Composer
	background
	replay *Replay
	stores Stores

	whole    *Disclosed // nil while the game has secrets
	root, at *stop
	game     *rules.Game // as far as at, and any move that waits for its answer; nil while there are secrets
	listing  *Listing    // nil once it is out of date
	edits    []edit
	file     *studyFile

	watching rules.Seat // or Public, for whoever is to move
	truth    bool       // the ghosts are shown where they really are
	board    *rules.View

	analysisLog *career.AnalysisLog

	analyst  analyst
	explorer explorer
	review   *gameReview
	retry    *Retry
	preview  *Preview
}

// New opens a study at the start of a finished game, or the end of an unfinished
// one, with any work that has been kept on it. It must be closed.
func New(ctx context.Context, replay *Replay, task Task, stores Stores) *Study {
	s := &Study{replay: replay, stores: stores, watching: rules.Public, truth: true, analyst: analyst{wanted: usualLines}}
	s.Composer = compose.New(s.act)
	s.analysisLog = career.NewAnalysisLog(stores.Profile)
	s.Commands = s.commands()
	s.open(ctx)
	notes := replay.Notes
	if replay.secret {
		s.root = publicStops(replay.record.Game.View(rules.Public))
	} else {
		file, record, fileNotes := openStudyFile(stores.Studies, replay)
		s.file = file
		notes = slices.Concat(fileNotes, notes)
		s.whole = disclose(record)
		s.root = s.whole.root
	}
	if s.at = s.root; !replay.Summary().Outcome.Over() {
		s.at = s.root.lineEnd()
	}
	s.show(s.at)
	switch {
	case s.whole == nil:
	case task == Analyse:
		s.toggleAnalysis()
	case task == Review:
		s.Refuse(s.reviewCommand())
	}
	s.sayNotes(notes)
	return s
}

// Close stops the background work, and saves what is not saved yet. If that moved
// the study to another file, it returns a notice for the player, and otherwise "".
func (s *Study) Close() (notice string) {
	s.cancel()
	if s.file == nil {
		return ""
	}
	return s.file.close()
}

// Local reports whether the study is on the user's own machine, and not a server.
func (s *Study) Local() bool { return s.stores.Searches == nil }

// Replay is the game that was opened.
func (s *Study) Replay() *Replay { return s.replay }

// Worked is the game with all that has been done to it.
func (s *Study) Worked() *Replay {
	if s.whole == nil {
		return s.replay
	}
	return &Replay{record: s.whole.tree.Record()}
}

// show moves to a stop, and leaves whatever was begun at the last one.
func (s *Study) show(at *stop) {
	s.at, s.retry, s.preview = at, nil, nil
	s.Stop()
	if s.whole != nil {
		s.game = s.whole.gameAt(at)
	}
	s.present()
	s.think()
}

// gameShown is the game on the board, which may be in a line outside the tree.
func (s *Study) gameShown() *rules.Game {
	if s.preview != nil {
		return s.preview.game
	}
	return s.game
}

// present works out the views of the composer and the board.
func (s *Study) present() {
	if s.whole == nil {
		s.board = s.at.public
		s.SetView(s.board, errSecret)
		return
	}
	game := s.gameShown()
	s.SetView(game.View(rules.SeatOf(game.ToAct())), nil)
	switch seat := s.Seat(); {
	case !s.hidden():
		s.board = s.View()
	case seat == rules.AllSeeing:
		s.board = everything(game)
	default:
		s.board = game.View(seat)
	}
}

// think starts what works on each position: the analysis and the explorer.
func (s *Study) think() {
	s.analyse()
	s.explore()
}

// act plays a move. One that can be blocked joins the tree with its answer.
func (s *Study) act(action rules.Action) error {
	if s.retry != nil {
		return s.try(action)
	}
	from, game := s.at, s.gameShown()
	if s.preview != nil {
		from = s.preview.Line().from
	}
	game = game.Prefix(game.Len())
	if err := game.Apply(action); err != nil {
		return err
	}
	if s.supposing() {
		s.varySupposed(game)
		return nil
	}
	if !game.Pending() {
		return s.add(from, game)
	}
	s.at, s.game, s.preview = from, game, nil
	s.present()
	s.think()
	return nil
}

// Leave gives up a retry, a line or a move that waits for its answer, and
// reports whether there was one.
func (s *Study) Leave() bool {
	switch {
	case s.retry != nil:
		s.show(s.retry.turn)
	case s.preview != nil:
		s.preview = nil
		s.present()
	case s.game != nil && s.game.Pending():
		s.show(s.at)
	default:
		return false
	}
	return true
}

// Outcome is how the game stands on the board, or how it ended there.
func (s *Study) Outcome() rules.Outcome {
	if s.whole != nil && s.at == s.whole.end && s.preview == nil && s.whole.outcome.Over() {
		return s.whole.outcome
	}
	return s.View().Outcome()
}

// PlayOn is the game as far as the board shows it, for new players. A game with
// secrets is refused, since resigning the copy would show them.
func (s *Study) PlayOn() (matchup.Match, error) {
	game := s.gameShown()
	switch {
	case s.whole == nil:
		return matchup.Match{}, errSecret
	case game.Outcome().Over():
		return matchup.Match{}, errOverHere
	case s.supposing():
		return matchup.Match{}, errSupposed
	}
	s.noteComputerHelp(game) // the new game could be used to try moves, or to ask for hints
	return matchup.MatchOf(saves.NewRecord(game.Prefix(game.Len())), nil), nil
}
