package server

import (
	"strings"
	"testing"

	"errant/play/matchup"
)

func FuzzParseTerms(f *testing.F) {
	f.Add("Peaceful Knights --days=7 --open --private")
	f.Add("ghostrider --\x1b[2J")
	f.Fuzz(func(t *testing.T, line string) {
		terms, err := parseTerms(strings.Fields(line))
		if err != nil && strings.Contains(err.Error(), "\x1b") || err == nil && (terms.Days < 0 || terms.Days > matchup.MostDays) {
			t.Errorf("%q gave %+v, %q", line, terms, err)
		}
	})
}
