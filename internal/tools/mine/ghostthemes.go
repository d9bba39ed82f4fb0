package main

import (
	"slices"

	"errant/puzzles"
	"errant/rules"
	"errant/rules/board"
)

// addGhostThemes adds the themes of Ghostrider. The moves' positions have the ghosts as knights.
func (p *proof) addGhostThemes(moves []playerMove) {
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
	for i, m := range moves {
		takesGhost := m.victim() == board.Knight
		if !takesGhost {
			continue
		}
		placements := tracker.Uses(m.action.Move.To)
		certain := placements == tracker.Count()
		// Either the ghost's square could be deduced at the start, or an undone attempt has shown it.
		p.addThemeIf(tracker.Count() > 1 && (i == 0 || certain), "find-the-ghost")
		p.addThemeIf(placements > 0 && !certain && p.playerDoes(wasUndone), "probe")
	}
	p.addThemeIf(isAmbush(moves), "ambush")
}

// wasUndone reports whether an attempt was refused or blocked.
func wasUndone(e rules.Entry) bool { return e.Fate == rules.Refused || e.Fate == rules.Blocked }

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

// isAmbush reports whether the player's last move is by a ghost that either came into
// position with a quiet first move, or stayed put while its target was drawn into reach.
func isAmbush(moves []playerMove) bool {
	if len(moves) < 2 {
		return false
	}
	key, last := moves[0], moves[len(moves)-1]
	if last.mover() != board.Knight {
		return false
	}
	start, target := last.action.Move.From, last.action.Move.To
	if last.victim() == board.NoRole {
		target = last.before.Royal(last.after.Turn())
	}
	cameQuietly := key.mover() == board.Knight && key.isQuiet() && key.action.Move.To == start && key.action.Reveals == 0
	waited := key.before.At(start) == last.before.At(start) && key.before.At(target) != last.before.At(target)
	return cameQuietly || waited
}

// ghostsTakePart reports whether a ghost of the player's moves in the solution, or
// any ghost blocks, is revealed or is taken.
func (p *proof) ghostsTakePart() bool {
	return slices.ContainsFunc(p.line, func(a rules.Action) bool { return a.Kind == rules.Block || a.Reveals != 0 }) ||
		slices.ContainsFunc(p.playerMoves(), func(m playerMove) bool { return m.mover() == board.Knight || m.victim() == board.Knight })
}
