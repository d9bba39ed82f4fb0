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
	return func(yield func(*saves.Record, error) bool) {
		log := career.NewAnalysisLog(profile.Load())
		for record, err := range games {
			if err == nil {
				noteAnalysis(command, log, record)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

func noteAnalysis(command *cobra.Command, log *career.AnalysisLog, record *saves.Record) {
	if notice := log.Add(record, record.Game); notice != "" {
		fmt.Fprintln(command.ErrOrStderr(), "errant:", notice)
	}
}
