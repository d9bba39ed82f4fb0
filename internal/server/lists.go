package server

import (
	"cmp"
	"fmt"
	"strings"
	"text/tabwriter"

	"errant/play/club"
	"errant/rules"
)

// alignColumns turns lines of tab-separated cells into columns, two spaces apart.
func alignColumns(lines []string) string {
	const gap = 2
	var aligned strings.Builder
	columns := tabwriter.NewWriter(&aligned, 0, 0, gap, ' ', 0)
	for _, line := range lines {
		fmt.Fprintln(columns, line)
	}
	_ = columns.Flush() // A Builder never fails.
	return aligned.String()
}

// oneWord writes a name without spaces, so that it is one field, and cannot pass for the
// words that a script looks for.
func oneWord(name string) string { return cmp.Or(strings.ReplaceAll(name, " ", "_"), "?") }

// pairing writes two names, which are by colour: "ann v ben".
func pairing(names [2]string) string {
	return oneWord(names[rules.White]) + " v " + oneWord(names[rules.Black])
}

// formatGames returns a line for each game.
func formatGames(games ...club.Summary) string {
	var lines []string
	for _, game := range games {
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s\t%s", game.Code, game.Variant, pairing(game.Names), game.Pace(), game.State()))
	}
	return alignColumns(lines)
}

func formatRankings(rankings []club.Ranking) string {
	if len(rankings) == 0 {
		return club.NoRatings + "\n"
	}
	var lines []string
	for i, ranking := range rankings {
		if i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, ranking.Title)
		for _, row := range ranking.Rows {
			lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s", row.Rank, row.Name, row.Rating, row.Score))
		}
	}
	return alignColumns(lines)
}
