package puzzles

import (
	"cmp"
	"slices"
	"time"

	"errant/rules"
)

// retryDelays are the waits before a missed puzzle is set again: after the miss, and
// after each success. After one more success it is not set again.
var retryDelays = [...]time.Duration{10 * time.Minute, 24 * time.Hour, 7 * 24 * time.Hour}

const (
	// shortlist is how many of the nearest puzzles the next one is drawn from.
	shortlist = 4
	// streakStep is the rise in rating from one puzzle to the next, in a streak or a rush.
	streakStep = 50

	// seenDistance is how much nearer to the target rating a puzzle that was met before
	// must be, to be set in a streak or a rush in place of a new one.
	seenDistance = 400
	// beginnerMates is how many of the first puzzles are mates in one, for a player who
	// starts with the easiest.
	beginnerMates = 2
)

// afterTry returns the history with one more try, and with the puzzle rescheduled.
func (t tryHistory) afterTry(now time.Time, solved bool) tryHistory {
	if t.Count == 0 && solved {
		t.Solved = true
	}
	t.Count++
	t.Last = now
	switch {
	case !solved:
		t.Passes = 0
		t.Due = now.Add(retryDelays[0])
	case t.Due.IsZero(): // It was not waiting to be set again.
	case t.Passes >= 0 && t.Passes+1 < len(retryDelays): // An edited file may have a negative number.
		t.Passes++
		t.Due = now.Add(retryDelays[t.Passes])
	default:
		t.Passes = 0
		t.Due = time.Time{}
	}
	return t
}

// Next chooses a puzzle of one of the game's [Themes], or with "" of any. Missed
// puzzles that are due alternate with unseen ones near the player's rating. When those
// run out, the oldest are repeated. The note tells the player if the puzzle is not new.
func (p *Progress) Next(v rules.Variant, theme Theme) (puzzle Puzzle, note string) {
	game := p.game(v)
	recent := p.recentIn(v)
	all := withTheme(append(choosablePuzzles(v), game.Own...), theme)
	if len(all) == 0 {
		all = withTheme(activePuzzles(v), theme) // All of them are examples.
	}
	pool := all
	if theme == anyTheme {
		pool = recent.withoutThirdInARow(all)
	}
	unseen := game.unseen(pool)
	due := slices.DeleteFunc(game.missed(pool), func(puzzle Puzzle) bool {
		return game.Tries[puzzle.ID].Due.After(p.now()) || p.skipped[puzzle.ID]
	})
	switch {
	case len(due) > 0 && (len(unseen) == 0 || game.lastWasNew()):
		puzzle = due[0]
		note = "You missed this one before."
	case len(unseen) > 0:
		puzzle = p.chooseUnseen(v, theme, p.skipped.excludeOrReset(unseen))
	case len(pool) > 0:
		puzzle = slices.MinFunc(p.skipped.excludeOrReset(pool), func(a, b Puzzle) int {
			return game.Tries[a.ID].Last.Compare(game.Tries[b.ID].Last)
		})
		note = "You have met this one before."
		if len(game.unseen(all)) == 0 {
			note = "You have seen all of these, so the oldest come round again."
		}
	}
	p.skipped[puzzle.ID] = true // until it is recorded
	recent.add(puzzle)
	return puzzle, note
}

// chooseUnseen draws one of some puzzles that suits the player's rating. If no theme
// was asked for, it first chooses one.
func (p *Progress) chooseUnseen(v rules.Variant, theme Theme, unseen []Puzzle) Puzzle {
	game := p.game(v)
	target := p.targetRating(v)
	if theme == anyTheme {
		theme = p.recentIn(v).chooseTheme(unseen, target, p.WeakThemes(v), p.random)
		mates := matesByOneMove(unseen)
		if p.StartRating == 0 && game.difficulty() <= 0 && len(game.Ratings) < beginnerMates && len(mates) > 0 {
			return p.drawNear(mates, target)
		}
	}
	return p.drawNear(withTheme(unseen, theme), target)
}

