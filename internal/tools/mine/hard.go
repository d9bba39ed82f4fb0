package main

import (
	"context"
	"slices"

	"errant/ai"
	"errant/ai/convert"
	"errant/ai/search"
	"errant/ai/solver"
	"errant/rules"
	"errant/rules/board"
)

const (
	// hardRating is the least rating of a hard puzzle.
	hardRating = 1700
	// hardLevel must miss the key of a hard puzzle. The level below it, which is far
	// cheaper, must do so before a position is worth a proof.
	hardLevel ai.Level = 5
)

// hardScans says where a game's hard puzzles are looked for.
var hardScans = map[rules.Variant]struct {
	// material is tried, in order, after up to materialTurns turns of a position.
	material      []scan
	materialTurns int
	// longMates is tried only where some turn allows a mate in two by checks.
	longMates []scan
}{
	rules.Knightmate: {
		material: []scan{allTurns(materialIn(2)), forcingTurns(materialIn(3)), forcingTurns(materialIn(4))}, materialTurns: 25,
		longMates: []scan{allTurns(mateIn(2)), {objective: mateIn(3), width: solver.OneQuiet}, forcingTurns(mateIn(4))},
	},
	rules.Peaceful: {
		material: []scan{forcingTurns(materialIn(2))}, materialTurns: 12,
		longMates: []scan{forcingTurns(mateIn(3))},
	},
	rules.Ghostrider: {
		material: []scan{allTurns(materialIn(2)), forcingTurns(materialIn(3))}, materialTurns: 25,
		longMates: []scan{allTurns(mateIn(2)), {objective: mateIn(3), width: solver.OneQuiet}},
	},
}

// A hardFinder searches a game between strong players for hard puzzles. Its tests run
// from the cheapest to the costliest, since most positions fail one.
type hardFinder struct {
	*finder
	ladder *ladder
	// The screens have other seeds than the ladder, so that a puzzle is not rated by
	// the very oversights for which it was chosen.
	firstScreen  *ai.Player
	secondScreen []*ai.Player
	// tried counts the positions in which each key has been a candidate.
	tried map[board.Move]int
	// restUntil is the turn before which a puzzle would resemble the last that was kept.
	restUntil int
}

// findHardIn plays the strong game of a seed, and returns its hard puzzles, rated.
func findHardIn(v rules.Variant, seed uint64, only []string, l *ladder) []candidate {
	const firstSeed = 1000
	screen := func(level ai.Level, n uint64) *ai.Player {
		return ai.New(ai.Options{Level: level, Seed: firstSeed + 2*seed + n})
	}
	f := &hardFinder{
		finder: newFinder(v, seed, only), ladder: l, tried: map[board.Move]int{},
		firstScreen: screen(hardLevel-1, 0), secondScreen: []*ai.Player{screen(hardLevel, 0), screen(hardLevel, 1)},
	}
	f.playVariedOpening()
	for f.goesOn() {
		if !f.inOpening() {
			f.search()
		}
		best, ok := f.preferred(strongNodes)
		if !ok {
			break
		}
		f.play(best)
	}
	return f.found
}

// playVariedOpening plays the first moves weakly, so that the games differ.
func (f *hardFinder) playVariedOpening() {
	const lastMove = 8
	for f.goesOn() && f.position.MoveNumber() <= lastMove {
		played := f.searchAndPlay()
		if !played {
			return
		}
	}
}

// search searches for a turn that looks playable, but has a refutation that is hard to find.
func (f *hardFinder) search() {
	const longMateTurns = 40
	scans := hardScans[f.variant]
	playable := slices.DeleteFunc(slices.Collect(convert.Turns(f.position)), func(t convert.Turn) bool {
		return f.isObviousBlunder(new(t.PlayedIn(f.position)))
	})
	f.random.Shuffle(len(playable), func(i, j int) { playable[i], playable[j] = playable[j], playable[i] })
	var open []convert.Turn // those that allow no short mate
	for _, t := range playable {
		mated := quicklyForces(new(t.PlayedIn(f.position)), solver.Mate, 1, solver.Full) || f.scan(t, forcingTurns(mateIn(2)))
		if !mated {
			open = append(open, t)
		}
	}
	kingIsExposed := len(open) < len(playable)
	for i, t := range open {
		mated := kingIsExposed && i < longMateTurns && f.scan(t, scans.longMates...)
		if !mated && i < scans.materialTurns && !quicklyForces(new(t.PlayedIn(f.position)), solver.Material, 1, solver.Full) {
			f.scan(t, scans.material...)
		}
	}
}

