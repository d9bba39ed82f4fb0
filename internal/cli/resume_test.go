//go:build unix

package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/internal/testkit/ptytest"
	"errant/saves"
)

// homeWith returns an ERRANT_HOME whose one saved game is a version-1 sample.
func homeWith(t *testing.T, sample string) (home, path string) {
	t.Helper()
	home = t.TempDir()
	path = filepath.Join(home, "games", sample)
	if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(sharedFile(t, "v1", sample)), 0o600); err != nil {
		t.Fatal(err)
	}
	return home, path
}

func TestResumeWaitsBehindTheCurtainWithAMovePending(t *testing.T) {
	home, _ := homeWith(t, "ghostrider.pgn")
	first := ptytest.Start(t, ptytest.Options{Home: home}, "resume")
	if screen := first.Wait("Pass the keyboard to Black"); strings.Contains(strings.ToLower(screen), "block") {
		t.Errorf("the curtain tells of the pending move:\n%s", screen)
	}

	second := ptytest.Start(t, ptytest.Options{Home: home}, "resume")
	second.Wait("Read-only", "only what both players have heard")

	first.Insist(" ", "Bb5", "c4", "Block")
}

func TestResumeOfAnOutsideRecordMakesANewGame(t *testing.T) {
	outside := sharedPath("inputs", "letters-given.txt")
	term := ptytest.Start(t, ptytest.Options{}, "resume", outside, "--variant", "knightmate", "--letters", "inventor")
	term.Wait("Black to move")
	term.Line("e5")
	term.Wait("White to move")
	if game := savedGame(t, term); game.Len() != 4 || sharedFile(t, "inputs", "letters-given.txt") != "1. g4 d5 2. Kg2\n" {
		t.Errorf("saved %d actions, or changed the original", game.Len())
	}
}

func TestPlayGoesOnWhenNothingCanBeSaved(t *testing.T) {
	home := t.TempDir()
	obstacle := filepath.Join(home, "games")
	if err := os.WriteFile(obstacle, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	term := ptytest.Start(t, ptytest.Options{Home: home}, "play", "knightmate", "--vs", "human")
	term.Wait("White to move")
	term.Line("e4")
	term.Wait("1. e4", "Not saved", "not a directory")
	if err := os.Remove(obstacle); err != nil {
		t.Fatal(err)
	}
	term.Line("e5")
	if screen := term.Wait("pawn e7 to e5"); savedGame(t, term).Len() != 2 || strings.Contains(screen, "not a directory") {
		t.Errorf("saving did not recover:\n%s", screen)
	}
}

func TestQuittingRepeatsThatTheGameIsNotSaved(t *testing.T) {
	home := t.TempDir()
	if err := os.WriteFile(filepath.Join(home, "games"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	term := ptytest.Start(t, ptytest.Options{Home: home}, "play", "knightmate", "--vs", "human")
	term.Wait("White to move")
	term.Line("e4")
	term.Wait("1. e4", "Not saved")
	term.Send("\x03")
	term.Exit()
	if screen := term.Screen(); !strings.Contains(screen, "Not saved") || strings.Contains(screen, "1. e4") {
		t.Errorf("the terminal is left with:\n%s", screen)
	}
}

func TestOpenReadsAPipeAndStillHasTheKeyboard(t *testing.T) {
	term := ptytest.Start(t, ptytest.Options{Program: "/bin/sh"}, "-c", `echo "1. e4 {Best by test.} e5 1-0" | "$0" open -`, ptytest.Binary(t))
	term.Wait("The starting position")
	term.Send(ptytest.Right)
	term.Wait("Best by test.")
}

func TestOpenAndResumeSayWhatIsWrong(t *testing.T) {
	home, finished := homeWith(t, "knightmate.pgn")
	for want, args := range map[string][]string{
		"no unfinished game": {"resume"},
		"this game is over":  {"resume", finished},
		"no such file":       {"resume", "missing.pgn"},
		`"Nxe5,d4"`:          {"open", sharedPath("inputs", "knight-captures.pgn")},
	} {
		term := ptytest.Start(t, ptytest.Options{Home: home, Width: 200}, args...)
		if code := term.Exit(); code != exitBadInput || !ptytest.Shows(term.Screen(), want) {
			t.Errorf("%v: exit %d with:\n%s", args, code, term.Screen())
		}
	}
}

func TestLettersChooseHowASavedGameIsShownAndNotHowItIsRead(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	run := func(typed string, args ...string) {
		var out strings.Builder
		if code := Run(t.Context(), append(args, "--plain"), strings.NewReader(typed), &out, &out); code != exitOK {
			t.Fatalf("%v: exit %d: %s", args, code, &out)
		}
	}
	run("b3\nb6\nKb2\n", "play", "knightmate", "--vs", "human")
	store := saves.NewStore(saves.GamesDir())
	saved, _ := store.List()
	run("Kb7\n", "resume", saved[0].Path, "--letters", "inventor")
	run("Mc3\n", "resume", saved[0].Path, "--letters", "engine")
	content, _ := os.ReadFile(saved[0].Path)
	if now, _ := store.List(); len(now) != 1 || !strings.Contains(string(content), "2. Mb2 Mb7 3. Mc3") {
		t.Errorf("there are %d games, and the first is:\n%s", len(now), content)
	}
}

func TestOpenShowsARunningGameToASideOnlyIfAsked(t *testing.T) {
	save := sharedPath("v3", "ghostrider.pgn")
	public := ptytest.Start(t, ptytest.Options{}, "open", save, "--variant", "chess")
	if screen := public.Wait("ghosts hidden"); strings.Contains(screen, "Gc6") || strings.Contains(screen, "Gh4") {
		t.Errorf("a hidden move is shown:\n%s", screen)
	}
	black := ptytest.Start(t, ptytest.Options{}, "open", save, "--as", "black")
	if screen := black.Wait("as Black sees it", "Gc6"); strings.Contains(screen, "Gh4") {
		t.Errorf("White's hidden move is shown:\n%s", screen)
	}
}
