package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/ai/ghostai/model"
)

func TestAnExploiterPlaysByTheHabitsThatWereLearnt(t *testing.T) {
	results, habits := filepath.Join(t.TempDir(), "results"), filepath.Join(t.TempDir(), "habits.json")
	runMatch(t, "ghostrider", "opponent:Shepherd", "opponent:Herald", "--games", "6", "--results", results)
	games, err := readGames([]string{results})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := learn(games, "level:8", io.Discard); err == nil {
		t.Error("it learnt the habits of a player that is not in the games")
	}
	learnt, err := learn(games, "opponent:Herald", io.Discard)
	if err != nil || *learnt == (model.Model{}) {
		t.Fatalf("it learnt nothing: %v", err)
	}
	if err := os.WriteFile(habits, learnt.Encode(), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := runMatch(t, "ghostrider", "exploiter:"+habits, "opponent:Herald", "--games", "2", "--nodes", "4000"); !strings.Contains(got, "+2 =0 -0") {
		t.Error(got)
	}
}
