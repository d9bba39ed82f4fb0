// Package quietstart stops Bubble Tea from querying the terminal at start-up.
//
// Bubble Tea's init function asks for the background colour. A terminal that
// does not answer costs five seconds in every command, and whatever was typed
// ahead is swallowed. The query is skipped when TERM is "dumb", so importing
// this package sets that until main calls Restore.
//
// Go initialises packages in the order of their import paths, each as soon as
// its own imports are done. This one must therefore import nothing but os.
package quietstart

import "os"

var term, hadTerm = os.LookupEnv("TERM")

func init() {
	_ = os.Setenv("TERM", "dumb") // It fails only for a malformed name.
}

// Restore puts TERM back. It is the first thing that main does.
func Restore() {
	if hadTerm {
		_ = os.Setenv("TERM", term)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
