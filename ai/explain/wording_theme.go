package explain

import (
	"fmt"
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/text"
)

// This file has the sentences for those of a puzzle's themes that the sentence on its key does not name.

// themeSentences returns a sentence for each theme that needs one.
func (w Writer) themeSentences(p *Point) (sentences []string) {
	for _, t := range p.Themes {
		if p.keyNames(t) {
			continue
		}
		clause := w.themeClause(p, t)
		switch {
		case clause == "":
		case t.Name == ThemeQuietMove: // It is the first move that stands, so the others follow it.
			sentences = slices.Insert(sentences, 0, text.Sentence(clause))
		default:
			sentences = append(sentences, text.Sentence(clause))
		}
	}
	return sentences
}

// keyHas reports whether the key itself has a theme.
func (p *Point) keyHas(name ThemeName) bool {
	return slices.ContainsFunc(p.Themes, func(t Theme) bool { return t.Name == name && p.isKey(t.At) })
}

// isKey reports whether an action of the solution is its key.
func (p *Point) isKey(a PlayedAction) bool {
	return a.Game != nil && a.Game.Len() == p.key().Game.Len()
}

// ideasWithoutSacrifice are those whose clause does not say what the key gives up.
var ideasWithoutSacrifice = []IdeaKind{NoIdea, MakesFork, MakesPin, MakesSkewer, MakesDiscovery, Traps, PreparesBlock, ProvokesBlock, Probes}

// keyNames reports whether the sentence on the key already names a theme.
func (p *Point) keyNames(t Theme) bool {
	kind := p.Idea.Kind
	switch t.Name {
	case ThemeFork:
		return kind == MakesFork && p.isKey(t.At)
	case ThemePin:
		return kind == MakesPin
	case ThemeSkewer:
		return kind == MakesSkewer
	case ThemeDiscovery:
		return kind == MakesDiscovery
	case ThemeTrap:
		return kind == Traps
	case ThemeSacrifice:
		return p.sacrificed() != rules.NoRole && !slices.Contains(ideasWithoutSacrifice, kind)
	case ThemeQuietMove:
		return p.isKey(t.At)
	case ThemeMaterial:
		return !p.last().outcome().Over()
	case ThemeUncover:
		return p.Step.Use == MakesWay
	case ThemeInterference:
		return p.Step.Use == CutsOff
	case ThemeBlockade:
		return p.Step.Use == TakesSquare
	case ThemeForcedStep:
		return kind == ForcesStep || p.keyHas(ThemeZugzwang)
	case ThemeBlock:
		return kind == Blocks || kind == PreparesBlock
	case ThemeReveal:
		return t.At.Kind == rules.Block || p.Step.Use == Reveals
	case ThemeAnywhere:
		return kind == Mates && p.Idea.Some == p.Idea.All
	case ThemeProbe:
		return kind == Probes
	case ThemeFindGhost:
		return kind == FindsGhost || kind == Probes || p.Goal == solver.Ghost
	default:
		return false
	}
}

// themeClause says where the solution uses a theme. It is empty for the themes that
// the goal or another theme names.
func (w Writer) themeClause(p *Point, t Theme) string {
	piece := func(i int) string { return w.pieceOrRoyal(t.Pieces[i]) }
	switch t.Name {
	case ThemeFork:
		return inThisPlacement(t.At, t.Pieces...) + fmt.Sprintf("with %s, the %s forks %s", w.move(t.At), t.At.arriving(), w.listPieces(t.Pieces, "and"))
	case ThemePin:
		return inThisPlacement(t.At, t.Pieces[0]) + w.afterUnlessKey(p, t.At) + fmt.Sprintf("%s is pinned to %s by %s", piece(0), piece(1), piece(2))
	case ThemeSkewer:
		return fmt.Sprintf("with %s, the %s skewers %s to %s", w.move(t.At), t.At.arriving(), piece(0), piece(1))
	case ThemeDiscovery:
		if t.Pieces[1].isRoyal() {
			return fmt.Sprintf("with %s, %s gives a discovered check", w.move(t.At), piece(0))
		}
		return fmt.Sprintf("with %s, %s makes a discovered attack on %s", w.move(t.At), piece(0), piece(1))
	case ThemeTrap:
		return inThisPlacement(t.At, t.Pieces[0]) + fmt.Sprintf("after %s, %s is trapped", w.move(t.At), piece(0))
	case ThemeSacrifice:
		if t.Pieces[0].Square != t.At.Move.To {
			return piece(0) + " is left to be taken, as a sacrifice"
		}
		return fmt.Sprintf("the %s is sacrificed on %s", t.Pieces[0].Role, t.Pieces[0].Square)
	case ThemeMaterial:
		return "any defence against that mate loses material"
	case ThemeQuietMove:
		return "then comes the quiet move " + w.move(t.At)
	case ThemeCommoner:
		return "the commoner mates from the next square, where a royal knight cannot take it"
	case ThemePromotion:
		return "only the promotion to a commoner mates in time"
	case ThemeInterference, ThemeBlockade, ThemeForcedStep, ThemeZugzwang:
		return w.peacefulThemeClause(p, t)
	default:
		return w.ghostThemeClause(p, t)
	}
}

