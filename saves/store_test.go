package saves

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"errant/rules"
)

// saved stores a game as if it had been last played so long ago.
func saved(t testing.TB, store *Store, moves string, age time.Duration) string {
	t.Helper()
	record := mustRead(t, moves)
	file := store.Create(record)
	defer file.Close()
	when := time.Now().Add(-age)
	if err := errors.Join(file.Save(record), os.Chtimes(file.Path(), when, when)); err != nil {
		t.Fatal(err)
	}
	return file.Path()
}

func TestAGameIsOneFileThatNoNameChooses(t *testing.T) {
	store := NewStore(filepath.Join(t.TempDir(), "games"))
	if listings, err := store.List(); err != nil || len(listings) != 0 {
		t.Fatalf("a missing folder gave %v, %v", listings, err)
	}
	first, second := saved(t, store, `[White "../../x"] 1. e4`, 0), saved(t, store, "1. e4", 0)
	entries, _ := os.ReadDir(store.Dir())
	if len(entries) != 2 || filepath.Dir(first) != store.Dir() || first == second {
		t.Errorf("saved as %s and %s, in a folder of %v", first, second, entries)
	}
}

func TestLatestGoesByNameAndListByTime(t *testing.T) {
	store := NewStore(t.TempDir())
	for i, name := range []string{"a.pgn", "c.PGN", "b.pgn", "notes.txt", ".hidden.pgn"} {
		path, when := filepath.Join(store.Dir(), name), time.Now().Add(time.Duration(-i)*time.Hour)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, when, when)); err != nil {
			t.Fatal(err)
		}
	}
	for n, want := range map[int]string{2: "c.PGN b.pgn ", 9: "a.pgn c.PGN b.pgn "} {
		listings, err := store.Latest(n)
		var got strings.Builder
		for _, listing := range listings {
			got.WriteString(filepath.Base(listing.Path) + " ")
		}
		if err != nil || got.String() != want {
			t.Errorf("the latest %d are %s, %v", n, got.String(), err)
		}
	}
}

