package plain

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/play/library"
	"errant/saves"
)

func opening(source library.Source) func(*Console) error {
	return func(c *Console) error { return c.Open(source) }
}

func TestAStudyIsReadEditedAndPractised(t *testing.T) {
	opts := options(t)
	opts.Studies = saves.NewStore(t.TempDir())
	exported := filepath.Join(t.TempDir(), "Rooks.pgn")
	long := strings.Repeat("word ", 500) + "end"
	said := talk(t, opts, opening(library.Source{Path: "../../saves/testdata/chapters.pgn"}),
		";c5;list;practise;d4;e4;Nf3;next;e4;Nf3;next;e4;Nf3;next;chapter 2;chapter add Mine;knightmate;e4;arrow d2d4 red;comment "+long+";export "+exported)
	wantInOrder(t, said, "Rook play has 3 chapters. 1, Back rank. 2, Ladder. 3, Bridge.", "Intro text", "Green circle on d4.",
		"Move 1. White: pawn e2 to e4.", "Centre.", "Red arrow d7 to d5.", "evaluation is 0.2", "goes on with e5. Variations: c5 and e6.",
		"Sharper is", "Variation, level 1: 1... c5 2. Nf3",
		"A line in Orthodox Chess. Back rank, line 1 of 2.", "not the chapter's move", "line 2 of 2", "line 1 of 2, again", "2 of 2 lines known", "That was the last line.",
		"Chapter 2 of 3: Ladder. Orthodox Chess, from Black's side.", "knightmate", "Chapter 4 of 4: Mine. Knightmate", "Red arrow d2 to d4.", long, "Written to")
	if strings.Contains(said, "[%") {
		t.Errorf("a command is read out:\n%s", said)
	}
	if pgn, _ := os.ReadFile(exported); strings.Count(string(pgn), `[Event "Rook play: `) != 4 {
		t.Errorf("exported:\n%s", pgn)
	}

	said = talk(t, opts, (*Console).Menu, "studies;1;chapter 4;;menu;studies;new;peaceful;Nf3;e4;name Second;menu;studies")
	wantInOrder(t, said, "1, Study: Rook play, 4 chapters.", long, "Now move", "knight g1 to f3, then pawn e2 to e4", "Study: Second")
}

func TestAStudyIsPublishedInPlainMode(t *testing.T) {
	page, diagram := filepath.Join(t.TempDir(), "rooks.html"), filepath.Join(t.TempDir(), "rooks.svg")
	talk(t, options(t), opening(library.Source{Path: "../../saves/testdata/chapters.pgn"}), ";export "+page+";export "+diagram)
	for path, want := range map[string]string{page: "<bdi>Ladder</bdi>", diagram: "g2, h2, e4."} {
		if content, err := os.ReadFile(path); !strings.Contains(string(content), want) {
			t.Errorf("%s lacks %s: %v", path, want, err)
		}
	}
}

func TestAGameIsReviewedInPlainMode(t *testing.T) {
	said := talk(t, options(t), opening(library.Source{Text: []byte("1. d4 *\n\n1. f3 e5 2. g4 Qh4# 0-1")}), "2;review;next;info")
	wantInOrder(t, said, "Which game?", "White: accuracy", "What decided the game:", "2. g4?? took White", "is a blunder", "Refutation: 2... Qh4#", "Better: 2.", "White: accuracy")
}

func TestAnOpenedRunningGameSaysNothingOfItsGhosts(t *testing.T) {
	said := func(moves string) string {
		return talk(t, options(t), opening(library.Source{Text: []byte(moves)}), "back;;list;info;board;ghosts;fen;history;analyse;review;practise;chapters;export;help")
	}
	if one, other := said("1. e4 Gc6 {[%cal Gb8c6] to c6} *"), said("1. e4 Gf6 *"); one != other {
		t.Errorf("the games can be told apart:\n%s\n%s", one, other)
	}
}