// scan reports whether one of the scans succeeds after a turn, and keeps that as a
// puzzle if it is a good and hard one.
func (f *hardFinder) scan(t convert.Turn, scans ...scan) bool {
	if len(f.past) < f.restUntil {
		return false
	}
	after := t.PlayedIn(f.position)
	for _, s := range scans {
		if !f.isWorthAScan(&after, s.goal) || !quicklyForces(&after, solver.Goals[string(s.goal)], s.turns, s.width) {
			continue
		}
		if f.includes(s.String()) && f.passesFirstScreen(&after, s) {
			f.keepIfHard(t, s.objective)
		}
		return true
	}
	return false
}

// passesFirstScreen reports whether a position in which a scan has succeeded has few
// answers, has a key that was not often tried, and defeats the first screen.
func (f *hardFinder) passesFirstScreen(position *board.Position, s scan) bool {
	const maxTries = 3
	key, few := seemsToHaveFewAnswers(position, s)
	game := gameFrom(f.variant, *position)
	if !few || f.tried[key] == maxTries || game == nil {
		return false
	}
	f.tried[key]++
	action, err := f.firstScreen.Choose(context.Background(), game.View(rules.SeatOf(game.ToAct())), search.Clock{})
	if err != nil {
		return false
	}
	after, legal := convert.After(*position, rules.Action{Step: action.Step, Move: action.Move})
	return !legal || !solver.NewProver(newBudget(0), solver.Goals[string(s.goal)], position).ForcesWithin(&after, s.turns-1, s.width)
}

// keepIfHard proves an objective after a turn, and keeps the puzzle if it is good and hard.
func (f *hardFinder) keepIfHard(t convert.Turn, o objective) {
	const rest = 6 // turns of both sides
	p := f.hardProof(t, o)
	if p == nil || p.interest() == 0 || !f.passesSecondScreen(p) || !p.hasFewAnswers() || !p.quickToJudge() {
		return
	}
	rating := p.rating(f.ladder)
	if rating < hardRating {
		return
	}
	f.keep(p)
	f.found[len(f.found)-1].Puzzle.Rating = rating
	f.restUntil = len(f.past) + rest
}

// hardProof returns the proof of an objective after a turn if that decides a competitive
// game, or else nil. A hard puzzle needs no theme. Ghostrider's is first proved as
// orthodox chess, which is much cheaper.
func (f *hardFinder) hardProof(t convert.Turn, o objective) *proof {
	variant := f.variant
	if variant == rules.Ghostrider {
		variant = rules.Chess
	}
	last := pastTurn{before: f.position, turn: t}
	p := f.proveIfDecisive(openExcerpt(variant, last), o)
	if p == nil || f.variant != rules.Ghostrider {
		return p
	}
	after := t.PlayedIn(f.position)
	game := ghostExcerpt([]pastTurn{last})
	if last.isQuietKnightMove() { // That turn would already hide a ghost.
		game = gameFrom(rules.Ghostrider, after)
	}
	known := f.proveIfDecisive(game, o)
	if known == nil || known.task.Turns() == 1 {
		return nil
	}
	return f.hideAGhost(known, after)
}

// passesSecondScreen reports whether one of its players misses the key, for a worse turn.
func (f *hardFinder) passesSecondScreen(p *proof) bool {
	exam := newExam(p, &f.engine)
	return slices.ContainsFunc(f.secondScreen, func(player *ai.Player) bool {
		_, v := exam.tryAction(player, 0)
		return v == missed
	})
}
