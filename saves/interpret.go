package saves

import (
	"errors"
	"fmt"
	"slices"

	"errant/rules"
	"errant/rules/board"
	"errant/rules/text"
	"errant/saves/pgn"
)

// ErrUnclearLetters means that a Knightmate record is legal in both sets of
// letters, with different results. ReadOptions.Letters settles it.
var ErrUnclearLetters = errors.New("the letter K may be the royal knight or the commoner here; say which with --letters engine (royal knight) or --letters inventor (commoner)")

// playGame finds the variant and letters in which a scanned game is legal, and returns
// its record. Its errors and warnings quote moves, so see interpret for running games.
func playGame(written *pgn.Game, options ReadOptions) (*Record, error) {
	if isCutShort(written, options.stored) {
		return nil, cutShortError(written)
	}
	if err := checkRepeatedTags(written, options); err != nil {
		return nil, err
	}
	found := cluesIn(written)
	variants, guessed, err := chooseVariants(written, options, found)
	if err != nil {
		return nil, err
	}
	var furthest attempt
	for i, variant := range variants {
		a := tryVariant(written, variant, chooseLetters(written, variant, options, found))
		if a.err == nil {
			a.record.warnOfVariant(written, guessed)
			if err := a.record.complete(written, a.mainLine); err != nil {
				return nil, err
			}
			return a.record, nil
		}
		if i == 0 || a.progress > furthest.progress {
			furthest = a
		}
	}
	err = furthest.err
	if guessed && furthest.brokeRule {
		err = fmt.Errorf("%w (read as %s, since there is no Variant tag)", err, furthest.variant.Title())
	}
	if slices.Contains(written.Warnings, latin1Warning) {
		err = fmt.Errorf("%w (%s)", err, latin1Warning)
	}
	return nil, err
}

// checkRepeatedTags refuses a game that names two variants or two results, since to
// choose one would be a guess about the game itself.
func checkRepeatedTags(written *pgn.Game, options ReadOptions) error {
	names := []string{tagResult}
	if options.Variant == nil {
		names = append(names, tagVariant)
	}
	for _, name := range names {
		if tag, _ := written.Tag(name); tag.Conflict != "" {
			return tagError(tag, fmt.Errorf("the tag is given again as %s; delete the wrong one", excerpt(tag.Conflict)))
		}
	}
	return nil
}

// variantTag returns the Variant tag, and reports whether it says anything.
func variantTag(written *pgn.Game) (pgn.Tag, bool) {
	tag, _ := written.Tag(tagVariant)
	return tag, !pgn.IsPlaceholder(tag.Value) && tag.Value != "-"
}

// chooseVariants lists the variants that a game may be of, the likeliest first. guessed
// means that neither the options nor a tag named one.
func chooseVariants(written *pgn.Game, options ReadOptions, found clues) (variants []rules.Variant, guessed bool, err error) {
	tag, tagged := variantTag(written)
	switch {
	case options.Variant != nil:
		return []rules.Variant{*options.Variant}, false, nil
	case tagged:
		variant, err := rules.ParseVariant(text.Shorten(tag.Value, text.MaxName))
		if err != nil {
			return nil, false, fmt.Errorf("line %d: %w", tag.Line, err)
		}
		return []rules.Variant{variant}, false, nil
	}
	return found.variants(), true, nil
}

// warnOfVariant says so if the record's variant was guessed, or overrules its tag.
// Orthodox chess is PGN's own default, and so is not a guess.
func (r *Record) warnOfVariant(written *pgn.Game, guessed bool) {
	variant := r.Game.Variant()
	if guessed && variant != rules.Chess {
		r.warn("there is no Variant tag, and the game is read as %s", variant.Title())
	}
	tag, tagged := variantTag(written)
	named, err := rules.ParseVariant(tag.Value)
	if tagged && (err != nil || named != variant) {
		r.warn("line %d: the Variant tag %s is overruled, and the game is read as %s", tag.Line, excerpt(tag.Value), variant.Title())
	}
}

// chooseLetters lists the letters that a game may be in, engine letters first.
func chooseLetters(written *pgn.Game, variant rules.Variant, options ReadOptions, found clues) []rules.Letters {
	fen, _ := written.Tag(tagFEN)
	lettersTag, _ := written.Tag(tagLetters)
	switch {
	case !hasRole(variant, rules.Commoner): // the other variants are written alike in both
		return []rules.Letters{rules.EngineLetters}
	case isSave(written) && lettersTag.Value == rules.InventorLetters.String():
		return []rules.Letters{rules.InventorLetters}
	case isSave(written):
		return []rules.Letters{rules.EngineLetters}
	case options.Letters != nil:
		return []rules.Letters{*options.Letters}
	case fen.Value != "":
		return []rules.Letters{rules.FENLetters(fen.Value)}
	case found.firstNOrM == 'M':
		return []rules.Letters{rules.EngineLetters}
	case found.firstNOrM == 'N':
		return []rules.Letters{rules.InventorLetters}
	}
	return []rules.Letters{rules.EngineLetters, rules.InventorLetters}
}

