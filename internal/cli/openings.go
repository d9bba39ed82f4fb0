package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/play/profile"
	"errant/play/study"
	"errant/rules"
	"errant/saves"
)

func newOpeningsCommand() *cobra.Command {
	var reading readFlags
	var asJSON bool
	command := &cobra.Command{
		Use:   "openings VARIANT [FILE]",
		Short: "List the opening book's turns, and your own games with them",
		Long: `List the opening book's turns at the start of a game, or at the last position of
FILE, the best first. Each has its score for White, and how many of your saved
games played it, with their results. Turns that only your games have come last.

With --json each of the book's turns is an object: turn, score (in hundredths of a
pawn), games, won, drawn and lost.`,
		Example: `  errant openings knightmate
  echo "1. e4" | errant openings knightmate - --json`,
		Args:              cobra.RangeArgs(1, 2),
		ValidArgsFunction: completeVariant,
		RunE: func(command *cobra.Command, args []string) error {
			reading.variant = args[0]
			options, err := reading.options()
			if err != nil {
				return err
			}
			start, err := rules.NewGame(options.Variant.Start())
			if err != nil {
				return err
			}
			if ai.Openings(start.View(rules.Public)) == nil {
				return fmt.Errorf("%s has no opening book", options.Variant.Title())
			}
			repertoire, err := study.ReadRepertoire(command.Context(), profile.Load().Games)
			if err != nil {
				return err
			}
			list := func(w io.Writer, record *saves.Record) error {
				view := record.Game.View(rules.Public)
				if asJSON {
					return writeOpeningsJSON(w, view, repertoire.Openings(view), printedLetters(options))
				}
				return writeOpenings(w, view, repertoire.Openings(view), printedLetters(options))
			}
			if len(args) == 1 {
				return list(command.OutOrStdout(), saves.NewRecord(start))
			}
			return printGames(command, unratingRunningGames(command, readGames(command, args[1], options)), list)
		},
	}
	reading.addWithoutVariant(command)
	command.Flags().BoolVar(&asJSON, "json", false, "print one JSON object for each of the book's turns")
	return command
}

func writeOpenings(w io.Writer, view *rules.View, openings []study.Opening, letters rules.Letters) error {
	if len(openings) == 0 {
		_, err := fmt.Fprintln(w, "Neither the book nor your games come here.")
		return err
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "turn\tscore\tyour games")
	for _, opening := range openings {
		score, games := "-", "0"
		if opening.InBook {
			score = opening.Score.String()
		}
		if opening.Games > 0 {
			games = fmt.Sprintf("%d (%s)", opening.Games, opening.Results)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", view.Notation(opening.Turns[0], letters), score, games)
	}
	return table.Flush()
}

func writeOpeningsJSON(w io.Writer, view *rules.View, openings []study.Opening, letters rules.Letters) error {
	type row struct {
		Turn  string   `json:"turn"`
		Score ai.Score `json:"score"`
		Games int      `json:"games"`
		Won   int      `json:"won"`
		Drawn int      `json:"drawn"`
		Lost  int      `json:"lost"`
	}
	for _, o := range openings {
		if !o.InBook {
			break
		}
		if err := json.NewEncoder(w).Encode(row{view.Notation(o.Turns[0], letters), o.Score, o.Games, o.Won, o.Drawn, o.Lost}); err != nil {
			return err
		}
	}
	return nil
}
