package tui

import (
	"strings"
	"testing"

	"errant/internal/plain"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/ui"
)

func TestBothFrontEndsKeepTheSameProgress(t *testing.T) {
	puzzle := func(id string, variant rules.Variant, goal puzzles.Goal, record string) puzzles.Puzzle {
		return puzzles.Puzzle{ID: id, Variant: variant, Goal: goal, Turns: 1, Rating: 1000, PGN: `[Variant "` + variant.String() + `"]` + record}
	}
	list := []puzzles.Puzzle{
		puzzle("first", rules.Knightmate, puzzles.Mate, `[FEN "4k3/8/8/2Q5/8/8/8/4K3 w"] *`),
		puzzle("second", rules.Peaceful, puzzles.Mate, `[FEN "7k/6pp/8/8/4N3/8/n7/1N2R1K1 w"] *`),
		puzzle("third", rules.Ghostrider, puzzles.Survive, `1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+ *`),
		puzzle("fourth", rules.Peaceful, puzzles.Draw, `[FEN "n3k1r1/8/8/8/8/5N2/8/7K w"] *`),
	}
	const unrated = `"rating":{"value":1000,"deviation":300},"tries":{`
	for _, c := range []struct{ name, lines, want string }{
		{"solved", "Qe7", `"ratings":[1148]`},
		{"missed, then solved", "Qa5;Qe7", `"ratings":[852]`},
		{"given up", "solution;next", `"ratings":[852]`},
		{"hinted and skipped", "hint;skip", unrated + `"first":{"count":1,"last":"TIME","due"`},
		{"hinted, skipped, and solved on return", "hint;next;previous;Qe7", unrated + `"first":{"count":1`},
		{"hinted, and left", "hint;menu", unrated + `"first"`},
		{"a turn in two parts", "skip;Nc5;Re8", `"second":{"count":1,"last":"TIME","solved":true}`},
		{"end passes over the prelude", "skip;skip;end;Ke2", `"third":{"count":1,"last":"TIME","solved":true}`},
		{"a step that draws is not questioned", "skip;skip;skip;Nh2", `"fourth":{"count":1,"last":"TIME","solved":true}`},
		{"a step that cannot draw is a miss", "skip;skip;skip;Nd4;Nh2", `"fourth":{"count":1,"last":"TIME","due"`},
		{"the tracker is a hint", "skip;skip;hint;Ke2", unrated + `"third"`},
	} {
		t.Run(c.name, func(t *testing.T) {
			kept := script{
				screen:   func() ui.Route { return ui.Practice{Title: "Three", Puzzles: list} },
				dialogue: func(console *plain.Console) error { return console.PuzzleList("Three", list) },
				lines:    c.lines,
			}.alike(t)
			if !strings.Contains(kept, c.want) {
				t.Errorf("no %s in:\n%s", c.want, kept)
			}
		})
	}

	// The first two lines lead each front end to the lessons.
	kept := script{
		screen:   func() ui.Route { return ui.Begin{Variant: rules.Peaceful} },
		dialogue: (*plain.Console).ChoosePuzzles,
		lines:    "1;lessons;solution;next;skip;solution",
	}.alike(t)
	if lessons := puzzles.Lessons(rules.Peaceful); !strings.Contains(kept, `["`+lessons[0].ID+`","`+lessons[2].ID+`"]`) {
		t.Errorf("the first and third lessons are not done:\n%s", kept)
	}
}
