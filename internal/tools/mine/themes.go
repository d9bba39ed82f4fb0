package main

import (
	"context"
	"slices"

	"errant/ai/explain"
	"errant/ai/solver"
	"errant/puzzles"
	"errant/rules"
)

// findThemes reads the themes off the solution.
func (p *proof) findThemes() (themes []puzzles.Theme) {
	solution := explain.Solution{Task: p.task, Goal: solver.Goals[string(p.goal)], Line: p.line}
	for _, theme := range explain.FindThemes(context.Background(), solution) {
		themes = append(themes, puzzles.Theme(theme.Name))
	}
	return themes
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

// isPlayable reports whether a puzzle has enough choices, and a line that makes sense. A
// gain whose longest defence walks into mate would show a line that nobody would play.
func (p *proof) isPlayable() bool {
	const minChoices = 8
	walksIntoMate := p.goal == puzzles.Material && p.end().Game().Outcome().Over()
	return len(distinctMoves(p.view.Actions())) >= minChoices && !walksIntoMate
}

// hasIdea reports whether a puzzle is playable, and more than a plain exchange.
func (p *proof) hasIdea() bool {
	switch {
	case !p.isPlayable():
		return false
	case p.goal == puzzles.Defend: // Taking the attacker is too obvious a defence, unless the step matters too.
		return p.view.Peaceful() || p.view.At(p.line[0].Move.To).Role == rules.NoRole
	case p.goal == puzzles.Ghost:
		return slices.Contains(p.themes, "probe")
	default:
		return p.goal == puzzles.Mate || p.interestOfThemes() > 0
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
	case p.ghostsTakePart() && !isRevealAgainstNoGhost(p.themes, p.view):
		return interest
	default:
		return 0
	}
}

// ghostsTakePart reports whether a ghost of the player's moves in the solution, or
// any ghost blocks, is revealed or is taken.
func (p *proof) ghostsTakePart() bool {
	enemy := p.task.Player().Other()
	if p.end().Game().Truth().Ghosts[enemy].Count() < p.task.Game().Truth().Ghosts[enemy].Count() {
		return true
	}
	for i, action := range p.line {
		movesGhost := p.tasks[i].PlayerActs() && action.Kind == rules.Play && p.tasks[i].View().At(action.Move.From).Role == rules.Ghost
		if movesGhost || action.Kind == rules.Block || action.Reveals != 0 {
			return true
		}
	}
	return false
}
