package review

import (
	"slices"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

func TestEachGameHasThreeAnnotatedComputerGames(t *testing.T) {
	for _, variant := range rules.Games() {
		if n := len(Examples(variant)); n != 3 || n != CountExamples(variant) {
			t.Errorf("%s has %d", variant, n)
		}
		for _, example := range Examples(variant) {
			record := example.Record()
			marked := slices.ContainsFunc(record.Notes, func(n saves.Note) bool { return n.Glyphs != "" && n.Comment != "" })
			if example.Title == "" || !strings.HasPrefix(record.Intro, "A computer game. "+example.Lesson) || !marked || !record.Game.Outcome().Over() {
				t.Errorf("%q is not a finished, annotated game that is labelled as the computer's", example.Title)
			}
			if story := strings.Join(example.Story(rules.EngineLetters), "\n"); !strings.Contains(story, "\n1. ") || !strings.Contains(story, "Better was") {
				t.Errorf("the story is:\n%s", story)
			}
		}
	}
}
