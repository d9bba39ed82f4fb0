package puzzles

import (
	"path/filepath"
	"slices"
	"testing"
)

// settled returns the progress of a player whose rating is well known.
func settled(t *testing.T, path string) *Progress {
	t.Helper()
	p, _ := open(t, path)
	mustSucceed(t, p.change(game, func(h *gameHistory) {
		h.Rating.Deviation = 70
		h.Ratings = slices.Repeat([]int{firstRating}, beginnerPuzzles)
	}))
	return p
}

func TestThePlayerChoosesTheDifficulty(t *testing.T) {
	for direction, want := range map[Direction]int{Easier: firstRating - maxDifficulty, Harder: firstRating + maxDifficulty} {
		path := filepath.Join(t.TempDir(), "progress.json")
		p := settled(t, path)
		for range 4 {
			mustSucceed(t, p.ChangeDifficulty(game, direction))
		}
		p, _ = open(t, path)
		if p.CanChangeDifficulty(game, direction) || !p.CanChangeDifficulty(game, -direction) {
			t.Errorf("direction %d has no limit", direction)
		}
		if puzzle, _ := p.Next(game, ""); puzzle.distanceFrom(want) > 150 {
			t.Errorf("direction %d gives a puzzle rated %d, want about %d", direction, puzzle.Rating, want)
		}
	}
}

func TestARunClimbsQuicklyAndAMissEndsIt(t *testing.T) {
	p := settled(t, "")
	met := practise(t, p, game, 9, always(Solved))
	if rating := p.Standing(game).Rating; met[8].Rating < 1600 || rating < 1400 {
		t.Errorf("after a run the puzzle is rated %d, and the player %d", met[8].Rating, rating)
	}
	met = practise(t, p, game, 2, always(Failed))
	if rating := p.Standing(game).Rating; met[1].distanceFrom(rating) > 200 {
		t.Errorf("after a miss the puzzle is rated %d, and the player %d", met[1].Rating, rating)
	}
}

func TestALaterRushSetsOtherPuzzles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress.json")
	seen := idSet{}
	for range 3 {
		p, _ := open(t, path)
		for solved := range 5 {
			puzzle := p.NextInStreak(game, solved)
			if seen[puzzle.ID] {
				t.Errorf("%s comes again", puzzle.ID)
			}
			seen[puzzle.ID] = true
			mustSucceed(t, p.RecordRush(puzzle, solved))
		}
	}
}

func TestVersion3Opens(t *testing.T) {
	p, _ := open(t, "testdata/progress-v3.json")
	if s := p.Standing(game); s.Difficulty != 200 || s.BestRush != 9 || !slices.Equal(p.game(game).Rushed, []string{"kc0008aa7"}) {
		t.Errorf("got %+v", s)
	}
}
