package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/rules/board"
)

func TestAResumedRunMakesTheSameBook(t *testing.T) {
	for _, movement := range []board.Rules{board.Knightmate, board.Peaceful} {
		grown := func(seed uint64, sizes ...int) string {
			t.Helper()
			path := filepath.Join(t.TempDir(), "book")
			for _, size := range sizes {
				g := grower{positions: size, nodes: 100, seed: seed}
				if err := g.grow(t.Context(), movement, path); err != nil {
					t.Fatal(err)
				}
			}
			text, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			return string(text)
		}
		whole := grown(1, 20)
		if strings.Count(whole, "\n") != 20 || grown(1, 7, 20) != whole || grown(2, 20) == whole {
			t.Errorf("resuming changes this book, or another seed does not:\n%s", whole)
		}
	}
}
