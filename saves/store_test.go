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
