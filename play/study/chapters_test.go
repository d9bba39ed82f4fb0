package study

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errant/play/profile"
	"errant/rules"
	"errant/saves"
)

func wantChapters(t *testing.T, s *Study, want ...string) {
	t.Helper()
	var got []string
	for i, chapter := range s.Edited().Chapters() {
		got = append(got, s.Chapter(i).Name+": "+movetext(chapter))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

// reopen closes a study, and opens its file as the library does.
func reopen(t *testing.T, user *profile.Profile, s *Study) *Study {
	t.Helper()
	s.Close()
	path := s.file.file.Path()
	chapters, notes, err := saves.ReadStudy(path)
	if err != nil || notes != nil {
		t.Fatal(err, notes)
	}
	return openFor(t, user, SavedStudy(path, chapters...))
}

func TestChaptersAreAddedRenamedOrderedAndDeleted(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, Blank(rules.Chess))
	enter(t, s, "name My Openings", "e4", "chapter add Sicilian", "here", "c5",
		"chapter add", "ghostrider", "Gf3", "chapter move 1", "chapter 2", "chapter rename King's pawn")
	s = reopen(t, user, s)
	wantChapters(t, s, "Chapter 3: 1. Gf3 *", "King's pawn: 1. e4 *", "Sicilian: 1... c5 *")

	enter(t, s, "chapter next", "chapter delete")
	wantChapters(t, s, "Chapter 3: 1. Gf3 *", "Sicilian: 1... c5 *")
	enter(t, s, "chapter delete")
	if s.Enter("chapter delete") == nil {
		t.Error("the last chapter is deleted")
	}
	enter(t, s, "undo")
	s = reopen(t, user, s)
	wantChapters(t, s, "Chapter 3: 1. Gf3 *", "Sicilian: 1... c5 *")
	if listings, _ := user.Studies.List(); len(listings) != 1 || s.Name() != "My Openings" {
		t.Errorf("%q is in %v", s.Name(), listings)
	}
}

func TestTagsAreEdited(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, read(t, `[Site "Here"] 1. e4 e5 *`))
	enter(t, s, `tag Event The "Open" \ 1`, "tag white Ann", "tag date 1992", "tag Result 1-0", "tag Site none", "tag annotator Bo", "tag Orientation black")
	s = reopen(t, user, s)
	pgn := s.Edited().PGN(rules.EngineLetters)
	for _, want := range []string{`[Event "The \"Open\" \\ 1"]`, `[White "Ann"]`, `[Date "1992.??.??"]`, `[Site "?"]`, `[Annotator "Bo"]`, "e5 1-0"} {
		if !strings.Contains(pgn, want) {
			t.Errorf("no %s in %s", want, pgn)
		}
	}
	if s.Replay().Orientation() != rules.Black {
		t.Error("White is at the bottom")
	}
	for _, line := range []string{
		"tag Variant knightmate", "tag FEN 8/8", "tag ErrantFormat 9", "tag Date May", "tag Date 1992.13.01", "tag Result 2-0", "tag a\"b c", "tag é x",
		"tag Orientation up", "tag Event", "tag", "name", "chapter rename", "tag Event " + strings.Repeat("x", 256), "tag White " + strings.Repeat("x", 41),
		"chapter 2", "chapter move 2", "chapter move", "chapter import no-such-file",
	} {
		if s.Enter(line) == nil || s.Edited().PGN(rules.EngineLetters) != pgn {
			t.Errorf("%s is taken", line)
		}
	}
	if open(t, scholarsMate).Enter("tag Result 0-1") == nil {
		t.Error("the side that is mated wins")
	}
}

func TestAGameAgainstTheComputerKeepsItsSideAsAChapter(t *testing.T) {
	for line, want := range map[string]rules.Color{"name Mine": rules.Black, "chapter rename Mine": rules.Black, "tag Orientation white": rules.White} {
		s := open(t, `[WhiteLevel "2"] 1. e4 e5 0-1`)
		enter(t, s, line)
		if got := s.Replay().Orientation(); got != want {
			t.Errorf("after %s, %s is at the bottom", line, got)
		}
	}
}

func TestARunningGameIsNoChapter(t *testing.T) {
	s := open(t, "1. e4")
	if s.Import("1. d4 *\n\n1. e4 Gc6 *") == nil || s.ChapterCount() != 1 {
		t.Error("hidden moves are added to the study")
	}
}

// After any edits the file holds what the study does, and undoing them all brings back the start.
func TestEditsOfChaptersAreSavedAndUndone(t *testing.T) {
	lines := []string{
		"e4", "e5", "d4", "d5", "Nf3", "go 1", "delete", "promote", "comment a // b", "circle e4", "chapter next", "chapter previous", "chapter add", "here", "orthodox",
		"chapter delete", "chapter move 1", "chapter move 2", "chapter rename A", "name B", "name C", "tag Result 1-0", "tag Result none", "tag Black Di", "undo",
	}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		user := userWithStudies(t)
		s := openFor(t, user, Blank(rules.Chess))
		start := s.Edited().StudyPGN(rules.EngineLetters)
		for range 80 {
			_ = s.Enter(lines[random.IntN(len(lines))]) // many do not apply
			if version := s.file.unsaved.Load(); version != nil && version.chapters != nil {
				if saved := OfChapters(version.chapters, 0).StudyPGN(rules.EngineLetters); saved != s.Edited().StudyPGN(rules.EngineLetters) {
					t.Fatalf("seed %d saves an old version:\n%s", seed, saved)
				}
			}
		}
		for len(s.edits) > 0 {
			enter(t, s, "undo")
		}
		if got := s.Edited().StudyPGN(rules.EngineLetters); got != start {
			t.Errorf("seed %d leaves:\n%s", seed, got)
		}
	}
}

func TestAChapterLostToAnotherProgramIsKeptInACopy(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, read(t, "1. e4"))
	enter(t, s, "chapter add", "orthodox", "d4")
	until(s, func() bool { return s.file.unsaved.Load() == nil })
	overwriteStudy(t, user, s.Edited().Chapters()[0].PGN(rules.EngineLetters))
	if notice := s.Close(); !strings.Contains(notice, "both versions are kept") {
		t.Errorf("the notice is %q", notice)
	}
}
