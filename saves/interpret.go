package saves

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"errant/internal/text"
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
	var furthest attempt
	for i, variant := range variants {
		a := tryVariant(written, variant, chooseLetters(written, variant, options, found))
		if a.err == nil {
			return a.record, a.record.complete(written)
		}
		if i == 0 || a.reached > furthest.reached {
			furthest = a
		}
	}
	if guessed && furthest.ruled {
		return nil, fmt.Errorf("%w (read as %s, for want of a Variant tag)", furthest.err, furthest.variant.Title())
	}
	return nil, furthest.err
}

// tryVariant plays a game in each set of letters that it might be in.
func tryVariant(written *pgn.Game, variant rules.Variant, letters []rules.Letters) attempt {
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
		return attempt{variant: variant, reached: first.reached, err: fmt.Errorf("line %d: %w", written.Line, ErrUnclearLetters)}
	case second.reached > first.reached:
		return second
	}
	return first
}

// variantTag returns the Variant tag, unless it is a way of saying nothing.
func variantTag(written *pgn.Game) (pgn.Tag, bool) {
	tag, _ := written.Tag(tagVariant)
	return tag, !slices.Contains([]string{"", unknown, "-"}, tag.Value)
}

// orthodoxNames are what other programs call chess.
var orthodoxNames = []string{"standard", "normal", "orthodox", "from position"}

// chooseVariants lists the games that a record may be of, likeliest first.
func chooseVariants(written *pgn.Game, options ReadOptions, found clues) (variants []rules.Variant, guessed bool, err error) {
	tag, tagged := variantTag(written)
	switch {
	case options.Variant != nil:
		return []rules.Variant{*options.Variant}, false, nil
	case tagged && slices.Contains(orthodoxNames, strings.ToLower(tag.Value)):
		return []rules.Variant{rules.Chess}, false, nil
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
	fen, hasFEN := written.Tag(tagFEN)
	switch {
	case variant != rules.Knightmate:
		return []rules.Letters{rules.EngineLetters}
	case options.Letters != nil:
		return []rules.Letters{*options.Letters}
	case hasFEN && fen.Value != "":
		return []rules.Letters{rules.FENLetters(fen.Value)}
	case found.firstOfNM == 'M':
		return []rules.Letters{rules.EngineLetters}
	case found.firstOfNM == 'N':
		return []rules.Letters{rules.InventorLetters}
	}
	return []rules.Letters{rules.EngineLetters, rules.InventorLetters}
}

// clues are what a record's spelling tells about its game.
type clues struct {
	event, twoPart bool
	commaOnly      bool // some comma cannot be within a turn, as in "1. e4, e5"
	ghost          bool
	smallGhost     bool // "gf3", which may as well be a pawn's capture
	commoner       bool
	firstOfNM      byte
}

func (c clues) variants() []rules.Variant {
	var peaceful []rules.Variant
	if c.twoPart {
		peaceful = []rules.Variant{rules.Peaceful, rules.PeacefulEvent}
	}
	switch {
	case c.event:
		return []rules.Variant{rules.PeacefulEvent}
	case c.twoPart && !c.commaOnly:
		return peaceful
	case c.ghost:
		return append(peaceful, rules.Ghostrider)
	case c.commoner:
		return append(peaceful, rules.Knightmate)
	case c.smallGhost:
		return append(peaceful, rules.Chess, rules.Ghostrider, rules.Knightmate)
	}
	return append(peaceful, rules.Chess, rules.Knightmate)
}

// ghostMove matches "Gf3", but not "G4" or "G2-G4" in a record that is all capitals.
var ghostMove = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)g(?:[a-h]|[x:@-][a-h]|[1-8]x?(?-i:[a-h])[1-8]$)`)
})

func cluesIn(written *pgn.Game) clues {
	var c clues
	if fen, ok := written.Tag(tagFEN); ok {
		board, _, _ := strings.Cut(fen.Value, " ")
		c.ghost, c.commoner = strings.ContainsAny(board, "Gg"), strings.ContainsAny(board, "Mm")
	}
	for i, step := range written.Steps {
		switch step.Kind {
		case pgn.Event:
			c.event = true
		case pgn.Try, pgn.Pending, pgn.Reveal:
			c.ghost = true
		case pgn.Move:
			c.noteMove(step.Text)
			if step.AfterComma() && !isReveal(step.Text) {
				twoPart := isKnightStep(partBefore(written.Steps, i)) && !isKnightStep(step.Text)
				c.twoPart, c.commaOnly = c.twoPart || twoPart, c.commaOnly || !twoPart
			}
		}
	}
	return c
}

// partBefore returns the move before step i, or its first word if it is "Ng1 - f3".
func partBefore(steps []pgn.Step, i int) string {
	if steps[i-1].Joint == pgn.Dash {
		return steps[i-2].Text
	}
	return steps[i-1].Text
}

func (c *clues) noteMove(move string) {
	_, promotion, _ := strings.Cut(move, "=")
	if letter := strings.ToUpper(move[:1]); c.firstOfNM == 0 && (letter == "N" || letter == "M") {
		c.firstOfNM = letter[0]
	}
	switch {
	case move[0] == 'M' || move[0] == 'm' || promotion == "M":
		c.commoner = true
	case promotion == "G" || isReveal(move):
		c.ghost = true
	case move[0] == 'G' && ghostMove().MatchString(move) && strings.ToUpper(move) != move:
		c.ghost = true
	case move[0] == 'g' || move[0] == 'G':
		c.smallGhost = c.smallGhost || ghostMove().MatchString(move)
	}
}

func isReveal(move string) bool { return strings.Contains(move, "@") }

// isKnightStep goes by the letter N, or by the leap if there are only coordinates.
func isKnightStep(move string) bool {
	if move[0] == 'N' || move[0] == 'n' {
		return true
	}
	if len(move) < len("g1f3") || len(move) > len("g1-f3") {
		return false
	}
	from, fromOK := rules.ParseSquare(move[:2])
	to, toOK := rules.ParseSquare(move[len(move)-2:])
	area := (from.File() - to.File()) * (from.Rank() - to.Rank())
	return fromOK && toOK && (area == 2 || area == -2)
}