func TestTwoCopiesNeverWriteOneGame(t *testing.T) {
	dir := t.TempDir()
	path := saved(t, NewStore(dir), "1. e4", 0)
	record, file, err := NewStore(dir).Resume(path)
	if err != nil || file.Path() != path {
		t.Fatalf("got %v, %v", file, err)
	}
	second, none, err := NewStore(dir).Resume(filepath.Join(dir, "..", filepath.Base(dir), filepath.Base(path)))
	if !errors.Is(err, ErrInUse) || none != nil || second.Game.Len() != 1 {
		t.Errorf("the second copy got %v, %v", none, err)
	}
	if err := NewStore(dir).Delete(Listing{Path: path}); !errors.Is(err, ErrInUse) {
		t.Errorf("deleting it gave %v", err)
	}
	file.Close()
	if err := file.Save(record); err == nil {
		t.Error("a closed file was written")
	}
	if err := NewStore(dir).Delete(Listing{Path: path}); err != nil {
		t.Error(err)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 0 {
		t.Errorf("%v is left", entries)
	}
}

func TestResumingAnOutsideFileLeavesItAlone(t *testing.T) {
	droppedIn := fileWith(t, "mine.pgn", "Title\n1. e4 (aside)")
	store := NewStore(filepath.Dir(droppedIn))
	for _, path := range []string{droppedIn, saved(t, NewStore(t.TempDir()), "1. e4", 0)} {
		before := contentOf(t, path)
		record, file, err := store.Resume(path)
		if err != nil {
			t.Fatal(err)
		}
		record.Intro = "changed"
		if err := file.Save(record); err != nil || !store.Holds(file.Path()) || contentOf(t, path) != before {
			t.Errorf("%s: saved in %s with %v, and the original is %q", path, file.Path(), err, contentOf(t, path))
		}
		file.Close()
	}
	if _, _, err := store.Resume(fileWith(t, "two.pgn", "1. e4 * 1. d4 *")); !errors.Is(err, ErrSeveralGames) {
		t.Errorf("two games gave %v", err)
	}
}

func TestNewestPassesOverFinishedAndDamagedGames(t *testing.T) {
	store := NewStore(t.TempDir())
	saved(t, store, "1. d4", 5*time.Hour)
	want := saved(t, store, `[White "Ada"] 1. e4 Gc6`, 4*time.Hour)
	saved(t, store, "f3 e5 g4 Qh4", 3*time.Hour)
	saved(t, store, "e4 Resigns", 2*time.Hour)
	damaged := saved(t, store, "1. e4 e5 2. Nf3", time.Hour)
	content := strings.TrimSuffix(contentOf(t, damaged), " 2. Nf3 *\n\n")
	if err := os.WriteFile(damaged, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}

	got, found, faults := store.Newest()
	if !found || got.Path != want || got.Variant != rules.Ghostrider || got.MoveNumber != 2 || got.Players[rules.White].Name != "Ada" {
		t.Errorf("got %+v", got)
	}
	if len(faults) != 1 || !strings.Contains(faults[0].Error(), damaged) {
		t.Errorf("reported %v", faults)
	}
	if _, file, err := store.Resume(damaged); err == nil || file != nil || contentOf(t, damaged) != content {
		t.Errorf("resuming the damaged game gave %v, %v", file, err)
	}
}

func TestSaveCanBeTriedAgain(t *testing.T) {
	obstacle := fileWith(t, "games", "a file where the folder should be")
	record := mustRead(t, "1. e4")
	file := NewStore(obstacle).Create(record)
	defer file.Close()
	if err := file.Save(record); err == nil || !strings.Contains(err.Error(), obstacle) {
		t.Fatalf("got %v", err)
	}
	if err := errors.Join(os.Remove(obstacle), file.Save(record)); err != nil {
		t.Fatal(err)
	}
	wantSame(t, mustRead(t, contentOf(t, file.Path())), record)
}

func overwrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func mustSave(t *testing.T, file *File, moves string) {
	t.Helper()
	if err := file.Save(mustRead(t, moves)); err != nil {
		t.Fatal(err)
	}
}

func TestAGameThatChangesOnDiskIsKeptBesideOurs(t *testing.T) {
	for _, theirs := range []string{"1. e4 c5 *\n", "1. e4 {cut sh", ""} {
		store := NewStore(t.TempDir())
		path := saved(t, store, "1. e4", 0)
		_, file, err := store.Resume(path)
		if err != nil {
			t.Fatal(err)
		}
		overwrite(t, path, theirs)
		mustSave(t, file, "1. e4 e5")
		mustSave(t, file, "1. e4 e5 2. d4")
		file.Close()
		if contentOf(t, path) != theirs || !strings.Contains(contentOf(t, file.Path()), "2. d4") {
			t.Errorf("%q became %q, and ours is %q", theirs, contentOf(t, path), contentOf(t, file.Path()))
		}
		if notice := file.Notice(); !strings.Contains(notice, "changed on disk") || !strings.Contains(notice, filepath.Base(file.Path())) {
			t.Errorf("the notice is %q", notice)
		}
		if entries, _ := os.ReadDir(store.Dir()); len(entries) != 2 {
			t.Errorf("the folder holds %v", entries)
		}
	}
}

func TestClosingRestoresASaveThatWasOverwritten(t *testing.T) {
	const ours = "1. e4 {best} e5 (1... c5)"
	for theirs, wantFiles := range map[string]int{
		"1. e4 {best} e5 (1... c5) 2. d4 *": 1, // played on elsewhere
		"1. e4 {best} e5 2. d4 *":           2,
		"1. e4 e5 (1... c5) *":              2,
		"1. e4 *":                           2,
		"1. e9":                             2,
	} {
		store := NewStore(t.TempDir())
		file := store.CreateNamed("game")
		mustSave(t, file, ours)
		path, content := file.Path(), contentOf(t, file.Path())
		overwrite(t, path, theirs)
		file.Close()
		entries, _ := os.ReadDir(store.Dir())
		if len(entries) != wantFiles || contentOf(t, path) != theirs || (file.Notice() != "") != (wantFiles == 2) {
			t.Errorf("%s: the folder holds %v, with the notice %q", theirs, entries, file.Notice())
		}
		if wantFiles == 2 && contentOf(t, file.Path()) != content {
			t.Errorf("%s: ours is now %q", theirs, contentOf(t, file.Path()))
		}
	}
}

func TestAGameThatIsDeletedOrOnlyTouchedKeepsItsName(t *testing.T) {
	store := NewStore(t.TempDir())
	file := store.CreateNamed("game")
	defer file.Close()
	path := file.Path()
	mustSave(t, file, "1. e4")
	overwrite(t, path, contentOf(t, path))
	mustSave(t, file, "1. e4 e5")
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	mustSave(t, file, "1. e4 e5 2. d4")
	if file.Path() != path || file.Notice() != "" || !strings.Contains(contentOf(t, path), "2. d4") {
		t.Errorf("it is saved in %s, with the notice %q", file.Path(), file.Notice())
	}
}

func TestScanGoesOnAfterADamagedFile(t *testing.T) {
	store := NewStore(t.TempDir())
	skipped := saved(t, store, "1. a3", 4*time.Hour)
	saved(t, store, "1. d4", 3*time.Hour)
	damaged := saved(t, store, "1. e4", 0)
	overwrite(t, damaged, "1. e9")
	saved(t, store, "1. c4", 2*time.Hour)
	var got []string
	for game, err := range store.Scan(func(l Listing) bool { return l.Path != skipped }) {
		if err != nil {
			got = append(got, game.Path)
		} else {
			got = append(got, game.Record.Game.Entry(0).Text)
		}
	}
	if want := damaged + " c4 d4"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
