package saves

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

// ErrUnclearLetters means that a Knightmate record is legal in both sets of
// letters, with different results. ReadOptions.Letters settles it.
var ErrUnclearLetters = errors.New("the letter K may be the royal knight or the commoner here; say which with --letters engine (royal knight) or --letters inventor (commoner)")

// playGame finds the rules under which a written game is legal, and plays it.
func playGame(written *pgn.Game, options ReadOptions) (*Record, error) {
	if isCutShort(written, options.stored) {
		return nil, cutShortError(written)
	}
	found := cluesIn(written)
	variants, guessed, err := chooseVariants(written, options, found)
	if err != nil {
		return nil, err
	}
	var furthest candidate
	for i, variant := range variants {
		c := tryVariant(written, variant, chooseLetters(written, variant, options, found))
		if c.err == nil {
			c.record.readNotes(written, c.mainLine)
			return c.record, c.record.complete(written)
		}
		if i == 0 || c.reached > furthest.reached {
			furthest = c
		}
	}
	if guessed && furthest.illegal {
		return nil, fmt.Errorf("%w (read as %s, for want of a Variant tag)", furthest.err, furthest.variant.Title())
	}
	return nil, furthest.err
}

// tryVariant plays a game in each set of letters that it might be in.
func tryVariant(written *pgn.Game, variant rules.Variant, letters []rules.Letters) candidate {
	first := play(written, variant, letters[0])
	if len(letters) == 1 {
		return first
	}
	second := play(written, variant, letters[1])
	_, tagged := variantTag(written)
	switch differ := first.err == nil && second.err == nil && first.record.Game.Truth() != second.record.Game.Truth(); {
	case differ && tagged:
		first.record.Reading.Ambiguous = true
		first.record.warn("K is read as the royal knight, but the moves are also legal with K as the commoner (--letters inventor)")
	case differ:
		return candidate{variant: variant, reached: first.reached, err: fmt.Errorf("line %d: %w", written.Line, ErrUnclearLetters)}
	case second.reached > first.reached, second.reached == first.reached && variationsUseN(written):
		return second
	}
	return first
}

// isSave reports whether errant wrote a game.
func isSave(written *pgn.Game) bool {
	_, ok := written.Tag(tagFormat)
	return ok
}

// formatOf returns the number in the format tag, or 0.
func formatOf(written *pgn.Game) int {
	tag, _ := written.Tag(tagFormat)
	format, _ := strconv.Atoi(tag.Value) // checkFormat reports a bad number
	return format
}

// checkFormat refuses a save in a format that this release does not know.
func checkFormat(written *pgn.Game) error {
	tag, ok := written.Tag(tagFormat)
	if !ok {
		return nil
	}
	if err := checkVersion(tag.Value, sealedFormat); err != nil {
		return fmt.Errorf("line %d: %w", tag.Line, err)
	}
	return nil
}

// isCutShort reports whether a game is a save that has lost its end. stored says that
// its file is in the folder of saved games.
func isCutShort(written *pgn.Game, stored bool) bool {
	if isSave(written) {
		const halfOfADraw = "1/2" // errant writes "1/2-1/2"
		if written.Ending.Marked {
			return written.Ending.Written == halfOfADraw
		}
		return written.EndsText || !written.Failed()
	}
	// A save that is cut before its format tag has nothing but tags, in errant's order.
	if !written.EndsInTags {
		return false
	}
	n := min(len(written.Tags), len(roster))
	inOrder := slices.EqualFunc(written.Tags[:n], roster[:n], func(a pgn.Tag, b Tag) bool { return a.Name == b.Name })
	if _, hasFEN := written.Tag(tagFEN); !hasFEN || stored {
		return inOrder
	}
	// People write puzzles as tags with a FEN, but seldom with errant's empty Site and Round.
	site, _ := written.Tag("Site")
	round, _ := written.Tag("Round")
	date, _ := written.Tag(tagDate)
	return inOrder && site.Value == unknown && round.Value == unknown && !strings.Contains(date.Value, unknown)
}

func cutShortError(written *pgn.Game) error {
	return fmt.Errorf("line %d: the game has been cut short: it should end with a result or *", written.Line)
}

// variantTag returns the Variant tag, unless it is a way of saying nothing.
func variantTag(written *pgn.Game) (pgn.Tag, bool) {
	tag, _ := written.Tag(tagVariant)
	return tag, !slices.Contains([]string{"", unknown, "-"}, tag.Value)
}

// chooseVariants lists the games that a record may be of, likeliest first.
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

// chooseLetters lists the letters that a record may be in, engine letters first.
func chooseLetters(written *pgn.Game, variant rules.Variant, options ReadOptions, found clues) []rules.Letters {
	fen, _ := written.Tag(tagFEN)
	own, _ := written.Tag(tagLetters)
	switch {
	case !has(variant, rules.Commoner): // the other games are written alike in both
		return []rules.Letters{rules.EngineLetters}
	case isSave(written) && own.Value == rules.InventorLetters.String():
		return []rules.Letters{rules.InventorLetters}
	case isSave(written):
		return []rules.Letters{rules.EngineLetters}
	case options.Letters != nil:
		return []rules.Letters{*options.Letters}
	case fen.Value != "":
		return []rules.Letters{rules.FENLetters(fen.Value)}
	case found.firstOfNM == 'M':
		return []rules.Letters{rules.EngineLetters}
	case found.firstOfNM == 'N':
		return []rules.Letters{rules.InventorLetters}
	}
	return []rules.Letters{rules.EngineLetters, rules.InventorLetters}
}
