package saves

import (
	"errors"
	"fmt"
	"strings"

	"errant/rules"
	"errant/saves/pgn"
)

// A RunningGameError is what [Read] gives in place of the record of an unfinished
// game with hidden moves that errant is refereeing. It is an error so that a caller
// that does not expect such a game refuses it, and shows none of its secrets.
type RunningGameError struct {
	record *Record
}

func (e *RunningGameError) Error() string {
	return fmt.Sprintf("this game of %s is still running, so its ghosts stay hidden until it is over", e.record.Game.Variant().Title())
}

// Summary returns what anyone may know about the game.
func (e *RunningGameError) Summary() Summary { return e.record.Summary() }

// Reading says how the file was read. Its warnings quote no move.
func (e *RunningGameError) Reading() Reading { return e.record.Reading }

// View returns what a seat knew when the game was saved.
func (e *RunningGameError) View(seat rules.Seat) *rules.View { return e.record.Game.View(seat) }

// PublicPGN returns the public tags, and what both players have heard as a comment.
func (e *RunningGameError) PublicPGN() []byte { return e.record.publicPGN() }

// AsReferee turns the result of reading a running game into its true record, hidden
// moves included, and passes any other result through. It is for code that goes on
// refereeing the game, and gives each player only a view.
func AsReferee(record *Record, err error) (*Record, error) {
	if running, ok := errors.AsType[*RunningGameError](err); ok {
		return running.record, nil
	}
	return record, err
}

// HoldsRunningGame reports whether a text has in it the save of a running game with
// secrets, sound or damaged. Code that parses moves without [Read] must refuse such a
// text, since its own errors could quote a hidden move.
func HoldsRunningGame(text string) bool {
	for written, err := range scan(strings.NewReader(text), "") {
		if err == nil && (isSealed(written) || isRunningOldSave(written)) {
			return true
		}
	}
	return false
}

// interpret plays a scanned game. If errant is still refereeing that game, the record
// has Reading.running set, and neither its warnings nor the error quote a move.
func interpret(written *pgn.Game, options ReadOptions) (*Record, error) {
	if err := checkFormat(written); err != nil {
		return nil, err
	}
	var record *Record
	var err error
	switch {
	case isSealed(written):
		record, err = unseal(written, options)
	case isOldSaveWithSecrets(written) && !options.study:
		record, err = readOldSave(written, options)
	default:
		return playGame(written, options)
	}
	if err != nil || !record.HasSecrets() {
		return record, err
	}
	record.Reading = Reading{Saved: true, running: true}
	if options.Variant != nil && *options.Variant != record.Game.Variant() {
		record.warn("a running game is always read as the variant that is being played, and not as %s", options.Variant.Title())
	}
	return record, nil
}

// isOldSaveWithSecrets reports whether a game may be a running one in format 1 or 2,
// which kept hidden moves in plain text. The moves count as well as the Variant tag,
// since the tag may be damaged.
func isOldSaveWithSecrets(written *pgn.Game) bool {
	if !isSave(written) || formatOf(written) >= sealedFormat || isPublicExport(written) {
		return false
	}
	tag, _ := written.Tag(tagVariant)
	variant, err := rules.ParseVariant(tag.Value)
	if err == nil && variant.Hidden() {
		return true
	}
	return cluesIn(written).ghost
}

// isRunningOldSave reports whether a game, which may be damaged, is by its tags a running
// one in format 1 or 2.
func isRunningOldSave(written *pgn.Game) bool {
	return !hasResultTag(written) && isOldSaveWithSecrets(written)
}

// isPublicExport reports whether a game is what [Export] writes for one with secrets.
func isPublicExport(written *pgn.Game) bool {
	comments := written.Intro.Comments
	return len(written.Steps) == 0 && len(comments) == 1 && strings.HasPrefix(pgn.SafeComment(comments[0].Text), heardIntro)
}

// readOldSave reads a game for which isOldSaveWithSecrets holds. Unless the game is
// over, options.Variant is ignored: under other rules the first hidden move would be
// refused, and the refusal would quote it.
func readOldSave(written *pgn.Game, options ReadOptions) (*Record, error) {
	asPlayed := options
	asPlayed.Variant = nil
	record, err := playGame(written, asPlayed)
	switch {
	case err == nil && (record.HasSecrets() || options.Variant == nil):
		return record, nil
	case err == nil, hasResultTag(written):
		return playGame(written, options)
	case isCutShort(written, options.stored):
		return nil, err
	}
	return nil, damagedRunningGame(written)
}

// hasResultTag reports whether the Result tag says that the game is over.
func hasResultTag(written *pgn.Game) bool {
	tag, _ := written.Tag(tagResult)
	ending, _ := pgn.ParseResult(tag.Value)
	return ending.Result != rules.Unfinished
}

// damagedRunningGame names only the first line of the game, because the place and
// the reason of a fault can depend on hidden moves.
func damagedRunningGame(written *pgn.Game) error {
	return fmt.Errorf("line %d: %w", written.Line, errDamagedRunningGame)
}

var errDamagedRunningGame = errors.New("this running game is damaged, and saying where could give a ghost away; " +
	"to see the fault and the ghosts, delete the " + tagFormat + " line in a copy of the file")

// continuesOldSave reports whether next may be the rest of a running old save,
// which damage has split in two. Read by itself, it would show hidden moves.
func continuesOldSave(save, next *pgn.Game) bool {
	if isSave(next) || len(next.Tags) > 0 && save.Ending.Marked {
		return false
	}
	startsAtMoveOne := next.FirstNumber == 1 && !next.BlackFirst
	return !startsAtMoveOne || !startsWithMove(save)
}
