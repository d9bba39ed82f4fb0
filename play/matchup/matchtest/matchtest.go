// Package matchtest lets the tests of a front end look inside a match.
package matchtest

import (
	"testing"

	"errant/play/matchup"
	"errant/saves"
)

// Record returns the record of a match that must be a new game, with no file yet.
func Record(t testing.TB, match matchup.Match) *saves.Record {
	t.Helper()
	record, file := match.Open()
	if file != nil {
		t.Fatalf("the match would be saved over %s", file.Path())
	}
	return record
}
