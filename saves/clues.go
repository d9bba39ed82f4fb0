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

// clues are what the spelling of a game's moves and FEN tells about its variant.
type clues struct {
	event          bool // there is an [%event] command
	twoPartTurn    bool // a comma follows a knight's move, as in "Nf3, e4"
	otherComma     bool // some comma cannot be within a turn, as in "1. e4, e5"
	ghost          bool
	lowerCaseGhost bool // "gf3", which may as well be a pawn's capture
	commoner       bool
	firstNOrM      byte // whichever of these two letters first begins a move, or 0
}

// variants lists the variants that the clues allow, in the order in which to try them.
func (c *clues) variants() []rules.Variant {
	allowed := slices.DeleteFunc(rules.Variants(), func(v rules.Variant) bool { return !c.allow(v) })
	slices.SortStableFunc(allowed, func(a, b rules.Variant) int { return guessOrder(a) - guessOrder(b) })
	return allowed
}

// guessOrder ranks the variants for a game that names none. The lowest is tried first.
func guessOrder(v rules.Variant) int {
	switch {
	case hasKnightSteps(v):
		return 0
	case v == rules.Chess:
		return 1
	case hasRole(v, rules.Ghost):
		return 2
	}
	return 3
}

// allow reports whether a game with these clues may be of a variant.
func (c *clues) allow(v rules.Variant) bool {
	switch {
	case c.event:
		return hasEvent(v)
	case hasKnightSteps(v):
		return c.twoPartTurn
	case c.twoPartTurn && !c.otherComma:
		return false
	case c.ghost:
		return hasRole(v, rules.Ghost)
	case c.commoner:
		return hasRole(v, rules.Commoner)
	}
	return c.lowerCaseGhost || !hasRole(v, rules.Ghost)
}

func hasRole(v rules.Variant, role rules.Role) bool { return slices.Contains(v.Roles(), role) }

// hasEvent reports whether a player may start Peaceful Knights during the game.
func hasEvent(v rules.Variant) bool { return v.Description().Event }

// hasKnightSteps reports whether a turn may begin with a knight step, now or after an event.
func hasKnightSteps(v rules.Variant) bool { return v.Game().Description().Movement == board.Peaceful }

// ghostMove matches "Gf3" and "gf3", but not the pawn's "G4" or "G2-G4".
var ghostMove = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?i)g(?:[a-h]|[x:@-][a-h]|[1-8]x?(?-i:[a-h])[1-8]$)`)
})

// cluesIn collects the clues of a game's FEN and main line.
func cluesIn(written *pgn.Game) clues {
	var c clues
	fen, _ := written.Tag(tagFEN)
	if fields, _ := board.SplitFEN(fen.Value); len(fields) > 0 {
		c.ghost = strings.ContainsAny(fields[0], "Gg")
		c.commoner = strings.ContainsAny(fields[0], "Mm")
	}
	for i, step := range written.Steps {
		switch step.Kind {
		case pgn.Event:
			c.event = true
		case pgn.Try, pgn.Pending, pgn.Reveal:
			c.ghost = true
		case pgn.Move:
			c.addMove(step.Text)
			if !step.AfterComma() || isReveal(step.Text) {
				continue
			}
			if isKnightStep(moveBefore(written.Steps, i)) && !isKnightStep(step.Text) {
				c.twoPartTurn = true
			} else {
				c.otherComma = true
			}
		}
	}
	return c
}

// moveBefore returns the move before step i, or its first word if it is "Ng1 - f3".
func moveBefore(steps []pgn.Step, i int) string {
	if steps[i-1].Separator == pgn.Dash {
		return steps[i-2].Text
	}
	return steps[i-1].Text
}

// addMove adds the clues in the piece letters of a move.
func (c *clues) addMove(move string) {
	_, promotion, _ := strings.Cut(move, "=")
	letter := strings.ToUpper(move[:1])
	if c.firstNOrM == 0 && (letter == "N" || letter == "M") {
		c.firstNOrM = letter[0]
	}
	switch {
	case letter == "M" || promotion == "M":
		c.commoner = true
	case promotion == "G" || isReveal(move):
		c.ghost = true
	case letter != "G" || !ghostMove().MatchString(move):
	case move[0] == 'G' && strings.ToUpper(move) != move: // in all capitals, G may be the pawn's file
		c.ghost = true
	default:
		c.lowerCaseGhost = true
	}
}

// isReveal reports whether a part of a turn is a reveal, such as "G@e2".
func isReveal(move string) bool { return strings.Contains(move, "@") }

// isKnightStep reports whether a move has the letter N, or is a knight's leap in coordinates.
func isKnightStep(move string) bool {
	if move[0] == 'N' || move[0] == 'n' {
		return true
	}
	if len(move) < len("g1f3") || len(move) > len("g1-f3") {
		return false
	}
	from, fromOK := rules.ParseSquare(move[:2])
	to, toOK := rules.ParseSquare(move[len(move)-2:])
	filesTimesRanks := (from.File() - to.File()) * (from.Rank() - to.Rank())
	return fromOK && toOK && (filesTimesRanks == 2 || filesTimesRanks == -2)
}

// letteredMove matches a move with an N or an M.
var letteredMove = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b[NM][a-h]?[1-8]?x?[a-h][1-8]`) })

// variationsUseN reports whether an N comes before any M in a game's variations. That
// decides the letters of a Knightmate game whose main line is the same in both.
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
