package review

import (
	"strings"
	"testing"

	"errant/rules"
	"errant/saves"
)

func annotated(t *testing.T, pgn string) *saves.Record {
	t.Helper()
	var out strings.Builder
	if err := saves.Write(&out, finished(t, pgn, Options{}).Annotate(read(t, pgn), rules.EngineLetters)); err != nil {
		t.Fatal(err)
	}
	return read(t, out.String())
}

func TestAMoveGetsOneAssessmentAndWholeSentences(t *testing.T) {
	const (
		reviewed = `[WhiteAccuracy "90"] `
		verdict  = "A blunder. Does not meet the threat, and allows mate in 1. Better was "
	)
	for _, c := range []struct{ tags, note, glyphs, comment string }{
		{"", "! {Develops with tempo}", "$4", "Develops with tempo. Marked ! before the review. " + verdict},
		{"", "?? $18 {Oh no!}", "$4 $18", "Oh no! " + verdict},
		{"", "{Allows a mate. Better was Qe7.}", "$4", "Allows a mate. Better was Qe7. " + verdict},
		{reviewed, "$2 {Loses a pawn in 3 moves. Better was a6.}", "$4", verdict},
		{reviewed, "$4 {Hasty. Allows mate in 1. Better was a6. I saw it too late}", "$4", "Hasty. I saw it too late. " + verdict},
		{reviewed, "$6 {Hasty. An inaccuracy. Better was a6.}", "$4", "Hasty. " + verdict},
		{reviewed, "$2 {A mistake. The move is at fault, not the knight step. Takes a guarded pawn (5% likely). Better was a6.}", "$4", verdict},
		// Earlier releases wrote this.
		{reviewed, "$1 $4 {Develops with tempo Allows mate in 1. Better was g6.}", "$4", "Develops with tempo. Marked ! before the review. " + verdict},
	} {
		note := annotated(t, c.tags+"1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 "+c.note+" 4. Qxf7# 1-0").Note(5)
		if note.Glyphs != c.glyphs || !strings.HasPrefix(note.Comment, c.comment) || strings.Count(note.Comment, verdict) != 1 {
			t.Errorf("%s becomes %s {%s}", c.note, note.Glyphs, note.Comment)
		}
	}
}

func TestAnEarlierReviewsMarkLeavesASoundMove(t *testing.T) {
	note := annotated(t, `[WhiteAccuracy "24"] 1. e4 $4 {My favourite. Allows a drawing repetition. Better was d4.} *`).Note(0)
	if note.Glyphs != "" || note.Comment != "My favourite." {
		t.Errorf("got %s {%s}", note.Glyphs, note.Comment)
	}
}

func TestARefutationDoesNotContinueAnUnfinishedGame(t *testing.T) {
	record := annotated(t, "1. f3 e5 2. g4 *")
	if record.Game.Len() != 3 || record.Game.Outcome().Over() || !strings.HasSuffix(record.Note(2).Comment, "The answer is Qh4#.") {
		t.Errorf("the game has %d actions, the outcome %q and the comment %q", record.Game.Len(), record.Game.Outcome(), record.Note(2).Comment)
	}
}
