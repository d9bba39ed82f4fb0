// Errant plays three chess variants in the terminal: Peaceful Knights,
// Knightmate and Ghostrider Chess.
package main

import (
	"context"
	"os"

	"errant/internal/cli"
	"errant/tui/terminal/quietstart"
)

func main() {
	quietstart.Restore()
	os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
