package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/rules"
)

const thisCheckout = "../../.."

func TestABuildPlaysAsItsOwnLevelEightDoes(t *testing.T) {
	t.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -pgo=off") // A profile would have every package compiled again.
	for _, variant := range []string{"ghostrider", "peaceful"} {
		path := filepath.Join(t.TempDir(), "results")
		for _, name := range []string{"level:8", "build:" + thisCheckout} {
			runMatch(t, variant, name, "level:3", "--games", "1", "--nodes", "2000", "--play-out", "--results", path)
		}
		if games, err := readResults(path); err != nil || len(games) != 2 || games[0].Moves != games[1].Moves {
			t.Errorf("%s: %+v, %v", variant, games, err)
		}
	}
}

func TestABuildThatCannotPlaySaysWhy(t *testing.T) {
	for want, c := range map[string]conditions{"building the errant in": {}, "--movetime": {control: timeControl{moves: 40}}} {
		c.variant = rules.Ghostrider
		if _, err := newPlayer("build:"+t.TempDir(), c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
