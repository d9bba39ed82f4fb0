package career

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// Totals says how the games went, and how far up the ladder the player is.
func (s *Standing) Totals() string {
	if s.Tally.Games() == 0 {
		return fmt.Sprintf("No game against the computer yet. Next: %s.", s.Next().Title())
	}
	totals := fmt.Sprintf("%s: %s.", text.Count(s.Tally.Games(), "game"), s.Tally)
	if s.Beaten() > 0 {
		totals += fmt.Sprintf(" You have beaten %d of the %d opponents.", s.Beaten(), len(s.Ladder))
	}
	return totals + " Next: " + s.Next().Title() + "."
}

// A Row is a named line in a table of results.
type Row struct {
	Name  string
	Tally Tally
}

// BySideRows returns the results with each colour that has been played.
func (s *Standing) BySideRows() []Row {
	return withoutEmptyRows([]Row{
		{Name: "As White", Tally: s.BySide[rules.White]},
		{Name: "As Black", Tally: s.BySide[rules.Black]},
	})
}

// ByOpponentRows returns the results against each opponent that has been played, the strongest first.
func (s *Standing) ByOpponentRows() (rows []Row) {
	for _, rung := range slices.Backward(s.Ladder) {
		rows = append(rows, Row{Name: string(rung.Opponent), Tally: rung.Tally})
	}
	return withoutEmptyRows(rows)
}

func withoutEmptyRows(rows []Row) []Row {
	return slices.DeleteFunc(rows, func(row Row) bool { return row.Tally.Games() == 0 })
}

// Report describes the record in some variants, and the scores between people, in
// lines of plain text. An empty line separates the sections.
func (c *Career) Report(ctx context.Context, variants ...rules.Variant) []string {
	c.CatchUp(ctx)
	mistakes := c.Mistakes(ctx)
	var lines []string
	for _, variant := range variants {
		s := c.Standing(variant)
		lines = append(lines, s.Variant.Title()+". "+s.Headline(), s.Totals())
		if s.Rated() > PlacingGames {
			lines = append(lines, "Your rating has gone "+s.latestRatings()+".")
		}
		for _, row := range slices.Concat(s.BySideRows(), s.ByOpponentRows()) {
			lines = append(lines, fmt.Sprintf("%s: %s.", row.Name, row.Tally))
		}
		if s.Tally.Games() > 0 {
			lines = append(lines, mistakes[s.Variant].String())
		}
		lines = append(lines, "")
	}
	for _, rivalry := range c.Rivalries() {
		lines = append(lines, "Between friends: "+rivalry.String()+".")
	}
	if lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// latestRatings lists the last few ratings since the player was placed, as in "1260, 1234".
func (s *Standing) latestRatings() string {
	const count = 10
	var ratings []string
	for _, points := range s.Ratings[max(len(s.Ratings)-count, PlacingGames):] {
		ratings = append(ratings, strconv.Itoa(points))
	}
	return strings.Join(ratings, ", ")
}
