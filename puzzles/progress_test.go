package puzzles

import (
	"errors"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"errant/rules"
	"errant/saves"
)

const game = rules.Knightmate

// clock is a time that passes only when a test says, and by a second a reading.
type clock struct{ time.Time }

func (c *clock) now() time.Time {
	c.Time = c.Add(time.Second)
	return c.Time
}

func open(t *testing.T, path string) (*Progress, *clock) {
	t.Helper()
	p, err := OpenProgress(path)
	if err != nil {
		t.Fatal(err)
	}
	c := &clock{Time: time.Date(2027, time.January, 5, 12, 0, 0, 0, time.UTC)}
	p.now, p.random = c.now, rand.New(rand.NewPCG(1, 2))
	return p, c
}

func mustSucceed(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func record(t *testing.T, p *Progress, puzzle Puzzle, result Result) int {
	t.Helper()
	change, err := p.Record(puzzle, result)
	if err != nil {
		t.Fatal(err)
	}
	return change
}

func TestTheRatingFindsAPlayersStrength(t *testing.T) {
	for _, strength := range []float64{700, 1500} {
		p, _ := open(t, "")
		luck := rand.New(rand.NewPCG(3, 3))
		for range 80 {
			puzzle, _ := p.Next(game, "")
			result := Failed
			if luck.Float64() < 1/(1+math.Pow(10, (float64(puzzle.Rating)-strength)/400)) {
				result = Solved
			}
			record(t, p, puzzle, result)
		}
		rating := p.Standing(game).Rating
		if next, _ := p.Next(game, "mate-in-2"); math.Abs(float64(rating)-strength) > 150 || !slices.Contains(next.Themes, "mate-in-2") {
			t.Errorf("a player of %v is rated %d, and is given %v", strength, rating, next.Themes)
		}
	}
}

func TestANewcomersFirstMissCostsLittle(t *testing.T) {
	p, _ := open(t, "")
	first, _ := p.Next(game, "")
	if change := record(t, p, first, Failed); change != -150 {
		t.Errorf("missing a puzzle of %d changes the rating by %d", first.Rating, change)
	}
}

func TestOnlyAFirstUnaidedTryIsRated(t *testing.T) {
	p, _ := open(t, "")
	all := All(game)[100:]
	got := []int{
		record(t, p, all[0], Solved), record(t, p, all[0], Failed), record(t, p, all[1], Failed),
		record(t, p, all[2], Hinted), record(t, p, all[2], Solved), record(t, p, Puzzle{ID: "own", Variant: game}, Solved),
	}
	if got[0] <= 0 || got[2] >= 0 || got[1]|got[3]|got[4]|got[5] != 0 {
		t.Errorf("the changes are %v", got)
	}
	if solved, tried, _ := p.CountPuzzles(game, ""); solved != 1 || tried != 3 || p.Standing(rules.Peaceful).Rating != firstRating {
		t.Errorf("%d solved of %d", solved, tried)
	}
}

func TestAFailedPuzzleComesBackUntilItIsLearnt(t *testing.T) {
	p, clock := open(t, "")
	failed, _ := p.Next(game, mateInOne) // In a mixture it might wait for another theme to pass.
	record(t, p, failed, Failed)
	comesBack := func() bool {
		next, _ := p.Next(game, mateInOne)
		record(t, p, next, Solved)
		return next.ID == failed.ID
	}
	for _, wait := range retryDelays {
		if comesBack() {
			t.Fatalf("it came back before %v", wait)
		}
		clock.Time = clock.Add(wait)
		if !comesBack() {
			t.Fatalf("it did not come back after %v", wait)
		}
	}
	if missed := p.Standing(game).Missed; len(missed) != 0 {
		t.Errorf("%d are still to come back", len(missed))
	}
}

func TestTheOldestRepeatWhenAllAreSeen(t *testing.T) {
	const theme = "commoner-promotion"
	p, _ := open(t, "")
	var order []string
	for range withTheme(choosablePuzzles(game), theme) {
		puzzle, note := p.Next(game, theme)
		if note != "" || slices.Contains(order, puzzle.ID) {
			t.Fatalf("%s came again, with %q", puzzle.ID, note)
		}
		order = append(order, puzzle.ID)
		record(t, p, puzzle, Solved)
	}
	for _, want := range order[:3] {
		puzzle, note := p.Next(game, theme)
		wantText(t, note, "seen all")
		if puzzle.ID != want {
			t.Errorf("got %s, want %s", puzzle.ID, want)
		}
		record(t, p, puzzle, Solved)
	}
}

func TestSkippedPuzzlesStayAwayAndStreaksClimb(t *testing.T) {
	p, _ := open(t, "")
	seen := map[string]bool{}
	for range 30 {
		puzzle, _ := p.Next(game, "")
		seen[puzzle.ID] = true
	}
	if first, later := p.NextInStreak(game, 0), p.NextInStreak(game, 15); len(seen) != 30 || later.Rating < first.Rating+500 {
		t.Errorf("%d different puzzles; a streak goes from %d to %d", len(seen), first.Rating, later.Rating)
	}
}

func TestTwoCopiesMerge(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress.json")
	one, _ := open(t, path)
	other, _ := open(t, path)
	record(t, one, All(game)[0], Solved)
	record(t, other, All(game)[1], Failed)
	own := Puzzle{ID: "own-1", Variant: game, PGN: smothered.PGN, Goal: Mate, Turns: 2}
	mustSucceed(t, one.RecordStreak(game, 4))
	mustSucceed(t, other.RecordStreak(game, 2))
	mustSucceed(t, one.AddOwn(own))
	mustSucceed(t, other.AddOwn(own))
	third, _ := open(t, path)
	if s := third.Standing(game); len(s.Ratings) != 3 || s.BestStreak != 4 || len(s.Own) != 1 || len(s.Missed) != 2 {
		t.Errorf("got %+v", s)
	}
}

func TestDamagedAndNewerFilesAreLeftAlone(t *testing.T) {
	for _, content := range []string{
		"", "{", "[]", `{"games":{}}`, `{"version":1,"games":null}`, `{"version":1,"games":{"knightmate":null}}`,
		`{"version":1,"games":{"knightmate":{"rating":{"value":1000,"deviation":0}}}}`,
		`{"version":1,"games":{"knightmate":{"rating":{"value":1000,"deviation":90},"ratings":[-5]}}}`,
		`{"version":99,"games":[]}`,
	} {
		path := filepath.Join(t.TempDir(), "progress.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		p, err := OpenProgress(path)
		change, saveErr := p.Record(All(game)[50], Solved)
		after, _ := os.ReadFile(path)
		if err == nil || saveErr == nil || change <= 0 || string(after) != content {
			t.Errorf("%q: opening gives %v and saving %v; the rating changes by %d and the file to %q", content, err, saveErr, change, after)
		}
		if newer := errors.Is(err, saves.ErrNewerFormat); newer != (content == `{"version":99,"games":[]}`) {
			t.Errorf("%q: %v", content, err)
		}
		// Once the file is out of the way, nothing of this run is lost.
		mustSucceed(t, os.Remove(path))
		mustSucceed(t, p.RecordOffer(game))
		if again, _ := open(t, path); again.Standing(game).Rating != firstRating+change {
			t.Errorf("%q: the rating saved later is %d", content, again.Standing(game).Rating)
		}
	}
}

const sampleFile = "../testdata/v1/progress.json"

func TestVersion1StillOpens(t *testing.T) {
	p, _ := open(t, sampleFile)
	s := p.Standing(game)
	if s.Rating != 1087 || !slices.Equal(s.Ratings, []int{1000, 1148, 1087}) || s.BestStreak != 6 || !s.LessonsOffered ||
		!slices.Equal(s.LessonsDone, []string{"royal-knight"}) || len(s.Missed) != 1 || len(s.Own) != 1 {
		t.Fatalf("got %+v", s)
	}
	if !answer(t, start(t, s.Own[0]), "Mb7#").Right {
		t.Error("the own puzzle cannot be solved")
	}
}

func TestVersion1IsSavedWholeAsTheNewest(t *testing.T) {
	old, err := os.ReadFile(sampleFile)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "progress.json")
	if err := os.WriteFile(path, old, 0o600); err != nil {
		t.Fatal(err)
	}
	p, _ := open(t, path)
	want := p.Standing(game)
	want.BestRush, want.Introduced = 9, []Theme{"mate-in-2"}
	mustSucceed(t, p.RecordRush(All(game)[0], 9))
	mustSucceed(t, p.RecordRush(All(game)[0], 4))
	mustSucceed(t, p.RecordIntroduction(game, "mate-in-2"))
	for path, version := range map[string]int{path: progressVersion, "testdata/progress-v2.json": 2} {
		if p, _ := open(t, path); !reflect.DeepEqual(p.Standing(game), want) || p.file.Value.Version != version || p.Standing(rules.Peaceful).BestRush != 0 {
			t.Errorf("%s: got %+v, want %+v", path, p.Standing(game), want)
		}
	}
}

func FuzzProgress(f *testing.F) {
	sample, err := os.ReadFile(sampleFile)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := progressFormat.Decode(data)
		if err != nil {
			return
		}
		p, _ := open(t, "")
		p.file.Value = file
		for _, puzzle := range append(p.Standing(game).Missed, All(game)[0]) {
			record(t, p, puzzle, Solved)
		}
		written, err := progressFormat.Encode(file)
		if err == nil {
			_, err = progressFormat.Decode(written)
		}
		if err != nil {
			t.Errorf("a file that opened cannot be saved and opened again: %v", err)
		}
	})
}

func TestTheFirstPuzzlesAreNearTheStartRating(t *testing.T) {
	const tolerance = 200
	for _, v := range Games() {
		for _, start := range []int{650, 1000, 1300} {
			p, _ := open(t, "")
			p.StartRating = start
			met := practise(t, p, v, 4, always(Failed))
			if met[0].distanceFrom(start) > tolerance || met[3].Rating > max(start-tolerance, 750) {
				t.Errorf("%s: from %d the first is rated %d, and after three misses %d", v, start, met[0].Rating, met[3].Rating)
			}
		}
	}
}
