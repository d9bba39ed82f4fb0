package cli

import (
	"fmt"
	"iter"

	"github.com/spf13/cobra"

	"errant/play/career"
	"errant/play/profile"
	"errant/saves"
)

// unratingRunningGames passes on the games of a command that gives the computer's
// opinion. If one is a rated game that the user is still playing, it becomes unrated,
// and a notice goes to standard error.
func unratingRunningGames(command *cobra.Command, games iter.Seq2[*saves.Record, error]) iter.Seq2[*saves.Record, error] {
	log := career.NewAnalysisLog(profile.Load())
	return mapGames(games, func(record *saves.Record, err error) (*saves.Record, error) {
		if err == nil {
			noteAnalysis(command, log, record)
		}
		return record, err
	})
}

// noteAnalysis logs that a game was analysed, and tells the user if that makes it unrated.
func noteAnalysis(command *cobra.Command, log *career.AnalysisLog, record *saves.Record) {
	if notice := log.Add(record, record.Game); notice != "" {
		fmt.Fprintln(command.ErrOrStderr(), "errant:", notice)
	}
}
