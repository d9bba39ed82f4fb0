package saves

import (
	"errors"
	"fmt"
	"slices"

	"errant/internal/sys/text"
	"errant/rules"
	"errant/saves/internal/pgn"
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
	found := cluesIn(written)
	variants, guessed, err := chooseVariants(written, options, found)
	if err != nil {
		return nil, err
	}
	var furthest candidate
	for i, variant := range variants {
		c := tryVariant(written, variant, chooseLetters(written, variant, options, found))
		if c.err == nil {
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
	if _, tagged := variantTag(written); tagged && first.err == nil {
		return first
	}
	second := play(written, variant, letters[1])
	switch {
	case first.err == nil && second.err == nil && first.record.Game.Truth() != second.record.Game.Truth():
		return candidate{variant: variant, reached: first.reached, err: fmt.Errorf("line %d: %w", written.Line, ErrUnclearLetters)}
	case second.reached > first.reached:
		return second
	}
	return first
}

// isSave reports whether errant wrote a game.
func isSave(written *pgn.Game) bool {
	_, ok := written.Tag(tagFormat)
	return ok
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
	switch {
	case !has(variant, rules.Commoner): // the other games are written alike in both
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
