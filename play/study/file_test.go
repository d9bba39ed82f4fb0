package study

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/play/profile"
	"errant/rules"
	"errant/saves"
)

func userWithStudies(t *testing.T) *profile.Profile {
	user := profile.Guest()
	user.Studies = saves.NewStore(filepath.Join(t.TempDir(), "studies"))
	return user
}

// savedStudies lists the moves of each study in the library.
func savedStudies(t *testing.T, user *profile.Profile) (studies []string) {
	listings, _ := user.Studies.List()
	for _, listing := range listings {
		content, err := os.ReadFile(listing.Path)
		if err != nil {
			t.Fatal(err)
		}
		studies = append(studies, movetext(read(t, string(content))))
	}
	slices.Sort(studies)
	return studies
}

func wantStudies(t *testing.T, user *profile.Profile, want ...string) {
	t.Helper()
	if got := savedStudies(t, user); !slices.Equal(got, want) {
		t.Errorf("the library has %q, want %q", got, want)
	}
}

func TestWorkIsSavedAsItIsDoneAndFoundAgain(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, read(t, "1. e4 e5 1-0"))
	enter(t, s, "go 1", "e5")
	s.Close()
	wantStudies(t, user)

	s = openFor(t, user, read(t, "1. e4 e5 1-0"))
	enter(t, s, "d4")
	until(s, func() bool { return len(savedStudies(t, user)) > 0 })
	wantStudies(t, user, "1. e4 (1. d4) 1... e5 1-0")
	enter(t, s, "d5")
	s.Close()

	s = openFor(t, user, read(t, "1.e2-e4 e7-e5 1-0"))
	wantMoves(t, s, "1. e4 (1. d4 d5) 1... e5 1-0")
	enter(t, s, "c4", "undo")
	s.Close()
	wantStudies(t, user, "1. e4 (1. d4 d5) 1... e5 1-0")
}

func TestAGameJustPlayedHasTheSameStudyAsItsFile(t *testing.T) {
	user, played := userWithStudies(t), Explore(read(t, scholarsMate).record.Game)
	s := openFor(t, user, played)
	enter(t, s, "d4")
	s.Close()
	if got := openFor(t, user, read(t, played.PGN(rules.EngineLetters))).Listing().Moves[1].Text; got != "d4" {
		t.Errorf("the second move listed is %s", got)
	}
}

func TestWorkThatIsAllUndoneLeavesNothing(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, read(t, "1. e4"))
	enter(t, s, "e5")
	until(s, func() bool { return len(savedStudies(t, user)) > 0 })
	enter(t, s, "undo")
	s.Close()
	wantStudies(t, user)
}

func TestTwoCopiesLoseNoWork(t *testing.T) {
	user := userWithStudies(t)
	one, two, three := openFor(t, user, read(t, "1. e4")), openFor(t, user, read(t, "1. e4")), openFor(t, user, read(t, "1. e4"))
	enter(t, one, "a6")
	until(one, func() bool { return len(savedStudies(t, user)) > 0 })
	enter(t, two, "b6")
	two.Close() // while the first has the file
	one.Close()
	enter(t, three, "c6")
	three.Close() // after the first has changed it
	wantStudies(t, user, "1. e4 a6 *", "1. e4 b6 *", "1. e4 c6 *")
}

func TestADamagedStudyIsNeverOverwritten(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, read(t, "1. e4"))
	enter(t, s, "a6")
	s.Close()
	if err := os.WriteFile(s.file.file.Path(), []byte("1. e4 e9"), 0o600); err != nil {
		t.Fatal(err)
	}
	again := openFor(t, user, read(t, "1. e4"))
	enter(t, again, "b6")
	again.Close()
	if content, _ := os.ReadFile(s.file.file.Path()); string(content) != "1. e4 e9" || again.file.file.Path() == s.file.file.Path() {
		t.Errorf("it became %q", content)
	}
}

func TestAFailureToSaveIsToldAndTriedAgain(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, read(t, "1. e4"))
	if err := os.WriteFile(user.Studies.Dir(), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	enter(t, s, "a6")
	until(s, func() bool { _, err := s.Saved(); return err != nil })
	os.Remove(user.Studies.Dir())
	s.Close()
	wantStudies(t, user, "1. e4 a6 *")
}