// An attempt is the result of playing a scanned game in one variant and set of letters.
type attempt struct {
	variant  rules.Variant
	record   *Record   // nil after an error
	mainLine *replayer // nil after an error
	err      error
	// progress ranks attempts: 0 if the start position is bad, one more than the actions
	// played if a move is, and two more than those if nothing is.
	progress  int
	brokeRule bool // a move was illegal, and might be legal in another variant
}

// tryVariant plays a game in each set of letters that it might be in, and chooses one.
func tryVariant(written *pgn.Game, variant rules.Variant, letters []rules.Letters) attempt {
	first := playMainLine(written, variant, letters[0])
	if len(letters) == 1 {
		return first
	}
	engine, inventor := first, playMainLine(written, variant, letters[1])
	_, tagged := variantTag(written)
	bothLegal := engine.err == nil && inventor.err == nil
	ambiguous := bothLegal && engine.record.Game.Truth() != inventor.record.Game.Truth()
	switch {
	case ambiguous && tagged:
		engine.record.Reading.Ambiguous = true
		engine.record.warn("K is read as the royal knight, but the moves are also legal with K as the commoner (--letters inventor)")
	case ambiguous:
		return attempt{variant: variant, progress: engine.progress, err: fmt.Errorf("line %d: %w", written.Line, ErrUnclearLetters)}
	case inventor.progress > engine.progress, inventor.progress == engine.progress && variationsUseN(written):
		if inventor.err == nil {
			inventor.record.warn("K is read as the commoner, as in the inventor's letters")
		}
		return inventor
	}
	return engine
}

// playMainLine plays a game's moves, without its variations.
func playMainLine(written *pgn.Game, variant rules.Variant, letters rules.Letters) attempt {
	record := &Record{Reading: Reading{Saved: isSave(written)}}
	if err := record.startGame(written, variant); err != nil {
		return attempt{variant: variant, err: err}
	}
	game := record.Game
	r := &replayer{game: game, letters: letters, steps: written.Steps}
	if written.Numbered {
		r.numberOffset = written.FirstNumber - game.Start().MoveNumber
	}
	if failure := r.playAll(); failure != nil {
		return attempt{variant: variant, err: r.locate(failure), progress: 1 + game.Len(), brokeRule: failure.step.Kind != pgn.Unreadable}
	}
	return attempt{variant: variant, record: record, mainLine: r, progress: 2 + game.Len()}
}

// startGame sets r.Game to the start position of a scanned game.
func (r *Record) startGame(written *pgn.Game, variant rules.Variant) (err error) {
	tag, _ := written.Tag(tagFEN)
	if tag.Value == "" {
		if written.FirstNumber > 1 && startsWithMove(written) {
			return firstMoveError(written, "the moves start in mid-game, with no FEN tag to give the position")
		}
		if setUp, _ := written.Tag(tagSetUp); setUp.Value == "1" {
			r.warn("line %d: the SetUp tag has no FEN tag to go with it, so the game begins from the usual position", setUp.Line)
		}
		r.Game, err = rules.NewGame(variant.Start())
		return err
	}
	setup, warnings, err := rules.ReadFEN(variant, tag.Value)
	if err != nil {
		return tagError(tag, err)
	}
	r.Reading.Warnings = warnings
	if len(written.Title) > 0 && written.FirstNumber == setup.MoveNumber+1 && startsWithMove(written) {
		return firstMoveError(written, "the move before this one is missing, or is in a line that reads as a title")
	}

	const turnField, castlingField, moveNumberField = 2, 3, 6 // counted from 1
	fields, _ := board.SplitFEN(tag.Value)
	if len(fields) < turnField {
		r.warn("the FEN does not say whose turn it is, so White is taken to move")
	}
	if len(fields) < castlingField && setup.Castling != 0 {
		r.warn("the FEN gives no castling rights, so castling is allowed where the pieces stand at home")
	}
	if len(fields) < moveNumberField && written.FirstNumber > 0 {
		setup.MoveNumber = min(written.FirstNumber, pgn.MaxActions)
	}
	r.Game, err = rules.NewGame(setup)
	return tagError(tag, err)
}

// startsWithMove reports whether a game has a first step, and that can be read.
func startsWithMove(written *pgn.Game) bool {
	return len(written.Steps) > 0 && written.Steps[0].Kind != pgn.Unreadable
}

func firstMoveError(written *pgn.Game, reason string) error {
	first := written.Steps[0]
	return fmt.Errorf("line %d, move %d, %s: %s", first.Line, written.FirstNumber, excerpt(first.Written), reason)
}

// complete adds to a record, whose main line has been played, all else that the scanned
// game says: comments, variations, the result and the tags.
func (r *Record) complete(written *pgn.Game, mainLine *replayer) error {
	if err := r.readResult(written); err != nil {
		return err
	}
	r.readNamesInTitle(written.Title)
	if err := r.readTags(written); err != nil {
		return err
	}
	r.readAnnotations(written, mainLine)
	r.resetClocks()
	if isPublicExport(written) {
		r.warn("this is only what both players heard of a running game, so it has no moves; the game itself is in its saved file")
	}
	return r.readClocksTag(written)
}
