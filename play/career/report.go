package career

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"errant/play/review"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
)

// A Fault is a kind of mistake, and how often the player's reviews have found it.
type Fault struct {
	Kind  string `json:"kind"`
	Count int    `json:"count"`
}

// Faults are the kinds of mistake in one game, the commonest first.
type Faults struct {
	Kinds []Fault
	// Games is how many reviews they come from.
	Games int
}

func (f Faults) String() string {
	switch {
	case f.Games == 0:
		return "Review a game, and your commonest kind of mistake will show here."
	case len(f.Kinds) == 0:
		return fmt.Sprintf("No mistake of yours was found in %s.", text.Count(f.Games, "reviewed game"))
	}
	return fmt.Sprintf("Your commonest mistake is %s: %s in %s.", f.Kinds[0].Kind, text.Count(f.Kinds[0].Count, "time"), text.Count(f.Games, "reviewed game"))
}

func (f *Faults) add(kind string) {
	i := slices.IndexFunc(f.Kinds, func(fault Fault) bool { return fault.Kind == kind })
	if i < 0 {
		i, f.Kinds = len(f.Kinds), append(f.Kinds, Fault{Kind: kind})
	}
	f.Kinds[i].Count++
	slices.SortStableFunc(f.Kinds, func(a, b Fault) int { return cmp.Compare(b.Count, a.Count) })
}

// recentGames is how far back in the library mistakes are looked for. Older ones
// say little about how the player plays now.
const recentGames = 100

// Faults counts, for each variant, the player's mistakes and blunders in the cached
// reviews of recent games against the computer. It runs no search.
func (c *Career) Faults(ctx context.Context) map[rules.Variant]Faults {
	all := map[rules.Variant]Faults{}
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
		faults := all[variant]
		faults.Games++
		for _, verdict := range cached.Verdicts() {
			if verdict.By() == g.userSide() && verdict.IsMistake() {
				faults.add(text.Line(verdict.Fault))
			}
		}
		all[variant] = faults
	}
	return all
}

// Totals says how the games went, and how far up the ladder the player is.
func (s *Standing) Totals() string {
	if s.Tally.Games() == 0 {
		return fmt.Sprintf("No game against the computer yet. The ladder starts with %s.", s.Next().Title())
	}
	return fmt.Sprintf("%s: %s. You have beaten %d of the %d opponents, and %s is next.",
		text.Count(s.Tally.Games(), "game"), s.Tally, s.Beaten(), len(s.Ladder), s.Next().Title())
}

// A Row is a tally with its name.
type Row struct {
	Name  string
	Tally Tally
}

// BySideRows are the results with each colour that has been played.
func (s *Standing) BySideRows() []Row {
	return withGames([]Row{{"As White", s.BySide[rules.White]}, {"As Black", s.BySide[rules.Black]}})
}

// ByOpponentRows are the results against each opponent that has been played, the strongest first.
func (s *Standing) ByOpponentRows() (rows []Row) {
	for _, rung := range slices.Backward(s.Ladder) {
		rows = append(rows, Row{rung.Title(), rung.Tally})
	}
	return withGames(rows)
}

func withGames(rows []Row) []Row {
	return slices.DeleteFunc(rows, func(row Row) bool { return row.Tally.Games() == 0 })
}

// Report is the record in some games, in lines of words.
func (c *Career) Report(ctx context.Context, games ...rules.Variant) (lines []string) {
	c.CatchUp(ctx)
	faults := c.Faults(ctx)
	for _, variant := range games {
		s := c.Standing(variant)
		lines = append(lines, s.Variant.Title()+". "+s.Headline(), s.Totals())
		if s.Rated() > 0 {
			const latest = 10
			ratings := strings.Fields(strings.Trim(fmt.Sprint(s.Ratings[max(len(s.Ratings)-latest, 0):]), "[]"))
			lines = append(lines, "Your rating has gone "+strings.Join(ratings, ", ")+".")
		}
		for _, row := range slices.Concat(s.BySideRows(), s.ByOpponentRows()) {
			lines = append(lines, fmt.Sprintf("%s: %s.", row.Name, row.Tally))
		}
		if s.Tally.Games() > 0 {
			lines = append(lines, faults[s.Variant].String())
		}
		lines = append(lines, "")
	}
	for _, rivalry := range c.Rivalries() {
		lines = append(lines, "At one keyboard: "+rivalry.String()+".")
	}
	if lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}
