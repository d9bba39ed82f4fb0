package study

import (
	"context"
	"errors"
	"fmt"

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

// A Task is what a study does as it opens.
type Task int

// The tasks.
const (
	Browse Task = iota
	Analyse
	Review
)

// Stores are where a study reads and saves things.
type Stores struct {
	*profile.Profile
	KeepPuzzle func(puzzles.Puzzle) error
	// Searches is set on a server, and limits the searches that run at once. There the
	// study saves nothing, and cannot export, open the board editor or start a game.
	Searches *table.Searches
}

// A Study is a game that is being looked at: the position on the board, and all that can
// be done from there. Moves and commands come in through its composer. It is not safe
// for concurrent use.
type Study struct {
	*compose.Composer
	// EditComment, if set, is called for the word comment with no text after it.
	EditComment func() error

	ctx    context.Context // ends when the study is closed
	cancel context.CancelFunc
	replay *Replay // its record is that of the chapter that is shown
	stores Stores

	chapters      []*Disclosed // none while the game has secrets
	disclosed     *Disclosed   // the chapter that is shown, or nil
	root, current *position
	// game is played as far as current, plus any pending move that waits for its answer.
	// It is nil while the game has secrets.
	game    *rules.Game
	listing *Listing   // a cache; nil when it is out of date
	edits   []edit     // the undo stack
	file    *studyFile // nil if the study is not saved

	watching    rules.Seat // whose knowledge is shown; Public stands for the side to move
	showsGhosts bool       // all the ghosts are shown where they really are
	board       *rules.View

	analysisLog *career.AnalysisLog
	analyser    analyser
	explorer    explorer
	review      *gameReview // nil until a review is asked for
	retry       *Retry      // nil unless a turn is being retried
	preview     *Preview    // nil unless a line is being stepped through
}

// New opens a study at the start of a chapter or a finished game, or the end of an
// unfinished one, with any work that has been saved on it. It must be closed.
func New(ctx context.Context, replay *Replay, task Task, stores Stores) *Study {
	own := *replay
	s := &Study{
		replay:      &own,
		stores:      stores,
		watching:    rules.Public,
		showsGhosts: true,
		analysisLog: career.NewAnalysisLog(stores.Profile),
		analyser:    analyser{lineCount: defaultLineCount},
	}
	s.Composer = compose.New(s.act)
	s.Commands = s.commands()
	s.ctx, s.cancel = context.WithCancel(ctx)

	notes := replay.Notes
	if replay.secret {
		s.root = knownPositions(replay.record.Game.View(replay.seat()))
	} else {
		var records []*saves.Record
		s.file, records, notes = openStudyFile(stores.Studies, replay)
		for _, record := range records {
			s.chapters = append(s.chapters, disclose(record))
		}
		s.enterChapter(s.chapters[replay.shownAmong(records)])
	}
	if s.replay.Summary().Outcome.Over() || s.IsDocument() {
		s.show(s.root)
	} else {
		s.show(s.root.lineEnd())
	}

	switch {
	case s.disclosed == nil: // a game with secrets can only be browsed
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

// Replay returns the game or the chapter that is shown, as it was opened but for its tags.
func (s *Study) Replay() *Replay { return s.replay }

// Edited returns the game with the study's variations, comments and glyphs. Its
// [Replay.Chapters] are the whole study.
func (s *Study) Edited() *Replay {
	if s.disclosed == nil {
		return s.replay
	}
	var records []*saves.Record
	for _, chapter := range s.chapters {
		records = append(records, chapter.tree.Record())
	}
	return OfChapters(records, s.ChapterIndex())
}

// LinesToPractise returns the lines of the chapter that is shown, for one side to play.
func (s *Study) LinesToPractise(side rules.Color) ([]puzzles.Line, error) {
	lines := puzzles.Lines(s.disclosed.tree.Record(), side)
	if len(lines) == 0 {
		return nil, fmt.Errorf("the chapter has no move of %s's to practise", side.Title())
	}
	return lines, nil
}

// show puts a position on the board, and abandons any retry, preview or job of the last one.
func (s *Study) show(at *position) {
	if at.disclosed != s.disclosed {
		s.enterChapter(at.disclosed)
	}
	s.current = at
	s.retry = nil
	s.preview = nil
	s.Stop()
	if s.disclosed != nil {
		s.game = s.disclosed.gameAt(at)
	}
	s.updateViews()
	s.updateAnalysisAndExplorer()
}

// gameShown returns the game on the board, which may be in a previewed line outside the tree.
func (s *Study) gameShown() *rules.Game {
	if s.preview != nil {
		return s.preview.game
	}
	return s.game
}

// updateViews sets the view that the composer makes moves on, and the one that the
// board draws.
func (s *Study) updateViews() {
	if s.disclosed == nil {
		s.board = s.current.knownView
		s.SetView(s.board, errSecret)
		return
	}
	game := s.gameShown()
	s.SetView(game.View(rules.SeatOf(game.ToAct())), nil)
	switch seat := s.Seat(); {
	case !s.hasHiddenMoves():
		s.board = s.View()
	case seat == rules.AllSeeing:
		s.board = fullView(game)
	default:
		s.board = game.View(seat)
	}
}

// updateAnalysisAndExplorer is called whenever s.game has changed.
func (s *Study) updateAnalysisAndExplorer() {
	s.restartAnalysis()
	s.updateExplorer()
}

// act plays an action that the player has entered, and adds it to the tree. A move
// that can be blocked is added later, together with its answer.
func (s *Study) act(action rules.Action) error {
	if s.retry != nil {
		return s.judgeTry(action)
	}
	from := s.current
	if s.preview != nil {
		from = s.preview.Line().from
	}
	game := copyOf(s.gameShown())
	if err := game.Apply(action); err != nil {
		return err
	}
	if s.inHypotheticalLine() {
		s.extendHypotheticalLine(game)
		return nil
	}
	if !game.Pending() {
		return s.add(from, game)
	}
	s.current = from
	s.game = game
	s.preview = nil
	s.updateViews()
	s.updateAnalysisAndExplorer()
	return nil
}

// Leave abandons a retry, a previewed line or a pending move, and reports whether
// there was one.
func (s *Study) Leave() bool {
	switch {
	case s.retry != nil:
		s.show(s.retry.turn)
	case s.preview != nil:
		s.preview = nil
		s.updateViews()
	case s.game != nil && s.game.Pending():
		s.show(s.current)
	default:
		return false
	}
	return true
}

// Outcome returns how the position on the board stands. At the game's last position
// that includes an ending off the board, such as a resignation.
func (s *Study) Outcome() rules.Outcome {
	atGamesEnd := s.disclosed != nil && s.current == s.disclosed.end && s.preview == nil
	if atGamesEnd && s.disclosed.outcome.Over() {
		return s.disclosed.outcome
	}
	return s.View().Outcome()
}

// PlayOn returns the game as far as the board shows it, for new players to continue.
// A game with secrets is refused, since resigning the copy would show them.
func (s *Study) PlayOn() (matchup.Match, error) {
	game := s.gameShown()
	switch {
	case s.disclosed == nil:
		return matchup.Match{}, errSecret
	case game.Outcome().Over():
		return matchup.Match{}, errOverHere
	case s.inHypotheticalLine():
		return matchup.Match{}, errHypothetical
	}
	s.noteComputerHelp(game) // the new game could be used to try moves, or to ask for hints
	return matchup.MatchOf(saves.NewRecord(copyOf(game)), nil), nil
}
