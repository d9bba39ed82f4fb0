package main

import (
	"fmt"
	"slices"

	"errant/ai/convert"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// A playerMove is a move that the player completes in the solution, with the true positions around it.
type playerMove struct {
	action        rules.Action
	before, after board.Position
}

func (m playerMove) mover() board.Role  { return m.before.At(m.action.Move.From).Role() }
func (m playerMove) victim() board.Role { return m.before.At(m.action.Move.To).Role() }

// isQuiet reports whether the move is no check, capture, promotion or escape from check.
func (m playerMove) isQuiet() bool {
	return !m.before.InCheck() && !m.after.InCheck() && m.action.Move.Promotion == rules.NoRole &&
		m.after.Occupied().Count() == m.before.Occupied().Count()
}

// playerMoves lists the player's moves, or none if orthodox chess cannot hold a position.
func (p *proof) playerMoves() (moves []playerMove) {
	game := p.end().Game()
	for i := p.task.Game().Len(); i < game.Len(); i++ {
		entry := game.Entry(i)
		if entry.By != p.task.Player() || entry.Action.Kind != rules.Play || entry.Fate != rules.Played {
			continue
		}
		made := game.Prefix(i + 1)
		if made.Pending() { // The next action allows it.
			made = game.Prefix(i + 2)
		}
		before, ok := convert.TruePosition(game.Prefix(i))
		after, okAfter := convert.TruePosition(made)
		if !ok || !okAfter {
			return nil
		}
		moves = append(moves, playerMove{action: entry.Action, before: before, after: after})
	}
	return moves
}

func (p *proof) addTheme(theme puzzles.Theme) {
	if !slices.Contains(p.themes, theme) {
		p.themes = append(p.themes, theme)
	}
}

func (p *proof) addThemeIf(applies bool, theme puzzles.Theme) {
	if applies {
		p.addTheme(theme)
	}
}

// addThemes reads the themes off the solution.
func (p *proof) addThemes() {
	moves := p.playerMoves()
	p.addThemeIf(p.goal == puzzles.Mate, puzzles.Theme(fmt.Sprint("mate-in-", p.task.Turns())))
	p.addThemeIf(p.goal == puzzles.Defend, "defence")
	if p.goal == puzzles.Material {
		p.addMotifs(moves)
	}
	switch p.view.Variant() {
	case rules.Knightmate:
		p.addKnightmateThemes()
	case rules.Peaceful:
		p.addPeacefulThemes()
	case rules.Ghostrider:
		p.addGhostThemes(moves)
	}
	p.addThemeIf(p.goal == puzzles.Material, "material")
	if len(moves) > 1 {
		p.addThemeIf(moves[0].isQuiet(), "quiet-move")
		p.addThemeIf(p.sacrifices(moves), "sacrifice")
	}
}

// sacrifices reports whether the player has ever given two pawns' worth more than
// they have taken. Where the goal is material, to take back at once is only a trade.
func (p *proof) sacrifices(moves []playerMove) bool {
	given := 0
	for i, m := range moves[1:] {
		last := moves[i]
		us := m.before.Turn()
		given -= solver.PieceValue(last.victim())
		lost := last.after.Side(us) &^ m.before.Side(us)
		if lost == 0 {
			continue
		}
		given += solver.PieceValue(last.after.At(lost.First()).Role())
		if given >= solver.MaterialGain && (p.goal != puzzles.Material || !lost.Has(m.action.Move.To)) {
			return true
		}
	}
	return false
}

func (p *proof) addKnightmateThemes() {
	if p.goal != puzzles.Mate {
		return
	}
	end := p.end().View()
	for checker := range end.Threat().Checkers.All() {
		p.addThemeIf(end.At(checker).Role == rules.Commoner, "commoner-mate")
	}
	withQueen := p.line[0]
	withQueen.Move.Promotion = rules.Queen
	p.addThemeIf(p.line[0].Move.Promotion == rules.Commoner && !p.works(withQueen), "commoner-promotion")
}

// themeInterest says how much each theme adds to a puzzle's interest. Any other adds nothing.
var themeInterest = map[puzzles.Theme]int{
	"sacrifice": 4, "quiet-move": 3, "defence": 2,
	"fork": 2, "pin": 2, "skewer": 2, "discovered-attack": 3, "trapped-piece": 2,
	"royal-fork": 3, "commoner-mate": 1, "commoner-promotion": 4,
	"uncover": 1, "interference": 3, "blockade": 2, "forced-step": 3, "zugzwang": 3,
	"ambush": 2, "probe": 4, "winning-block": 3, "reveal-or-block": 2, "find-the-ghost": 1,
}

// interestOfThemes adds up the interest of the puzzle's themes.
func (p *proof) interestOfThemes() (sum int) {
	for _, theme := range p.themes {
		sum += themeInterest[theme]
	}
	return sum
}

// hasIdea reports whether a puzzle is more than a plain exchange. A gain whose
// longest defence walks into mate would show a line that nobody would play.
func (p *proof) hasIdea() bool {
	const minChoices = 8
	switch {
	case len(distinctMoves(p.view.Actions())) < minChoices:
		return false
	case p.goal == puzzles.Defend: // Taking the attacker is too obvious a defence.
		return p.view.At(p.line[0].Move.To).Role == rules.NoRole
	case p.goal == puzzles.Ghost:
		return slices.Contains(p.themes, "probe")
	default:
		return p.goal == puzzles.Mate || p.interestOfThemes() > 0 && !p.end().Game().Outcome().Over()
	}
}

// interest scores a puzzle by its ideas, its tempting tries and what must be
// deduced. It is 0 in Ghostrider if the ghosts play no part.
func (p *proof) interest() int {
	const maxTries, forUncertainGhosts = 3, 4
	interest := 1 + p.interestOfThemes() + min(len(p.otherForcingMoves()), maxTries)
	switch tracker := p.view.Tracker(); {
	case tracker == nil:
		return interest
	case tracker.Count() > 1:
		return interest + forUncertainGhosts
	case p.ghostsTakePart():
		return interest
	default:
		return 0
	}
}
