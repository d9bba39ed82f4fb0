// Openings makes the opening books. See docs/dev/engine.md.
package main

import (
	"os"

	"github.com/spf13/cobra"
)

func main() {
	root := &cobra.Command{Use: "openings", Short: "Make the opening books", SilenceUsage: true}
	root.AddCommand(newGrowCommand())
	if root.Execute() != nil {
		os.Exit(1)
	}
}
