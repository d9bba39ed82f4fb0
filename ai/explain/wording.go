package explain

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// A Writer puts claims and points into words. This file has the phrases that both use.
//
// The zero value writes turns in notation, with engine letters.
type Writer struct {
	Letters rules.Letters
	// Spoken names turns in words, for a screen reader.
	Spoken bool

	// unsureGhosts are the enemy's ghosts whose squares the sentence only supposes.
	unsureGhosts rules.Squares
}

// Turn names a whole action.
func (w Writer) Turn(a PlayedAction) string {
	switch {
	case a.Kind == rules.Block:
		return fmt.Sprint("a block on ", a.Square)
	case a.Kind == rules.Allow:
		return "allowing the move"
	case a.Kind != rules.Play:
		return a.view().Describe(a.Action)
	case !w.Spoken:
		return rules.ScreenNotation(w.notation(a))
	case !a.HasMove():
		return fmt.Sprint("knight to ", a.Step.To)
	case a.HasStep():
		return fmt.Sprint("knight to ", a.Step.To, " with ", w.move(a))
	case a.Reveals != 0:
		return w.move(a) + " with a reveal on " + listSquares(a.Reveals, "and")
	default:
		return w.move(a)
	}
}

// move names an action without its knight step or its reveals.
func (w Writer) move(a PlayedAction) string {
	switch {
	case !a.HasMove():
		return w.Turn(a)
	case !w.Spoken && a.HasStep(): // The step comes before a comma.
		_, move, _ := strings.Cut(w.notation(a), ",")
		return move
	case !w.Spoken: // Any reveals come after a comma, and before the sign of check.
		whole := w.notation(a)
		unsigned := strings.TrimRight(whole, "+#")
		move, _, _ := strings.Cut(unsigned, ",")
		return move + whole[len(unsigned):]
	case a.Move.Promotion != rules.NoRole:
		return fmt.Sprintf("promoting to a %s on %s", a.Move.Promotion, a.Move.To)
	case a.victim().exists():
		return fmt.Sprintf("%s takes %s", a.mover().Role, a.Move.To)
	default:
		return fmt.Sprintf("%s to %s", a.mover().Role, a.Move.To)
	}
}

// matingMove names a move that mates, with words for that unless it has the sign #.
func (w Writer) matingMove(a PlayedAction) string {
	name := w.move(a)
	if strings.HasSuffix(name, "#") {
		return name
	}
	return "mate by " + name
}

func (w Writer) notation(a PlayedAction) string {
	if a.Game.Variant().Hidden() {
		return a.afterAllowing().Entry(a.Game.Len()).Text // A view would leave out what it cannot know.
	}
	return a.view().Notation(a.Action, w.Letters)
}

// piece names a piece with its square: "the rook on a1".
func (w Writer) piece(p PlacedPiece) string {
	if p.Role == rules.Ghost && w.unsureGhosts.Has(p.Square) {
		return "a ghost"
	}
	return fmt.Sprintf("the %s on %s", p.Role, p.Square)
}

// pieceOrRoyal is like piece, but leaves out the square of a royal piece: "the king".
func (w Writer) pieceOrRoyal(p PlacedPiece) string {
	if p.isRoyal() {
		return "the " + p.Role.String()
	}
	return w.piece(p)
}

// listPieces names several pieces: "the king and the rook on a8".
func (w Writer) listPieces(pieces []PlacedPiece, conjunction string) string {
	var names []string
	for _, p := range pieces {
		names = append(names, w.pieceOrRoyal(p))
	}
	return text.List(names, conjunction)
}

// countRoles counts roles, of which equal ones must be adjacent: "a rook and 2 pawns".
func countRoles(roles []rules.Role) string {
	counts := map[rules.Role]int{}
	for _, role := range roles {
		counts[role]++
	}
	var groups []string
	for _, role := range slices.Compact(slices.Clone(roles)) {
		if counts[role] == 1 {
			groups = append(groups, "a "+role.String())
		} else {
			groups = append(groups, text.Count(counts[role], role.String()))
		}
	}
	return text.List(groups, "and")
}

// allWon counts all the pieces that a claim's winner takes: "a rook and a pawn".
func allWon(c Claim) string {
	return countRoles(append([]rules.Role{c.Victim.Role}, c.AlsoWon...))
}

// listSquares lists squares in alphabetical order: "d3 or f3".
func listSquares(squares rules.Squares, conjunction string) string {
	return text.List(slices.Sorted(strings.FieldsSeq(squares.String())), conjunction)
}

// inPlacements gives a share of the placements of the ghosts: "in 1 of 4 placements".
func inPlacements(some, all int) string { return fmt.Sprintf("in %d of %d placements", some, all) }

// WithGhostsOn says where a line assumes a side's ghosts to be: "with Black's ghosts on b8 and f6".
func WithGhostsOn(side rules.Color, placement rules.Squares) string {
	return fmt.Sprintf("with %s's %s on %s", side.Title(), text.Plural(placement.Count(), "ghost"), listSquares(placement, "and"))
}

// drawnBy says how a game is drawn: "by stalemate".
func drawnBy(reason rules.Reason) string {
	return strings.TrimPrefix(rules.Outcome{Result: rules.Draw, Reason: reason}.String(), "Draw ")
}

// TurnWord is what a player calls a turn: "move", unless it has a knight step too.
func TurnWord(twoParts bool) string {
	if twoParts {
		return "turn"
	}
	return "move"
}

// royalRole returns a variant's king or royal knight.
func royalRole(v rules.Variant) rules.Role { return v.Roles()[0] }
