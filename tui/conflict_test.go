package tui

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/internal/plain"
	"errant/play/profile"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// syncedGames are a game between two people and a game by post, by their folders. In
// each, 2. d4 is ours to play.
var syncedGames = map[string]string{
	"games": `[ErrantFormat "2"] [Variant "knightmate"] 1. e4 e5 *`,
	"post":  `[ErrantFormat "2"] [Variant "knightmate"] [ErrantGame "abcdefgh"] [ErrantSide "White"] 1. e4 e5 *`,
}

// withSyncedGame saves a game in a new home. It returns the game's path, a function that
// overwrites it as another machine's copy would, and one that checks that both are kept.
func withSyncedGame(t *testing.T, folder, game string) (path string, overwrite, wantBoth func()) {
	t.Helper()
	t.Setenv("ERRANT_HOME", t.TempDir())
	dir := filepath.Join(saves.DataDir(), folder)
	path = filepath.Join(dir, "game.pgn")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	write := func(content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Error(err)
		}
	}
	write(game)
	theirs := strings.Replace(game, "*", "2. a3 a6 *", 1)
	wantBoth = func() {
		copies, _ := filepath.Glob(filepath.Join(dir, "game-copy-*.pgn"))
		if len(copies) != 1 {
			t.Fatalf("the copies are %v", copies)
		}
		original, _ := os.ReadFile(path)
		ours, _ := os.ReadFile(copies[0])
		if string(original) != theirs || !strings.Contains(string(ours), "2. d4") {
			t.Errorf("the file holds %q, and its copy %q", original, ours)
		}
	}
	return path, func() { write(theirs) }, wantBoth
}

func TestTheScreenKeepsBothVersionsOfASyncedGame(t *testing.T) {
	for folder, game := range syncedGames {
		t.Run(folder, func(t *testing.T) {
			path, overwrite, wantBoth := withSyncedGame(t, folder, game)
			app := New()
			app.start = ui.Resume{Path: path}
			root, err := app.newRoot(app.newEnv(t.Context()))
			if err != nil {
				t.Fatal(err)
			}
			d := uitest.Drive(t, root)
			overwrite()
			d.Type("d4\n")
			d.Wait("changed on disk")
			wantBoth()
		})
	}
}

// A hookedWriter calls a function before its first write, by when the game is open.
type hookedWriter struct {
	io.Writer
	hook func()
}

func (w *hookedWriter) Write(p []byte) (int, error) {
	if w.hook != nil {
		w.hook()
		w.hook = nil
	}
	return w.Writer.Write(p)
}

func TestPlainModeKeepsBothVersionsOfASyncedGame(t *testing.T) {
	for folder, game := range syncedGames {
		t.Run(folder, func(t *testing.T) {
			path, overwrite, wantBoth := withSyncedGame(t, folder, game)
			var said strings.Builder
			options := plain.Options{In: strings.NewReader("d4\n"), Out: &hookedWriter{Writer: &said, hook: overwrite}, Profile: profile.Load()}
			if err := plain.Run(t.Context(), options, func(c *plain.Console) error { return c.Resume(path) }); err != nil {
				t.Fatal(err)
			}
			if strings.Count(said.String(), "changed on disk") != 1 {
				t.Errorf("it says:\n%s", &said)
			}
			wantBoth()
		})
	}
}
