package saves

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"errant/rules"
	"errant/saves/pgn"
)

func shapeOf(color ShapeColor, from, to string) Shape {
	shape := Shape{Color: color}
	shape.From, _ = rules.ParseSquare(from)
	shape.To, _ = rules.ParseSquare(to)
	return shape
}

func TestParseComment(t *testing.T) {
	for written, want := range map[string]Comment{
		"":                       {},
		"One\nline.\n \nAnother": {Text: "One line.\n\nAnother"},
		"[%eval 0.2] Centre. [%cal Gg1f3, Rd7d5,Gg1f3] Good [%CSL yD4]": {
			Text:     "Centre. Good",
			Shapes:   []Shape{shapeOf(Green, "g1", "f3"), shapeOf(Red, "d7", "d5"), shapeOf(Yellow, "d4", "d4")},
			Commands: []Command{{Name: "eval", Argument: "0.2"}},
		},
		"[%cal Ge2e4,Xa1a9][%mdl]": {Commands: []Command{{Name: "cal", Argument: "Ge2e4,Xa1a9"}, {Name: "mdl"}}},
		"about 5 [%, I think":      {Text: "about 5 [%, I think"},
	} {
		if got := ParseComment(written); !reflect.DeepEqual(got, want) {
			t.Errorf("%q gives %+v, want %+v", written, got, want)
		}
	}
}

func FuzzParseComment(f *testing.F) {
	f.Add("[%eval #3] a\n\nb [%cal Gg1f3,Rd7d5] [%csl Bd4] [%")
	f.Fuzz(func(t *testing.T, written string) {
		first := ParseComment(pgn.SafeComment(written))
		again := ParseComment(first.String())
		if again.String() != first.String() || again.Text != first.Text || len(again.Shapes) != len(first.Shapes) {
			t.Errorf("%+v is read back as %+v", first, again)
		}
	})
}

func firstOf(t *testing.T, text string) *Record {
	t.Helper()
	record, err := First(Read(strings.NewReader(text), ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func TestParagraphsSurviveWriting(t *testing.T) {
	for _, start := range []string{"Plain", "1. e4 e5 2. Nf3", `[Event "x"]`, "% of games", "[%eval 0.3]"} {
		comment := "First :)\n\n" + start + strings.Repeat(" and so on", 2000)
		tree := firstOf(t, "1. e4 (1. d4) e5 *").Tree()
		tree.Root().Intro = comment
		for _, move := range tree.Root().Children() {
			move.Note.Comment = comment
		}
		root := firstOf(t, plainPGN(tree.Record())).Tree().Root()
		if len(root.Children()) != 2 || root.Intro != comment || root.Children()[0].Note.Comment != comment || root.Children()[1].Note.Comment != comment {
			t.Errorf("a paragraph that begins with %q is changed", start)
		}
	}
}

func TestOnlyInAChapterFromLichessALineIsAParagraph(t *testing.T) {
	for tags, want := range map[string][]string{
		`[Event "Open"]`:                        {"One. Two.", "Three."},
		`[ChapterName "A"]`:                     {"One.", "Two.", "Three."},
		`[ChapterName "A"] [ErrantFormat "2"] `: {"One. Two.", "Three."},
	} {
		got := ParseComment(firstOf(t, tags+"\r\n1. e4 { One.\r\nTwo.\r\n\r\nThree. } *").Note(0).Comment).Paragraphs()
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", tags, got)
		}
	}
}

func TestParagraphsDoNotChangeTheDigest(t *testing.T) {
	if firstOf(t, "1. e4 {a\n\nb} *").Digest() != firstOf(t, "1. e4 {a b} *").Digest() {
		t.Error("a game with paragraphs would lose its study")
	}
}

func TestChaptersFromLichess(t *testing.T) {
	var got []Chapter
	for record, err := range ReadFile("testdata/chapters.pgn", ReadOptions{}) {
		if err != nil {
			t.Fatal(err)
		}
		if record.Reading.Warnings != nil {
			t.Errorf("it warns: %q", record.Reading.Warnings)
		}
		got = append(got, firstOf(t, plainPGN(record)).Chapter())
	}
	want := []Chapter{{"Rook play", "Back rank", rules.White}, {"Rook play", "Ladder", rules.Black}, {"Rook play", "Bridge", rules.White}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}

	older := firstOf(t, `[Event "Rooks: Lucena: the bridge"] [Site "https://example.org/study/a/b"] *`)
	if got := older.Chapter(); got != (Chapter{Study: "Rooks", Name: "Lucena: the bridge"}) {
		t.Errorf("got %v", got)
	}
	renamed := Chapter{Study: "Endings", Name: "Philidor", Orientation: rules.Black}
	older.SetChapter(renamed)
	if older.Chapter() != renamed || older.Tag("Event") != "Endings: Philidor" {
		t.Errorf("got %v", older.Tags)
	}
	if got := firstOf(t, `[Event "Open: round 1"] *`).Chapter(); got != (Chapter{}) {
		t.Errorf("an ordinary game is the chapter %v", got)
	}
}