// matesByOneMove returns the mates in one that need no reveal or block. Those use the
// least familiar rules, and a block is only a choice between two buttons.
func matesByOneMove(puzzles []Puzzle) []Puzzle {
	mates := withTheme(slices.Clone(puzzles), mateInOne)
	return slices.DeleteFunc(mates, func(p Puzzle) bool { return slices.Contains(p.Themes, "reveal-or-block") })
}

// NextInStreak chooses the next puzzle of a streak or a rush, given how many have been
// solved in it. These start with the easiest puzzles, and get harder. Those that the
// player has not met are preferred.
func (p *Progress) NextInStreak(v rules.Variant, solved int) Puzzle {
	all := choosablePuzzles(v)
	recent := p.recentIn(v)
	pool := recent.withoutThirdInARow(p.inStreaks.excludeOrReset(all))
	game := p.game(v)
	rushed := idSet{}
	for _, id := range game.Rushed {
		rushed[id] = true
	}
	target := all[0].Rating + solved*streakStep
	puzzle := p.drawCheapest(pool, func(puzzle Puzzle) int {
		if rushed[puzzle.ID] || game.Tries[puzzle.ID].Count > 0 {
			return puzzle.distanceFrom(target) + seenDistance
		}
		return puzzle.distanceFrom(target)
	})
	p.inStreaks[puzzle.ID] = true
	recent.add(puzzle)
	return puzzle
}

// unseen returns those of the puzzles that have never been tried.
func (g *gameHistory) unseen(puzzles []Puzzle) []Puzzle {
	return slices.DeleteFunc(slices.Clone(puzzles), func(puzzle Puzzle) bool { return g.Tries[puzzle.ID].Count > 0 })
}

func (p Puzzle) distanceFrom(rating int) int { return max(p.Rating-rating, rating-p.Rating) }

// drawNear picks at random among the puzzles whose ratings are nearest the target. It reorders them.
func (p *Progress) drawNear(puzzles []Puzzle, target int) Puzzle {
	return p.drawCheapest(puzzles, func(puzzle Puzzle) int { return puzzle.distanceFrom(target) })
}

// drawCheapest picks at random among the puzzles that cost least. It reorders them.
func (p *Progress) drawCheapest(puzzles []Puzzle, cost func(Puzzle) int) Puzzle {
	slices.SortStableFunc(puzzles, func(a, b Puzzle) int { return cmp.Compare(cost(a), cost(b)) })
	return puzzles[p.random.IntN(min(shortlist, len(puzzles)))]
}

// idSet is a set of puzzles' IDs.
type idSet map[string]bool

// excludeOrReset returns the puzzles that are not in the set. If all are in it, it
// removes them from the set and returns them all.
func (s idSet) excludeOrReset(puzzles []Puzzle) []Puzzle {
	rest := slices.DeleteFunc(slices.Clone(puzzles), func(puzzle Puzzle) bool { return s[puzzle.ID] })
	if len(rest) > 0 {
		return rest
	}
	for _, puzzle := range puzzles {
		delete(s, puzzle.ID)
	}
	return puzzles
}

// missed returns those of the puzzles that will be set again, the soonest first.
func (g *gameHistory) missed(puzzles []Puzzle) []Puzzle {
	missed := slices.DeleteFunc(slices.Clone(puzzles), func(p Puzzle) bool { return g.Tries[p.ID].Due.IsZero() })
	slices.SortStableFunc(missed, func(a, b Puzzle) int { return g.Tries[a.ID].Due.Compare(g.Tries[b.ID].Due) })
	return missed
}

// lastWasNew reports whether the latest try was the first at its puzzle.
func (g *gameHistory) lastWasNew() bool {
	var latest tryHistory
	for _, t := range g.Tries {
		if t.Last.After(latest.Last) {
			latest = t
		}
	}
	return latest.Count <= 1
}

// withTheme filters the puzzles in place, and returns those that have a theme.
func withTheme(puzzles []Puzzle, theme Theme) []Puzzle {
	return slices.DeleteFunc(puzzles, func(p Puzzle) bool { return theme != anyTheme && !slices.Contains(p.Themes, theme) })
}
