package cli

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestStatsFollowTheGames(t *testing.T) {
	home := t.TempDir()
	t.Setenv("ERRANT_HOME", home)
	if lines := runLine(t, "", "stats", "--json"); strings.Count(lines, `"rating":1000,"deviation":600,"won":0,"drawn":0,"lost":0`) != 3 {
		t.Errorf("a newcomer has %s", lines)
	}
	said := runLine(t, "e4\nresign\nyes\n", "play", "knightmate", "--plain", "--level", "1")
	runLine(t, "e4\nresign\nyes\n", "play", "knightmate", "--plain", "--vs", "human", "--name", "Ann", "--guest", "Bo", "--odds", "rook")
	stats := decodeJSON[gameStats](t, runLine(t, "", "stats", "knightmate", "--json"))
	if stats.Variant != "knightmate" || stats.Rating >= 1000 || stats.Deviation >= 600 || stats.Games() != 1 || stats.White.Lost != 1 ||
		!strings.Contains(said, "Rated, unless") || !strings.Contains(said, "after 4 more games") {
		t.Errorf("got %+v after:\n%s", stats, said)
	}
	words, dialogue := runLine(t, "", "stats"), runLine(t, "results\n", "--plain")
	if !strings.Contains(words, "Ann 1, Bo 0") {
		t.Errorf("no score in:\n%s", words)
	}
	for line := range strings.Lines(words) {
		if !strings.Contains(dialogue, line) {
			t.Errorf("plain mode lacks %q", line)
		}
	}

	if err := os.WriteFile(filepath.Join(home, "record.json"), []byte("{"), 0o600); err != nil {
		t.Fatal(err)
	}
	for want, args := range map[string][]string{
		"record.json: it is damaged": {"stats"},
		"no results are kept":        {"stats", "chess"},
		"need a clock":               {"play", "peaceful", "--vs", "human", "--odds", "half-time"},
		"need --vs human":            {"play", "peaceful", "--odds", "pawn"},
	} {
		var stderr strings.Builder
		if code := Run(t.Context(), args, nil, io.Discard, &stderr); code == exitOK || !strings.Contains(stderr.String(), want) {
			t.Errorf("%v: exit %d, %q", args, code, &stderr)
		}
	}
}

func TestAskingTheComputerAboutARunningGameMakesItUnrated(t *testing.T) {
	for _, c := range []struct{ variant, command, want string }{
		{variant: "knightmate", command: "best SAVE --nodes 100", want: "it was analysed"},
		{variant: "knightmate", command: "review SAVE --nodes 100", want: "it was analysed"},
		{variant: "knightmate", command: "openings knightmate SAVE", want: "it was analysed"},
		{variant: "ghostrider", command: "best SAVE --as white --nodes 100", want: "it was analysed"},
		{variant: "knightmate", command: "replay SAVE", want: "after 4 more games"},
	} {
		t.Setenv("ERRANT_HOME", t.TempDir())
		runLine(t, "e4\n", "play", c.variant, "--plain", "--level", "1")
		games, _ := filepath.Glob(filepath.Join(os.Getenv("ERRANT_HOME"), "games", "*.pgn"))
		if len(games) != 1 {
			t.Fatalf("the saved games are %v", games)
		}
		args := strings.Fields(c.command)
		args[slices.Index(args, "SAVE")] = games[0]
		runLine(t, "", args...)
		if said := runLine(t, "resign\nyes\n", "resume", "--plain"); !strings.Contains(said, c.want) {
			t.Errorf("after %s, the game says:\n%s", c.command, said)
		}
	}
}
