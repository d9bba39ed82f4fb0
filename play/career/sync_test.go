package career

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/ai"
	"errant/internal/testkit/synctree"
	"errant/play/profile"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

func homeOf(user *profile.Profile) string { return filepath.Dir(user.RecordPath) }

// finish ends, saves and counts a game as a session does, and returns its file.
func finish(t *testing.T, user *profile.Profile, opponent ai.Opponent, result rules.Result) string {
	t.Helper()
	c := caughtUp(t, user)
	record := played(t, opponent, result)
	c.MarkEnded(record)
	path := save(t, user, record)
	c.Count(record)
	return path
}

func ratingsOf(t *testing.T, user *profile.Profile) []int {
	t.Helper()
	c := caughtUp(t, user)
	if err := c.Warning(); err != nil {
		t.Fatal(err)
	}
	return c.Standing(variant).Ratings
}

func wantRatings(t *testing.T, user *profile.Profile, want []int) {
	t.Helper()
	if got := ratingsOf(t, user); !slices.Equal(got, want) {
		t.Errorf("the ratings are %v, want %v", got, want)
	}
}

func mustRemove(t *testing.T, path string) {
	t.Helper()
	if err := os.RemoveAll(path); err != nil {
		t.Fatal(err)
	}
}

func loseRecord(t *testing.T, user *profile.Profile) {
	t.Helper()
	mustRemove(t, user.RecordPath)
	mustRemove(t, filepath.Join(homeOf(user), "snapshots"))
}

// userFrom returns a user whose home is a copy of a sample.
func userFrom(t *testing.T, sample string) *profile.Profile {
	t.Helper()
	user := newUser(t)
	if err := os.CopyFS(homeOf(user), os.DirFS(filepath.Join("../../testdata/homes", sample))); err != nil {
		t.Fatal(err)
	}
	return user
}

func TestTwoSyncedHomesHaveTheRatingsOfOne(t *testing.T) {
	homes := [2]*profile.Profile{newUser(t), newUser(t)}
	single := newUser(t)
	results := []rules.Result{rules.WhiteWins, rules.BlackWins, rules.Draw}
	for i, opponent := range ai.Opponents()[:7] {
		path := finish(t, homes[i%2], opponent, results[i%3])
		finish(t, single, opponent, results[i%3])
		if i >= 4 { // a game that is deleted before it is synced stays counted
			mustRemove(t, path)
		}
		if i == 2 {
			synctree.BothWays(t, homeOf(homes[0]), homeOf(homes[1]))
		}
	}
	want := ratingsOf(t, single)
	for range 2 {
		synctree.BothWays(t, homeOf(homes[0]), homeOf(homes[1]))
		wantRatings(t, homes[0], want)
		wantRatings(t, homes[1], want)
	}
}

func TestTheGamesFilesAreEnoughToRateThemInOrder(t *testing.T) {
	user := newUser(t)
	for i, result := range []rules.Result{rules.WhiteWins, rules.BlackWins, rules.Draw} {
		path := finish(t, user, ai.Opponents()[2*i], result)
		// Neither the files' times nor their names may decide the order.
		modified := time.Now().Add(-time.Duration(i) * time.Hour)
		if err := os.Chtimes(path, modified, modified); err != nil {
			t.Fatal(err)
		}
		if err := os.Link(path, filepath.Join(user.Games.Dir(), fmt.Sprintf("%d.pgn", 9-i))); err != nil {
			t.Fatal(err)
		}
	}
	want := ratingsOf(t, user)
	if len(want) != 4 {
		t.Fatalf("the ratings are %v", want)
	}
	loseRecord(t, user)
	wantRatings(t, user, want)
}

func TestAKillBeforeTheCountCostsNoRating(t *testing.T) {
	killed, unharmed := newUser(t), newUser(t)
	finish(t, unharmed, "Squire", rules.WhiteWins)
	record := played(t, "Squire", rules.WhiteWins)
	New(killed).MarkEnded(record)
	save(t, killed, record)
	wantRatings(t, killed, ratingsOf(t, unharmed))
}

func TestAFileKeepsItsFirstResultWhenPlayGoesOn(t *testing.T) {
	user := newUser(t)
	record := played(t, "Squire", rules.BlackWins)
	New(user).Count(record)
	want := ratingsOf(t, user)

	undone := record.Prefix(1)
	terms.Unrate(undone, terms.Takeback)
	save(t, user, undone)
	loseRecord(t, user)
	wantRatings(t, user, want)
}

func TestEveryFormatOfTheRecordKeepsItsRatings(t *testing.T) {
	for sample, want := range map[string][]int{"v1": {1000, 700, 697}, "v2": {1000, 700, 697, 636}} {
		user := userFrom(t, sample)
		wantRatings(t, user, want)
		mustRemove(t, user.Games.Dir())
		finish(t, user, "Squire", rules.WhiteWins)
		c := caughtUp(t, user)
		if got := c.Standing(variant).Ratings; !slices.Equal(got[:len(got)-1], want) || fmt.Sprint(c.Rivalries()) != "[Ada 0, Bo 1]" {
			t.Errorf("%s: after one more game the ratings are %v, and the scores %v", sample, got, c.Rivalries())
		}
	}
}

func TestAnOldRecordSurvivesBeingOverwrittenByAnotherMachines(t *testing.T) {
	old, other := userFrom(t, "v1"), newUser(t)
	mustRemove(t, old.Games.Dir())
	before := ratingsOf(t, old)
	finish(t, other, "Squire", rules.WhiteWins)
	synctree.BothWays(t, homeOf(other), homeOf(old))
	if after := ratingsOf(t, old); !slices.Equal(after[:len(after)-1], before) {
		t.Errorf("the ratings %v became %v", before, after)
	}
}

func TestGamesSavedByTheFirstReleaseAreRatedFromTheirFiles(t *testing.T) {
	user := userFrom(t, "v1")
	loseRecord(t, user)
	if s := caughtUp(t, user).Standing(variant); s.Tally.Games() != 3 || s.Rated() != 2 { // one had a hint
		t.Errorf("%d rated of %v", s.Rated(), s.Tally)
	}
}

func TestAnIDThatIsCutInsideACharacterIsCountedOnce(t *testing.T) {
	const entry = `{"id":"abcdefghijklmno\ufffd","variant":"knightmate","players":["","Page"],"result":"1-0","computer":"black","rating":300}`
	for _, before := range []string{`{"version":1}`, `{"version":1,"games":[` + entry + `,` + entry + `]}`} {
		user := newUser(t)
		if err := os.WriteFile(user.RecordPath, []byte(before), 0o600); err != nil {
			t.Fatal(err)
		}
		for range 2 {
			record := finishedWithoutID(t, "Page", rules.WhiteWins, "e4", "e5")
			record.Tags = []saves.Tag{{Name: "ErrantGame", Value: "abcdefghijklmnoé"}}
			save(t, user, record)
			if got := ratingsOf(t, user); len(got) != 2 {
				t.Errorf("the ratings are %v", got)
			}
		}
	}
}

func TestARecordPast16MBOpens(t *testing.T) {
	user := newUser(t)
	content := `{"version":2,"games":[{"id":"a","players":["Ann","Bo"],"result":"1-0"}]}` + strings.Repeat(" ", 17<<20)
	if err := os.WriteFile(user.RecordPath, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	if c := caughtUp(t, user); c.Warning() != nil || len(c.Rivalries()) != 1 {
		t.Errorf("the scores are %v, with the warning %v", c.Rivalries(), c.Warning())
	}
}
