// Arena measures the computer's play: it runs matches and sequential tests, rates
// the opponents, looks for tricks that beat the Ghostrider player, and compares two
// engines' speed. See docs/dev/engine.md.
package main

import (
	"os"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "arena", Short: "Measure the computer's play", SilenceUsage: true}
	root.AddCommand(newMatchCommand(), newRatingsCommand(), newRaidCommand(), newVarietyCommand(), newSpeedCommand(), newLearnCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}
