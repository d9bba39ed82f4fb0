package saves

import (
	"errors"
	"fmt"
	"slices"

	"errant/rules"
	"errant/rules/text"
	"errant/saves/pgn"
)

// ErrUnclearLetters means that a Knightmate record is legal in both sets of
// letters, with different results. ReadOptions.Letters settles it.
var ErrUnclearLetters = errors.New("the letter K may be the royal knight or the commoner here; say which with --letters engine (royal knight) or --letters inventor (commoner)")

// interpret finds the rules under which a written game is legal, and plays it.
func interpret(written *pgn.Game, options ReadOptions) (*Record, error) {
	if tag, ok := written.Tag(tagFormat); ok {
		if err := checkVersion(tag.Value, recordVersion); err != nil {
			return nil, fmt.Errorf("line %d: %w", tag.Line, err)
		}
	}
	if isCutShort(written, options.stored) {
		return nil, fmt.Errorf("line %d: the game has been cut short: it should end with a result or *", written.Line)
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

// isCutShort reports a save that has lost its end. One cut among its first tags
// has no format tag yet, and is known by their order, and by having nothing after
// them. Outside the folder of saved games, a FEN makes that a puzzle instead.
func isCutShort(written *pgn.Game, stored bool) bool {
	if isSave(written) {
		return !written.Ending.Marked && (len(written.Steps) == 0 || written.Steps[len(written.Steps)-1].Kind != pgn.Fault)
	}
	if _, hasFEN := written.Tag(tagFEN); !written.EndsInTags || hasFEN && !stored {
		return false
	}
	n := min(len(written.Tags), len(roster))
	return slices.EqualFunc(written.Tags[:n], roster[:n], func(a pgn.Tag, b Tag) bool { return a.Name == b.Name })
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
