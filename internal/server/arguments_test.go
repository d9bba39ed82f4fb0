package server

import (
	"fmt"
	"strings"
	"testing"

	"errant/play/matchup"
	"errant/rules/text"
)

func ignore(string) {}

func TestValuesOfSeveralWordsNeedNoQuotes(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 1"
	for line, title := range map[string]string{
		`knightmate --name Winter Cup --fen FEN --double`:              "Winter Cup",
		`knightmate --double --fen FEN --name Ann's Cup`:               "Ann's Cup",
		`--name "Winter --double Cup" --fen 'FEN' knightmate --double`: "Winter --double Cup",
		`--fen=FEN knightmate --name='Cup' --double`:                   "Cup",
	} {
		got, err := parseTournament(strings.Fields(strings.Replace(line, "FEN", fen, 1)), ignore)
		if err != nil || got.Title != title || got.FEN != fen || !got.Double {
			t.Errorf("%s gave %+v, %v", line, got, err)
		}
	}
}

func TestAChallengeNamesAMemberAndAGame(t *testing.T) {
	for line, want := range map[string]string{
		"ann knightmate":                        "ann|knightmate",
		"Ann Lee Peaceful Knights --side black": "Ann Lee|peaceful",
		`"Ann Lee" ghostrider`:                  "Ann Lee|ghostrider",
		"knightmate peaceful":                   "knightmate|peaceful",
	} {
		got, err := parseChallenge(strings.Fields(line), ignore)
		if err != nil || fmt.Sprint(got.Guest, "|", got.Variant) != want {
			t.Errorf("%s gave %+v, %v", line, got, err)
		}
	}
}

func FuzzParseArguments(f *testing.F) {
	f.Add("knightmate --days 7 --private --open")
	f.Add(`"a b" peaceful --clock 5+3 --side random --fen 4k3/8/8/8/8/8/8/4K3 w --name='x`)
	f.Add("--days=\x1b[2J \x1b]0;")
	f.Fuzz(func(t *testing.T, line string) {
		words := strings.Fields(line)
		created, errNew := parseNew(words, ignore)
		challenged, errChallenge := parseChallenge(words, ignore)
		organised, errTournament := parseTournament(words, ignore)
		errs := []error{errNew, errChallenge, errTournament}
		for i, choices := range []matchup.Choices{created, challenged, organised.Choices} {
			if errs[i] != nil && text.Block(errs[i].Error()) != errs[i].Error() {
				t.Errorf("%q gave the error %q", line, errs[i])
			}
			if errs[i] == nil && (choices.Days < 0 || choices.Days > matchup.MostDays || choices.Days > 0 && choices.Control.Timed()) {
				t.Errorf("%q gave %+v", line, choices)
			}
		}
	})
}