func TestAStudyThatChangesOnDiskIsKeptBesideOurs(t *testing.T) {
	user := userWithStudies(t)
	s := openFor(t, user, read(t, "1. e4"))
	enter(t, s, "a6")
	until(s, func() bool { return len(savedStudies(t, user)) > 0 })
	overwriteStudy(t, user, "1. e4 h6 *")
	enter(t, s, "d4")
	until(s, func() bool { return strings.Contains(s.Said().Text, "changed on disk") })
	s.Close()
	wantStudies(t, user, "1. e4 a6 2. d4 *", "1. e4 h6 *")

	again := openFor(t, user, read(t, "1. e4"))
	wantMoves(t, again, "1. e4 a6 2. d4 *")
	if said := again.Said().Text; !strings.Contains(said, "1 older version") {
		t.Errorf("it opens with %q", said)
	}
}

// overwriteStudy replaces the user's only study, as a program that syncs folders would.
func overwriteStudy(t *testing.T, user *profile.Profile, content string) (path string) {
	t.Helper()
	listings, _ := user.Studies.List()
	if len(listings) != 1 {
		t.Fatalf("the studies are %v", listings)
	}
	path = listings[0].Path
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	anHourAgo := time.Now().Add(-time.Hour)
	if err := os.Chtimes(path, anHourAgo, anHourAgo); err != nil {
		t.Fatal(err)
	}
	return path
}

// userWithStudyFile returns a user whose study of 1. e4 has this content.
func userWithStudyFile(t *testing.T, content string) (user *profile.Profile, path string) {
	t.Helper()
	user = userWithStudies(t)
	s := openFor(t, user, read(t, "1. e4"))
	enter(t, s, "a6")
	s.Close()
	return user, overwriteStudy(t, user, content)
}

func TestAStudyFileOfSeveralGamesKeepsThemAll(t *testing.T) {
	for _, fromLibrary := range []bool{true, false} {
		user, path := userWithStudyFile(t, "1. e4 h6 *\n\n1. d4 d5 *\n\n1. c4 *\n")
		replay := read(t, "1. e4")
		if fromLibrary {
			replay = SavedStudy(path, read(t, "1. e4 h6").record)
		}
		s := openFor(t, user, replay)
		enter(t, s, "go 9", "d4")
		s.Close()
		wantChapters(t, openFor(t, user, read(t, "1. e4")), "Chapter 1: 1. e4 h6 2. d4 *", "Chapter 2: 1. d4 d5 *", "Chapter 3: 1. c4 *")
	}
}

func TestAStudyWithADamagedChapterIsNeverOverwritten(t *testing.T) {
	const content = "1. e4 h6 *\n\n1. d4 d9 *\n\n1. c4 *\n"
	user, path := userWithStudyFile(t, content)
	s := openFor(t, user, read(t, "1. e4"))
	if said := s.Said().Text; !strings.Contains(said, "Chapter 2 cannot be read") {
		t.Errorf("it opens with %q", said)
	}
	enter(t, s, "d4")
	notice := s.Close()
	if now, _ := os.ReadFile(path); string(now) != content || !strings.Contains(notice, "both versions are kept") {
		t.Errorf("the file became %q, with the notice %q", now, notice)
	}
}

func TestADamagedOrNewerStudyIsReportedWhenItsGameOpens(t *testing.T) {
	for content, want := range map[string]string{"1. e4 e9": "e9", `[ErrantFormat "99"] 1. e4 *`: "newer errant", "": "empty"} {
		user, path := userWithStudyFile(t, content)
		s := openFor(t, user, read(t, "1. e4"))
		if said := s.Said().Text; !strings.Contains(said, want) || !strings.Contains(said, filepath.Base(path)) {
			t.Errorf("%q opens with %q", content, said)
		}
		enter(t, s, "b6")
		s.Close()
		wantMoves(t, openFor(t, user, read(t, "1. e4")), "1. e4 b6 *")
	}
}

// The sample home was made with the first release, which studied each of its games.
func TestTheFirstReleasesStudiesAreFoundByTheirGames(t *testing.T) {
	home := t.TempDir()
	if err := os.CopyFS(home, os.DirFS("../../testdata/homes/v1")); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ERRANT_HOME", home)
	user := profile.Load()
	found := 0
	for game, err := range user.Games.Scan(nil) {
		if err != nil {
			t.Fatal(err)
		}
		if moves := movetext(openFor(t, user, NewReplay(game.Record)).Edited()); strings.Contains(moves, "(1. a3 a6 $5)") {
			found++
		}
	}
	if found != 6 {
		t.Errorf("%d of the 6 games found their study", found)
	}
}
