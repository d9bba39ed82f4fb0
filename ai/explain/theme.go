package explain

import (
	"context"
	"fmt"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// A Theme is an idea that a puzzle's solution uses, and where it does so.
type Theme struct {
	Name ThemeName
	// At is the player's action that has the theme, for the themes that belong to one.
	At PlayedAction
	// Pieces are placed as they stand after that action.
	Pieces []PlacedPiece
	// Square is where the first of the Pieces would go, or is taken.
	Square rules.Square
}

// A ThemeName is the tag by which the collection of puzzles knows a theme.
type ThemeName string

// The themes, besides "mate-in-N". "It" is the action At.
const (
	ThemeMaterial     ThemeName = "material"
	ThemeDefence      ThemeName = "defence"
	ThemeQuietMove    ThemeName = "quiet-move"        // it is the first move that stands, and no check, capture or promotion
	ThemeSacrifice    ThemeName = "sacrifice"         // the reply to it takes the first of the Pieces
	ThemeFork         ThemeName = "fork"              // it attacks the Pieces
	ThemePin          ThemeName = "pin"               // the first of the Pieces is pinned to the second by the third
	ThemeSkewer       ThemeName = "skewer"            // it attacks the first of the Pieces, with the second behind
	ThemeDiscovery    ThemeName = "discovered-attack" // it lets the first of the Pieces attack the second
	ThemeTrap         ThemeName = "trapped-piece"     // the first of the Pieces has no safe square
	ThemeRoyalFork    ThemeName = "royal-fork"
	ThemeRoyalTarget  ThemeName = "royal-target"
	ThemeCommoner     ThemeName = "commoner-mate"
	ThemePromotion    ThemeName = "commoner-promotion"
	ThemeUncover      ThemeName = "uncover"      // its move passes over the square that its knight leaves
	ThemeInterference ThemeName = "interference" // but for its knight, the first of the Pieces would defend on the Square
	ThemeBlockade     ThemeName = "blockade"     // the same, and the Square is the knight's
	ThemeForcedStep   ThemeName = "forced-step"
	ThemeZugzwang     ThemeName = "zugzwang"
	ThemeStalemate    ThemeName = "self-stalemate"
	ThemeGhostCheck   ThemeName = "ghost-check"
	ThemeBlock        ThemeName = "winning-block"   // it is a block
	ThemeReveal       ThemeName = "reveal-or-block" // it is a block, or its reveal stands in the way of the Pieces
	ThemeAnywhere     ThemeName = "mate-anywhere"
	ThemeFindGhost    ThemeName = "find-the-ghost"
	ThemeProbe        ThemeName = "probe"  // it is refused or blocked, and a ghost is then taken on the Square
	ThemeAmbush       ThemeName = "ambush" // it is the move of a ghost that lay in wait
)

// A themeFinder collects the themes of one solution.
type themeFinder struct {
	Solution
	budget  *solver.Budget
	actions []PlayedAction // the whole line
	end     *rules.Game
	themes  []Theme
}

// FindThemes returns the themes of a solution, which must have at least one action.
func FindThemes(ctx context.Context, s Solution) []Theme {
	f := &themeFinder{Solution: s, budget: solver.NewBudget(ctx, 0), end: s.Task.Game()}
	for _, action := range s.Line {
		played := PlayedAction{Game: f.end, Action: action}
		f.actions = append(f.actions, played)
		f.end = played.after()
	}
	moves := f.playerMoves()
	f.addIf(s.Goal == solver.Mate, Theme{Name: ThemeName(fmt.Sprint("mate-in-", s.Task.Turns()))})
	f.addIf(s.Goal == solver.Defend, Theme{Name: ThemeDefence})
	for i := 1; i < len(moves) && s.Goal == solver.Material; i++ {
		f.addTactic(moves[i-1], moves[i])
	}
	switch f.end.Variant() {
	case rules.Knightmate:
		f.addKnightmateThemes()
	case rules.Peaceful:
		f.addPeacefulThemes()
	case rules.Ghostrider:
		f.addGhostThemes(moves)
	}
	f.addIf(s.Goal == solver.Material, Theme{Name: ThemeMaterial})
	if len(moves) > 1 {
		f.addIf(moves[0].isQuiet(), Theme{Name: ThemeQuietMove, At: moves[0].PlayedAction})
		f.addSacrifice(moves)
	}
	if f.budget.Err() != nil {
		return nil
	}
	return f.themes
}

// add adds a theme, unless one of its name is there.
func (f *themeFinder) add(theme Theme) {
	if !slices.ContainsFunc(f.themes, func(t Theme) bool { return t.Name == theme.Name }) {
		f.themes = append(f.themes, theme)
	}
}

func (f *themeFinder) addIf(applies bool, theme Theme) {
	if applies {
		f.add(theme)
	}
}

// A playerMove is a move that the player completes in the solution, with the true
// positions around it. Those have any ghosts as knights.
type playerMove struct {
	PlayedAction
	from, to board.Position
}

func (m playerMove) moverRole() board.Role  { return m.from.At(m.Move.From).Role() }
func (m playerMove) victimRole() board.Role { return m.from.At(m.Move.To).Role() }

// isQuiet reports whether the move is no check, capture, promotion or escape from check.
func (m playerMove) isQuiet() bool {
	return !m.from.InCheck() && !m.to.InCheck() && m.Move.Promotion == rules.NoRole &&
		m.to.Occupied().Count() == m.from.Occupied().Count()
}

// pieces returns the pieces on some squares after the move.
func (m playerMove) pieces(squares ...rules.Square) (pieces []PlacedPiece) {
	for _, square := range squares {
		pieces = append(pieces, PlacedPiece{Role: m.Game.Variant().Role(m.to.At(square).Role()), Square: square})
	}
	return pieces
}

// fate returns what became of an action of the line.
func (f *themeFinder) fate(a PlayedAction) rules.Fate { return f.end.Entry(a.Game.Len()).Fate }

// playerMoves lists the player's moves, or none if orthodox chess cannot hold a position.
func (f *themeFinder) playerMoves() (moves []playerMove) {
	for _, played := range f.actions {
		if played.by() != f.Task.Player() || played.Kind != rules.Play || f.fate(played) != rules.Played {
			continue
		}
		from, ok := convert.TruePosition(played.Game)
		to, okAfter := convert.TruePosition(played.afterAllowing())
		if !ok || !okAfter {
			return nil
		}
		moves = append(moves, playerMove{PlayedAction: played, from: from, to: to})
	}
	return moves
}

// addSacrifice adds that theme if the player has ever given two pawns' worth more than
// they have taken, both in one exchange and in all. Where the goal is material, the piece must be the one that has just
// moved, since any other is only what the loser gets in return. And to take back at once is a trade.
func (f *themeFinder) addSacrifice(moves []playerMove) {
	given := 0
	for i, m := range moves[1:] {
		last := moves[i]
		us := m.from.Turn()
		given -= solver.PieceValue(last.victimRole())
		lost := last.to.Side(us) &^ m.from.Side(us)
		if lost == 0 {
			continue
		}
		value := solver.PieceValue(last.to.At(lost.First()).Role())
		given += value
		costly := value-solver.PieceValue(last.victimRole()) >= solver.MaterialGain
		offered := lost.Has(last.Move.To) && !lost.Has(m.Move.To)
		if costly && given >= solver.MaterialGain && (f.Goal != solver.Material || offered) {
			f.add(Theme{Name: ThemeSacrifice, At: last.PlayedAction, Pieces: last.pieces(lost.First())})
			return
		}
	}
}

func (f *themeFinder) addKnightmateThemes() {
	if f.Goal != solver.Mate {
		return
	}
	end := f.end.View(rules.Public)
	for checker := range end.Threat().Checkers.All() {
		f.addIf(end.At(checker).Role == rules.Commoner, Theme{Name: ThemeCommoner})
	}
	withQueen := f.Line[0]
	withQueen.Move.Promotion = rules.Queen
	f.addIf(f.Line[0].Move.Promotion == rules.Commoner && !f.Task.Works(f.budget, withQueen), Theme{Name: ThemePromotion})
}
