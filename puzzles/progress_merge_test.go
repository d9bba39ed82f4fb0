package puzzles

import (
	"os"
	"path/filepath"
	"testing"

	"errant/internal/testkit/synctree"
	"errant/rules"
)

func TestProgressFromTwoSyncedMachinesIsMerged(t *testing.T) {
	const variant = rules.Knightmate
	list := choosablePuzzles(variant)
	homes := [2]string{t.TempDir(), t.TempDir()}
	open := func(home string) *Progress {
		progress, err := OpenProgress(filepath.Join(home, "progress.json"))
		if err != nil {
			t.Fatal(err)
		}
		return progress
	}
	record := func(home string, puzzle Puzzle, result Result) {
		if _, err := open(home).Record(puzzle, result); err != nil {
			t.Fatal(err)
		}
	}
	record(homes[0], list[0], Solved)
	record(homes[0], list[1], Solved)
	record(homes[1], list[2], Failed)
	if err := open(homes[1]).RecordStreak(variant, 7); err != nil {
		t.Fatal(err)
	}
	wantRating := open(homes[0]).Standing(variant).Rating

	synctree.BothWays(t, homes[0], homes[1])
	for _, home := range homes {
		progress := open(home)
		solved, tried, _ := progress.CountPuzzles(variant, "")
		standing := progress.Standing(variant)
		if solved != 2 || tried != 3 || len(standing.Missed) != 1 || standing.BestStreak != 7 || standing.Rating != wantRating {
			t.Errorf("%d solved of %d, and %+v", solved, tried, standing)
		}
		record(home, list[3], Solved)
		if snapshots, _ := os.ReadDir(filepath.Join(home, "snapshots")); len(snapshots) != 1 {
			t.Errorf("after a change the snapshots are %v", snapshots)
		}
	}
}
