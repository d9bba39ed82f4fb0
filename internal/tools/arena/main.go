// Arena measures the computer opponent: in matches among its cast, against
// other engines and against simple players, and for speed and memory. See
// docs/ai.md.
package main

import (
	"os"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "arena", Short: "Measure the computer opponent", SilenceUsage: true}
	root.AddCommand(
		newMatchCommand(), newRatingsCommand(), newEndingsCommand(), newGiftsCommand(), newStylesCommand(),
		newTechniquesCommand(), newSpeedCommand(), newMatesCommand(), newMemoryCommand(), newLearnCommand(),
	)
	if root.Execute() != nil {
		os.Exit(1)
	}
}
