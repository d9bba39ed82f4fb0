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

// stroke is a move that the player completes in the solution, on the true board.
type stroke struct {
	action        rules.Action
	before, after board.Position
}

func (s stroke) mover() board.Role  { return s.before.At(s.action.Move.From).Role() }
func (s stroke) victim() board.Role { return s.before.At(s.action.Move.To).Role() }

func (s stroke) quiet() bool {
	return !s.before.InCheck() && !s.after.InCheck() && s.action.Move.Promotion == rules.NoRole &&
		s.after.Occupied().Count() == s.before.Occupied().Count()
}

// strokes lists the player's moves, or none if orthodox chess cannot hold a position.
func (p *proof) strokes() (strokes []stroke) {
	game := p.end().Game()
	for i := p.task.Game().Len(); i < game.Len(); i++ {
		entry := game.Entry(i)
		if entry.By != p.task.Player() || entry.Action.Kind != rules.Play || entry.Fate != rules.Played {
			continue
		}
		made := game.Prefix(i + 1)
		if made.Pending() {
			made = game.Prefix(i + 2)
		}
		before, ok := convert.TruePosition(game.Prefix(i))
		after, okAfter := convert.TruePosition(made)
		if !ok || !okAfter {
			return nil
		}
		strokes = append(strokes, stroke{entry.Action, before, after})
	}
	return strokes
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
	strokes := p.strokes()
	p.addThemeIf(p.goal == puzzles.Mate, puzzles.Theme(fmt.Sprint("mate-in-", p.task.Turns())))
	p.addThemeIf(p.goal == puzzles.Defend, "defence")
	if p.goal == puzzles.Material {
		for i := 1; i < len(strokes); i++ {
			p.addMotif(strokes[i-1], strokes[i])
		}
	}
	switch p.view.Variant() {
	case rules.Knightmate:
		p.addKnightmateThemes()
	case rules.Peaceful:
		p.addPeacefulThemes()
	case rules.Ghostrider:
		p.addGhostThemes(strokes)
	}
	p.addThemeIf(p.goal == puzzles.Material, "material")
	if len(strokes) > 1 {
		p.addThemeIf(strokes[0].quiet(), "quiet-move")
		p.addThemeIf(p.sacrifices(strokes), "sacrifice")
	}
}

// sacrifices reports whether the player has ever given two pawns' worth more than
// they have taken. Where the goal is material, to take back at once is only a trade.
func (p *proof) sacrifices(strokes []stroke) bool {
	given := 0
	for i, s := range strokes[1:] {
		last, us := strokes[i], s.before.Turn()
		given -= solver.Worth(last.victim())
		lost := last.after.Side(us) &^ s.before.Side(us)
		if lost == 0 {
			continue
		}
		given += solver.Worth(last.after.At(lost.First()).Role())
		if given >= solver.MaterialGain && (p.goal != puzzles.Material || !lost.Has(s.action.Move.To)) {
			return true
		}
	}
	return false
}

func (p *proof) addKnightmateThemes() {
	if p.goal != puzzles.Mate {
		return
	}
	end, queen := p.end().View(), p.line[0]
	p.addThemeIf(slices.ContainsFunc(slices.Collect(end.Threat().Checkers.All()), func(s rules.Square) bool {
		return end.At(s).Role == rules.Commoner
	}), "commoner-mate")
	queen.Move.Promotion = rules.Queen
	p.addThemeIf(p.line[0].Move.Promotion == rules.Commoner && !p.works(queen), "commoner-promotion")
}

// ideaWorths says how much each theme adds to a puzzle's interest. Any other adds nothing.
var ideaWorths = map[puzzles.Theme]int{
	"sacrifice": 4, "quiet-move": 3, "defence": 2,
	"fork": 2, "pin": 2, "skewer": 2, "discovered-attack": 3, "trapped-piece": 2,
	"royal-fork": 3, "commoner-mate": 1, "commoner-promotion": 4,
	"uncover": 1, "interference": 3, "blockade": 2, "forced-step": 3, "zugzwang": 3,
	"ambush": 2, "probe": 4, "winning-block": 3, "reveal-or-block": 2, "find-the-ghost": 1,
}

func (p *proof) ideas() (worth int) {
	for _, theme := range p.themes {
		worth += ideaWorths[theme]
	}
	return worth
}

// hasIdea reports whether a puzzle is more than a plain exchange. A gain whose
// longest defence walks into mate would show a line that nobody would play.
func (p *proof) hasIdea() bool {
	const fewestChoices = 8
	switch {
	case len(moves(p.view.Actions())) < fewestChoices:
		return false
	case p.goal == puzzles.Defend: // To take the attacker is no defence to look for.
		return p.view.At(p.line[0].Move.To).Role == rules.NoRole
	case p.goal == puzzles.Ghost:
		return slices.Contains(p.themes, "probe")
	default:
		return p.goal == puzzles.Mate || p.ideas() > 0 && !p.end().Game().Outcome().Over()
	}
}

// interest scores a puzzle by its ideas, its tempting tries and what must be
// deduced. It is 0 in Ghostrider if the ghosts play no part.
func (p *proof) interest() int {
	const mostTries, unseen = 3, 4
	interest := 1 + p.ideas() + min(len(p.temptations()), mostTries)
	switch tracker := p.view.Tracker(); {
	case tracker == nil:
		return interest
	case tracker.Count() > 1:
		return interest + unseen
	case p.ghostsTakePart():
		return interest
	default:
		return 0
	}
}
