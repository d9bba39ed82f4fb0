package saves

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"errant/rules"
	"errant/rules/board"
	"errant/saves/pgn"
)

// clues are what a record's spelling tells about its game.
type clues struct {
	event, twoPart bool
	commaOnly      bool // some comma cannot be within a turn, as in "1. e4, e5"
	ghost          bool
	smallGhost     bool // "gf3", which may as well be a pawn's capture
	commoner       bool
	firstOfNM      byte // whichever of these letters first begins a move
}

// variants lists the games that the clues allow: those with knight steps, then
// orthodox chess, and then the rest.
func (c *clues) variants() []rules.Variant {
	allowed := slices.DeleteFunc(rules.Variants(), func(v rules.Variant) bool { return !c.allow(v) })
	order := func(v rules.Variant) int {
		return slices.Index([]bool{hasSteps(v), v == rules.Chess, has(v, rules.Ghost), true}, true)
	}
	slices.SortStableFunc(allowed, func(a, b rules.Variant) int { return order(a) - order(b) })
	return allowed
}

func (c *clues) allow(v rules.Variant) bool {
	switch {
	case c.event:
		return v.Description().Event
	case hasSteps(v) || c.twoPart && !c.commaOnly:
		return hasSteps(v) && c.twoPart
	case c.ghost:
		return has(v, rules.Ghost)
	case c.commoner:
		return has(v, rules.Commoner)
	}
	return c.smallGhost || !has(v, rules.Ghost)
}

func has(v rules.Variant, role rules.Role) bool { return slices.Contains(v.Roles(), role) }

// hasSteps reports whether a turn may begin with a knight step, now or after an event.
func hasSteps(v rules.Variant) bool { return v.Game().Description().Movement == board.Peaceful }

// ghostMove matches "Gf3" and "gf3", but not the pawn's "G4" or "G2-G4".
var ghostMove = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)g(?:[a-h]|[x:@-][a-h]|[1-8]x?(?-i:[a-h])[1-8]$)`)
})

func cluesIn(written *pgn.Game) clues {
	var c clues
	fen, _ := written.Tag(tagFEN)
	if fields, _ := board.SplitFEN(fen.Value); len(fields) > 0 {
		c.ghost, c.commoner = strings.ContainsAny(fields[0], "Gg"), strings.ContainsAny(fields[0], "Mm")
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

// letteredMove matches a move with an N or an M.
var letteredMove = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[NM][a-h]?[1-8]?x?[a-h][1-8]`) })

// variationsUseN tells the letters of a Knightmate game whose main line is the same in both.
func variationsUseN(written *pgn.Game) bool {
	for _, step := range written.Steps {
		for _, comment := range step.Comments {
			if !comment.Parenthesised {
				continue
			}
			if move := letteredMove().FindString(comment.Text); move != "" {
				return move[0] == 'N'
			}
		}
	}
	return false
}
