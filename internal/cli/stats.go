package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"errant/ai"
	"errant/play/career"
	"errant/play/profile"
	"errant/rules"
)

func newStatsCommand() *cobra.Command {
	var asJSON bool
	command := &cobra.Command{
		Use:   "stats [VARIANT]",
		Short: "Print your results, your ratings and the next opponent",
		Long: `Print your record against the computer in each game, or in one, and the scores
between people who share this keyboard.`,
		Example: `  errant stats
  errant stats knightmate --json`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeVariant,
		RunE:              func(command *cobra.Command, args []string) error { return printStats(command, args, asJSON) },
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print a JSON object for each game")
	return command
}

func printStats(command *cobra.Command, args []string, asJSON bool) (err error) {
	games := rules.Games()
	if len(args) > 0 {
		variant, err := variantArgument(args[0])
		if err != nil {
			return err
		}
		if !slices.Contains(games, variant.Game()) {
			return usagef("no results are kept for %s", variant.Title())
		}
		games = []rules.Variant{variant.Game()}
	}
	record := career.New(profile.Load())
	record.Load()
	// If the record is damaged, print nothing: figures from the saved games alone would look complete.
	if record.Warning() != nil {
		return record.Warning()
	}
	if asJSON {
		err = printStatsAsJSON(command, record, games)
	} else {
		_, err = fmt.Fprintln(command.OutOrStdout(), strings.Join(record.Report(command.Context(), games...), "\n"))
	}
	if warning := record.Warning(); warning != nil {
		printError(command.ErrOrStderr(), warning)
	}
	return err
}

// gameStats is a line of `stats --json`.
type gameStats struct {
	Variant   string `json:"variant"`
	Rating    int    `json:"rating"`
	Deviation int    `json:"deviation"`
	career.Tally
	Ratings   []int                 `json:"ratings"`
	White     career.Tally          `json:"white"`
	Black     career.Tally          `json:"black"`
	Next      ai.Opponent           `json:"next"`
	Even      ai.Opponent           `json:"even"`
	Opponents []opponentStats       `json:"opponents"`
	Mistakes  []career.MistakeCount `json:"mistakes"`
}

type opponentStats struct {
	Name   ai.Opponent `json:"name"`
	Rating int         `json:"rating"`
	Beaten bool        `json:"beaten"`
	career.Tally
}

func printStatsAsJSON(command *cobra.Command, record *career.Career, games []rules.Variant) error {
	record.CatchUp(command.Context())
	faults, out := record.Mistakes(command.Context()), json.NewEncoder(command.OutOrStdout())
	for _, variant := range games {
		s := record.Standing(variant)
		stats := gameStats{
			Variant: variant.String(), Rating: s.Rating.Points(), Deviation: int(math.Round(s.Rating.Deviation)), Tally: s.Tally,
			Ratings: s.Ratings, White: s.BySide[rules.White], Black: s.BySide[rules.Black], Next: s.Next().Opponent, Even: s.EvenMatch().Opponent,
			Mistakes: append([]career.MistakeCount{}, faults[variant].Kinds...),
		}
		for _, rung := range s.Ladder {
			stats.Opponents = append(stats.Opponents, opponentStats{rung.Opponent, rung.Rating, rung.Beaten, rung.Tally})
		}
		if err := out.Encode(stats); err != nil {
			return err
		}
	}
	return nil
}
