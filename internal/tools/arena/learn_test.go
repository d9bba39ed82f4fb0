package main

import (
	"io"
	"path/filepath"
	"testing"

	"errant/ai/ghostai/model"
)

func TestAModelIsFittedToTheGhostriderGamesOfAResultsFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results")
	fit := func() (*model.Model, error) {
		games, err := readResults(path)
		if err != nil {
			t.Fatal(err)
		}
		return fitModel(games, io.Discard)
	}
	runMatch(t, "knightmate", "level:1", "level:2", "--games", "1", "--results", path)
	if _, err := fit(); err == nil {
		t.Error("it learnt from a Knightmate game")
	}
	runMatch(t, "ghostrider", "level:1", "level:2", "--games", "2", "--results", path)
	fitted, err := fit()
	if err != nil || *fitted == (model.Model{}) {
		t.Fatalf("it learnt nothing: %v", err)
	}
	if err := new(model.Model).Decode(fitted.Encode()); err != nil {
		t.Error(err)
	}
}
