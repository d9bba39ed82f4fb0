package career

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"

	"errant/play/review"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A MistakeCount is a kind of mistake, and how often the player's reviews have found it.
type MistakeCount struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
}

// Mistakes are the player's kinds of mistake in one variant, the commonest first.
type Mistakes struct {
	Kinds []MistakeCount
	// Games is the number of reviewed games that they come from.
	Games int
}

func (m Mistakes) String() string {
	switch {
	case m.Games == 0:
		return "Review a game, and your commonest kind of mistake will show here."
	case len(m.Kinds) == 0:
		return fmt.Sprintf("No mistake of yours was found in %s.", text.Count(m.Games, "reviewed game"))
	}
	commonest := m.Kinds[0]
	return fmt.Sprintf("Your commonest mistake is %s: %s in %s.", commonest.Kind, text.Count(commonest.Count, "time"), text.Count(m.Games, "reviewed game"))
}

// add counts one mistake, and keeps the kinds sorted.
func (m *Mistakes) add(kind string) {
	i := slices.IndexFunc(m.Kinds, func(other MistakeCount) bool { return other.Kind == kind })
	if i < 0 {
		i = len(m.Kinds)
		m.Kinds = append(m.Kinds, MistakeCount{Kind: kind})
	}
	m.Kinds[i].Count++
	slices.SortStableFunc(m.Kinds, func(a, b MistakeCount) int { return cmp.Compare(b.Count, a.Count) })
}

// recentGames is how many of the library's latest games are searched for mistakes.
// Older ones say little about how the player plays now.
const recentGames = 100

// Mistakes counts, for each variant, the player's mistakes and blunders in the cached
// reviews of recent games against the computer. It runs no search.
func (c *Career) Mistakes(ctx context.Context) map[rules.Variant]Mistakes {
	all := map[rules.Variant]Mistakes{}
	if _, err := os.Stat(c.user.ReviewsDir); err != nil {
		return all
	}
	files := 0
	isRecent := func(saves.Listing) bool {
		files++
		return files <= recentGames
	}
	counted := map[string]bool{}
	for stored, err := range c.user.Games.Scan(isRecent) {
		if ctx.Err() != nil {
			break
		}
		if err != nil || !stored.Record.Game.Outcome().Over() {
			continue // the library's own screen reports damaged files
		}
		record := stored.Record
		g, _ := entryOf(record, endingOf(record, stored.Modified))
		cached, err := review.New(record.Game, review.Options{Dir: c.user.ReviewsDir})
		if err != nil || g.Computer == "" || counted[g.ID] || len(cached.Verdicts()) == 0 {
			continue
		}
		counted[g.ID] = true

		variant := record.Game.Variant().Game()
		mistakes := all[variant]
		mistakes.Games++
		for _, verdict := range cached.Verdicts() {
			if verdict.By() == g.userSide() && verdict.IsMistake() {
				mistakes.add(text.Line(verdict.Fault))
			}
		}
		all[variant] = mistakes
	}
	return all
}
