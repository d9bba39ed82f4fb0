package main

import (
	"slices"

	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

func (p *proof) addGhostThemes(strokes []stroke) {
	tracker := p.view.Tracker()
	p.addThemeIf(p.goal == puzzles.Survive, "ghost-check")
	if p.goal == puzzles.Survive {
		return
	}
	blocks := p.playerDoes(func(e rules.Entry) bool { return e.Action.Kind == rules.Block })
	p.addThemeIf(blocks, "winning-block")
	p.addThemeIf(p.goal == puzzles.Mate && (blocks || p.mustReveal()), "reveal-or-block")
	p.addThemeIf(p.goal == puzzles.Mate && tracker.Count() > 1, "mate-anywhere")
	p.addThemeIf(p.goal == puzzles.Ghost, "find-the-ghost")
	for i, s := range strokes {
		if to := s.action.Move.To; s.victim() == board.Knight {
			// Either the ghost was known to be there from the start, or a try has shown it.
			p.addThemeIf(i == 0 && tracker.Count() > 1 || tracker.Count() > 1 && tracker.Uses(to) == tracker.Count(), "find-the-ghost")
			p.addThemeIf(tracker.Uses(to) > 0 && tracker.Uses(to) < tracker.Count() && p.playerDoes(turnedBack), "probe")
		}
	}
	p.addThemeIf(ambushes(strokes), "ambush")
}

func turnedBack(e rules.Entry) bool { return e.Fate == rules.Refused || e.Fate == rules.Blocked }

// playerDoes reports whether one of the player's actions in the solution passes a test.
func (p *proof) playerDoes(test func(rules.Entry) bool) bool {
	game := p.end().Game()
	for i := p.task.Game().Len(); i < game.Len(); i++ {
		if entry := game.Entry(i); entry.By == p.task.Player() && test(entry) {
			return true
		}
	}
	return false
}

// mustReveal reports whether the key mates by its reveal, as no move does at once without one.
func (p *proof) mustReveal() bool {
	return p.line[0].Reveals != 0 && !slices.ContainsFunc(p.view.Choices(), func(a rules.Action) bool {
		next, err := p.task.After(a)
		return a.Reveals == 0 && err == nil && next.Reached(newBudget(0))
	})
}

// ambushes reports whether the last blow is a ghost's, which has crept up by a
// quiet move, or has lain still while its victim was drawn into its reach.
func ambushes(strokes []stroke) bool {
	if len(strokes) < 2 {
		return false
	}
	key, blow := strokes[0], strokes[len(strokes)-1]
	if blow.mover() != board.Knight {
		return false
	}
	post, target := blow.action.Move.From, blow.action.Move.To
	if blow.victim() == board.NoRole {
		target = blow.before.Royal(blow.after.Turn())
	}
	crept := key.mover() == board.Knight && key.quiet() && key.action.Move.To == post && key.action.Reveals == 0
	waited := key.before.At(post) == blow.before.At(post) && key.before.At(target) != blow.before.At(target)
	return crept || waited
}

// ghostsTakePart reports whether a ghost of the player's moves in the solution, or
// any ghost blocks, is revealed or is taken.
func (p *proof) ghostsTakePart() bool {
	return slices.ContainsFunc(p.line, func(a rules.Action) bool { return a.Kind == rules.Block || a.Reveals != 0 }) ||
		slices.ContainsFunc(p.strokes(), func(s stroke) bool { return s.mover() == board.Knight || s.victim() == board.Knight })
}
