package review

import (
	"slices"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

func TestEachGameHasAnnotatedGames(t *testing.T) {
	for _, variant := range rules.Games() {
		if n := len(Examples(variant)); n < 3 || n != CountExamples(variant) {
			t.Errorf("%s has %d", variant, n)
		}
		for i, example := range Examples(variant) {
			record := example.Record()
			marked := slices.ContainsFunc(record.Notes, func(n saves.Note) bool { return n.Glyphs != "" && n.Comment != "" })
			players := "A computer game. "
			if variant == rules.Knightmate && i == 0 {
				players = "A game between people. "
			}
			if example.Title == "" || !strings.HasPrefix(record.Intro, players+example.Lesson) || !marked || !record.Game.Outcome().Over() {
				t.Errorf("%q is not a finished, annotated game that says who played it", example.Title)
			}
			if story := strings.Join(example.Story(rules.EngineLetters), "\n"); !strings.Contains(story, "\n1. ") || !strings.Contains(story, "Better was") {
				t.Errorf("the story is:\n%s", story)
			}
		}
	}
}