func (w Writer) peacefulThemeClause(p *Point, t Theme) string {
	knight := t.At.Step.To
	switch t.Name {
	case ThemeInterference:
		if t.Pieces[0].Role == rules.Pawn { // Where its double step would end is seldom the point.
			return fmt.Sprintf("on %s the knight blocks %s", knight, w.piece(t.Pieces[0]))
		}
		verb := "go to"
		if t.At.afterAllowing().View(rules.Public).At(t.Square).Role != rules.NoRole {
			verb = "take on"
		}
		return fmt.Sprintf("on %s the knight blocks %s, which could otherwise %s %s", knight, w.pieceOrRoyal(t.Pieces[0]), verb, t.Square)
	case ThemeBlockade:
		if slices.ContainsFunc(p.Themes, func(other Theme) bool { return other.Name == ThemeInterference && other.Pieces[0] == t.Pieces[0] }) {
			return "the knight thereby also blockades " + knight.String()
		}
		return fmt.Sprintf("the knight blockades %s, which %s needs", knight, w.opponentsPiece(p, t.Pieces[0]))
	case ThemeForcedStep:
		return fmt.Sprintf("%s is forced to step, and would have a defence if the knights could stay", p.opponentName())
	default:
		return fmt.Sprintf("%s is in zugzwang: forced to step, with a defence only if the knights could stay", p.opponentName())
	}
}

func (w Writer) ghostThemeClause(p *Point, t Theme) string {
	switch t.Name {
	case ThemeBlock:
		blocked := t.At.Game.Entry(t.At.Game.Len() - 1).Action.Move
		return fmt.Sprintf("the hidden ghost on %s blocks the move from %s to %s", t.At.Square, blocked.From, blocked.To)
	case ThemeReveal:
		if len(t.Pieces) > 0 {
			return fmt.Sprintf("the reveal on %s blocks %s", listSquares(t.At.Reveals, "and"), w.piece(t.Pieces[0]))
		}
		return "it needs the reveal on " + listSquares(t.At.Reveals, "and")
	case ThemeAnywhere:
		return fmt.Sprintf("mate is forced in all %d placements of %s's ghosts", p.Task.View().Tracker().Count(), p.opponentName())
	case ThemeProbe:
		return fmt.Sprintf("the attempt %s is a probe: it is undone, and that helps to find the ghost on %s", w.move(t.At), t.Square)
	case ThemeFindGhost:
		if tracker := t.At.view().Tracker(); tracker.Uses(t.At.Move.To) == tracker.Count() {
			return fmt.Sprintf("what was heard is enough to find the ghost on %s", t.At.Move.To)
		}
		return fmt.Sprintf("here it finds a ghost on %s, but it works in the other placements too", t.At.Move.To)
	case ThemeAmbush:
		return fmt.Sprintf("the ghost on %s lies in ambush for %s", t.At.Move.From, w.move(t.At))
	default:
		return ""
	}
}

// afterUnlessKey returns "after Rd8, " for an action that is not the key, and otherwise nothing.
func (w Writer) afterUnlessKey(p *Point, a PlayedAction) string {
	if p.isKey(a) {
		return ""
	}
	return "after " + w.move(a) + ", "
}

// opponentsPiece names a piece with its owner: "Black's rook on a8".
func (w Writer) opponentsPiece(p *Point, piece PlacedPiece) string {
	if piece.isRoyal() {
		return p.opponentName() + "'s " + piece.Role.String()
	}
	return fmt.Sprintf("%s's %s on %s", p.opponentName(), piece.Role, piece.Square)
}

// arriving returns the role of the moved piece on its new square.
func (a PlayedAction) arriving() rules.Role {
	if a.Move.Promotion != rules.NoRole {
		return a.Move.Promotion
	}
	return a.mover().Role
}
