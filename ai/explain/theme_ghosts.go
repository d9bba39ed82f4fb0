package explain

import (
	"slices"

	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

// addGhostThemes adds the themes of Ghostrider.
func (f *themeFinder) addGhostThemes(moves []playerMove) {
	if f.Goal == solver.Survive {
		f.add(Theme{Name: ThemeGhostCheck})
		return
	}
	tracker := f.Task.View().Tracker()
	block, blocks := f.playerAction(func(a PlayedAction) bool { return a.Kind == rules.Block })
	f.addIf(blocks, Theme{Name: ThemeBlock, At: block})
	f.addIf(f.Goal == solver.Mate && blocks, Theme{Name: ThemeReveal, At: block})
	if f.Goal == solver.Mate && f.mustReveal() {
		f.add(Theme{Name: ThemeReveal, At: f.actions[0], Pieces: blockedByReveal(f.actions[0])})
	}
	f.addIf(f.Goal == solver.Mate && tracker.Count() > 1, Theme{Name: ThemeAnywhere})
	f.addIf(f.Goal == solver.Ghost, Theme{Name: ThemeFindGhost})
	probe, probes := f.playerAction(func(a PlayedAction) bool { return f.fate(a) == rules.Refused || f.fate(a) == rules.Blocked })
	for i, m := range moves {
		takesGhost := m.victimRole() == board.Knight
		if !takesGhost {
			continue
		}
		placements := tracker.Uses(m.Move.To)
		certain := placements == tracker.Count()
		// Either the ghost's square could be deduced at the start, or an undone attempt has shown it.
		f.addIf(tracker.Count() > 1 && (i == 0 || certain), Theme{Name: ThemeFindGhost, At: m.PlayedAction})
		f.addIf(placements > 0 && !certain && probes, Theme{Name: ThemeProbe, At: probe, Square: m.Move.To})
	}
	if isAmbush(moves) {
		f.add(Theme{Name: ThemeAmbush, At: moves[len(moves)-1].PlayedAction})
	}
}

// playerAction returns the first of the player's actions in the solution that passes a test.
func (f *themeFinder) playerAction(test func(PlayedAction) bool) (PlayedAction, bool) {
	for _, played := range f.actions {
		if played.by() == f.Task.Player() && test(played) {
			return played, true
		}
	}
	return PlayedAction{}, false
}

// mustReveal reports whether the key needs its reveal, and no move mates at once without one.
func (f *themeFinder) mustReveal() bool {
	hidden := f.Line[0]
	hidden.Reveals = 0
	if hidden == f.Line[0] || f.Task.Turns() > 1 && f.Task.Works(f.budget, hidden) {
		return false
	}
	return !slices.ContainsFunc(f.Task.View().Choices(), func(a rules.Action) bool {
		next, err := f.Task.After(a)
		return a.Reveals == 0 && err == nil && next.Reached(f.budget)
	})
}

// blockedByReveal returns the enemy pieces that could answer a move, if it did not reveal a ghost in their way.
func blockedByReveal(key PlayedAction) (pieces []PlacedPiece) {
	hidden := key
	hidden.Reveals = 0
	if key.view().Check(hidden.Action) != nil || hidden.isRefused() {
		return nil
	}
	game := hidden.afterAllowing()
	for _, action := range game.View(rules.SeatOf(game.ToAct())).Choices() {
		if passedOver(action.Move)&key.Reveals != 0 {
			pieces = append(pieces, PlayedAction{Game: game, Action: action}.mover())
		}
	}
	return pieces
}

// isAmbush reports whether the player's last move is by a ghost that either came into
// position with a quiet first move, or stayed put while its target was drawn into reach.
func isAmbush(moves []playerMove) bool {
	if len(moves) < 2 {
		return false
	}
	key, last := moves[0], moves[len(moves)-1]
	if last.moverRole() != board.Knight {
		return false
	}
	start, target := last.Move.From, last.Move.To
	if last.victimRole() == board.NoRole {
		target = last.from.Royal(last.to.Turn())
	}
	cameQuietly := key.moverRole() == board.Knight && key.isQuiet() && key.Move.To == start && key.Reveals == 0
	waited := key.from.At(start) == last.from.At(start) && key.from.At(target) != last.from.At(target)
	// A piece that has just captured something was not drawn into reach, and is only taken back.
	takesBack := moves[len(moves)-2].to.Side(last.from.Turn()).Has(target)
	return cameQuietly || waited && !takesBack
}
