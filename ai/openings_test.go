package ai_test

import (
	"slices"
	"testing"

	"errant/ai"
	"errant/ai/search"
	"errant/internal/testkit/gametest"
	"errant/rules"
)

func TestTheBookIsLegalAndBestFirstForEitherSide(t *testing.T) {
	for _, variant := range []rules.Variant{rules.Knightmate, rules.Peaceful} {
		game := gametest.New(t, variant, "")
		for _, turn := range ai.Openings(game.View(rules.Public))[0].Turns {
			view := game.View(rules.Public)
			lines := ai.Openings(view)
			bestFirst := slices.IsSortedFunc(lines, func(a, b ai.Line) int { return int((b.Score - a.Score).For(view.Turn())) })
			if len(lines) < 4 || !bestFirst || lines[0].Turns[0] != turn {
				t.Fatalf("%s: the book has %+v", view.FEN(), lines)
			}
			if err := game.Apply(turn); err != nil {
				t.Fatal(err)
			}
		}
		if lines := ai.Openings(game.View(rules.Public)); game.Len() < 4 || lines != nil {
			t.Errorf("%v: the main line has %d turns, and then come %+v", variant, game.Len(), lines)
		}
	}
}

func TestABookIsOnlyForItsOwnRules(t *testing.T) {
	for _, variant := range []rules.Variant{rules.Chess, rules.PeacefulEvent, rules.Ghostrider} {
		if lines := ai.Openings(gametest.ToAct(gametest.New(t, variant, ""))); lines != nil {
			t.Errorf("%v has %+v", variant, lines)
		}
	}
	if ai.Openings(gametest.ToAct(gametest.New(t, rules.PeacefulEvent, "", "event"))) == nil {
		t.Error("an event at the start does not lead into the book")
	}
}

func TestTheTopLevelsVaryAmongSoundOpenings(t *testing.T) {
	for _, variant := range []rules.Variant{rules.Knightmate, rules.Peaceful} {
		view := gametest.ToAct(gametest.New(t, variant, ""))
		lines := ai.Openings(view)
		for _, level := range []ai.Level{7, 8} {
			played := map[rules.Action]bool{}
			for seed := range uint64(40) {
				action, err := quick(level, seed).Choose(t.Context(), view, search.Clock{})
				i := slices.IndexFunc(lines, func(l ai.Line) bool { return l.Turns[0] == action })
				played[action] = true
				if err != nil || i < 0 || lines[i].Score < lines[0].Score-15 {
					t.Fatalf("%v: level %d plays %s, and %v", variant, level, action.Coordinates(), err)
				}
			}
			if len(played) < 4 {
				t.Errorf("%v: level %d has only %d first turns", variant, level, len(played))
			}
		}
	}
}
