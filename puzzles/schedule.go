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

	// A player's first beginnerPuzzles rise from [Progress.StartRating] by beginnerStep
	// each. If they start with the easiest, the first beginnerMates are mates in one.
	beginnerPuzzles = 10
	beginnerStep    = 80
	beginnerMates   = 2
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
		if p.StartRating == 0 && len(game.Ratings) < beginnerMates && len(mates) > 0 {
			return p.drawNear(mates, target)
		}
	}
	return p.drawNear(withTheme(unseen, theme), target)
}

// matesByOneMove returns the mates in one that are not by a block. Those are rated even
// lower, but are only a choice between two buttons, and use the least familiar rule.
func matesByOneMove(puzzles []Puzzle) []Puzzle {
	mates := withTheme(slices.Clone(puzzles), mateInOne)
	return slices.DeleteFunc(mates, func(p Puzzle) bool { return slices.Contains(p.Themes, "winning-block") })
}

// NextInStreak chooses the next puzzle of a streak or a rush, given how many have been
// solved in it. These start with the easiest puzzles, and get harder.
func (p *Progress) NextInStreak(v rules.Variant, solved int) Puzzle {
	all := choosablePuzzles(v)
	recent := p.recentIn(v)
	pool := recent.withoutThirdInARow(p.inStreaks.excludeOrReset(all))
	puzzle := p.drawNear(pool, all[0].Rating+solved*streakStep)
	p.inStreaks[puzzle.ID] = true
	recent.add(puzzle)
	return puzzle
}

// targetRating is the rating of the puzzle that would suit the player now.
func (p *Progress) targetRating(v rules.Variant) int {
	game := p.game(v)
	rated := len(game.Ratings)
	if rated >= beginnerPuzzles {
		return game.Rating.Points()
	}
	start := max(p.StartRating, activePuzzles(v)[0].Rating)
	// Every rating begins at firstRating, so a stronger player's needs time to catch up.
	// The points that misses have cost come off this too, in case the start was too high.
	pointsLost := max(firstRating-game.Rating.Points(), 0)
	headStart := max(start-firstRating-pointsLost, 0) * (beginnerPuzzles - rated) / beginnerPuzzles
	return min(game.Rating.Points()+headStart, start+rated*beginnerStep)
}

// unseen returns those of the puzzles that have never been tried.
func (g *gameHistory) unseen(puzzles []Puzzle) []Puzzle {
	return slices.DeleteFunc(slices.Clone(puzzles), func(puzzle Puzzle) bool { return g.Tries[puzzle.ID].Count > 0 })
}

func (p Puzzle) distanceFrom(rating int) int { return max(p.Rating-rating, rating-p.Rating) }

// drawNear picks at random among the puzzles whose ratings are nearest the target. It reorders them.
func (p *Progress) drawNear(puzzles []Puzzle, target int) Puzzle {
	slices.SortStableFunc(puzzles, func(a, b Puzzle) int { return cmp.Compare(a.distanceFrom(target), b.distanceFrom(target)) })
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
