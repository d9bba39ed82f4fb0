package plain

import (
	"strings"
	"testing"
)

func TestTheMenuLeadsToTheCast(t *testing.T) {
	for lines, wanted := range map[string][]string{
		"computer;beginner;;;;;Nf3,e4;resign;y;next;menu": {"How much chess", "against Page", "Rated, unless", "after 4 more games", "Play the computer, against Page"},
		"computer;club;knightmate;;;;menu":                {"You are White, against Squire", "Play the computer, against Squire"},
		"opponents;1;knightmate;wraith;black;;":           {"Page, rated ", "next: not played yet", "You are Black, against Wraith"},
		"computer;1;ghostrider;someone;;;":                {"You are White, against Page"},
		"computer;1;knightmate;8;;;":                      {"against Paladin"},
		"friend;knightmate;2;Ann;Bo;5+0;half;bo;clock":    {"Bo gives half the time. Score: Ann 0, Bo 0.", "Black has 2 minutes 30 seconds"},
		"friend;knightmate;2;Ann;Bo;;half;bo;none":        {"Odds of time need a clock.", "Ann (White) plays Bo (Black)."},
		"computer;1;knightmate;1;;;e4;resign;y;review":    {"White: accuracy"},
		"friend;ghostrider":                               {"needs a referee", "'errant serve'", "Answer with a number"},
		"puzzles;1;1;daily":                               {"How much chess", "A puzzle in Peaceful Knights. Daily puzzle"},
		"lessons;knightmate":                              {"Lesson 1 of"},
		"results":                                         {"No rating yet"},
	} {
		said := talk(t, options(t), (*Console).Menu, lines)
		for _, want := range wanted {
			if !strings.Contains(said, want) {
				t.Errorf("%s: no %q in:\n%s", lines, want, said)
			}
		}
	}
}
