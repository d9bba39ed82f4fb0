package plain

import (
	"strings"
	"testing"
)

func TestTheMenuLeadsToTheCast(t *testing.T) {
	for lines, wanted := range map[string][]string{
		"next opponent;;;Nf3,e4;resign;y;next":           {"your next opponent is Page", "against Page", "Rated, unless", "Placing game 1 of 5"},
		"ladder;knightmate;wraith;black;;":               {"Page (", "next: not played yet", "You are Black, against Wraith"},
		"someone;ghostrider;;;":                          {"You are White, against "},
		"new;knightmate;computer;8;;;":                   {"against Paladin, level 8"},
		"new;knightmate;3;Ann;Bo;5+0;half;bo;clock":      {"Bo gives half the time. Score: Ann 0, Bo 0.", "Black has 2 minutes 30 seconds"},
		"new;knightmate;3;Ann;Bo;;half;bo;none":          {"Odds of time need a clock.", "Ann (White) plays Bo (Black)."},
		"new;knightmate;computer;1;;;e4;resign;y;review": {"White: accuracy"},
		"new;ghostrider;1;;;":                            {"needs a referee", "'errant serve'", "You are White, against "},
		"daily":                                          {"Daily puzzle"},
	} {
		said := talk(t, options(t), (*Console).Menu, lines)
		for _, want := range wanted {
			if !strings.Contains(said, want) {
				t.Errorf("%s: no %q in:\n%s", lines, want, said)
			}
		}
	}
}
