package library

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"errant/play/profile"
	"errant/rules"
	"errant/saves"
)

func sample(t *testing.T, version string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("..", "..", "testdata", version, "ghostrider.pgn"))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// showsGhosts reports whether a game of the samples opens with its hidden moves.
func showsGhosts(t *testing.T, game Item) bool {
	t.Helper()
	replay, err := game.Open()
	if err != nil {
		t.Fatal(err)
	}
	return !replay.Secret() || strings.Contains(replay.PGN(rules.EngineLetters), "Gc6")
}

func TestAPastedRunningGameOpensWithoutItsSecrets(t *testing.T) {
	for _, version := range []string{"v1", "v2", "v3"} {
		source := Source{Text: []byte(sample(t, version))}
		source.Options.Variant = new(rules.Chess)
		for game := range source.Games() {
			if showsGhosts(t, game) || game.MoveNumber != 6 {
				t.Errorf("%s gave its ghosts away, or is at move %d", version, game.MoveNumber)
			}
		}
	}
}

func TestARunningGameWithAChaptersTagsStaysSecret(t *testing.T) {
	record, err := saves.First(saves.Read(strings.NewReader(`[ChapterName "Raid"] 1. e4 Gc6 *`), saves.ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	file := saves.NewStore(t.TempDir()).Create(record)
	defer file.Close()
	if err := file.Save(record); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		source Source
		secret bool
	}{{Source{Path: file.Path()}, true}, {Source{Text: []byte(`[ChapterName "Raid"] 1. e4 Gc6 *`)}, false}} {
		game := slices.Collect(c.source.Games())[0]
		replay, err := game.OpenAmong([]*Item{&game})
		if err != nil || replay.Secret() != c.secret {
			t.Errorf("%+v: %v, or its secrecy is not %v", c.source, err, c.secret)
		}
	}
}

func TestOnlyAStudyOfAnUnfinishedGameOpensWhole(t *testing.T) {
	for _, c := range []struct {
		folder, version string
		whole           bool
	}{
		{folder: "games", version: "v2"},
		{folder: "games", version: "v3"},
		{folder: "studies", version: "v2", whole: true},
		{folder: "studies", version: "v3"}, // a copy of a running game, and no study
	} {
		home := t.TempDir()
		t.Setenv("ERRANT_HOME", home)
		writeFile(t, filepath.Join(home, c.folder, "a.pgn"), sample(t, c.version))
		games, err := New(profile.Load()).Latest(math.MaxInt)
		if err != nil || len(games) != 1 {
			t.Fatalf("%+v: listed %d, %v", c, len(games), err)
		}
		if showsGhosts(t, games[0].Read()) != c.whole {
			t.Errorf("%+v is wrong", c)
		}
	}
}
