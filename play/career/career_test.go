package career

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"errant/ai"
	"errant/ai/rating"
	"errant/internal/testkit/gametest"
	"errant/play/profile"
	"errant/play/review"
	"errant/play/terms"
	"errant/rules"
	"errant/saves"
)

const (
	variant    = rules.Knightmate
	sampleFile = "../../testdata/v1/record.json"
)

func newUser(t testing.TB) *profile.Profile {
	t.Setenv("ERRANT_HOME", t.TempDir())
	return profile.Load()
}

func caughtUp(t testing.TB, user *profile.Profile) *Career {
	c := New(user)
	c.CatchUp(t.Context())
	return c
}

// finishedWithoutID returns a finished game that the user played as White, with no terms.
func finishedWithoutID(t testing.TB, opponent ai.Opponent, result rules.Result, moves ...string) *saves.Record {
	record := saves.NewRecord(gametest.New(t, variant, "", moves...))
	record.Players[rules.Black] = saves.Player{Name: string(opponent), Level: int(opponent.Level())}
	outcome := rules.Outcome{Result: result, Reason: rules.Resignation}
	if result == rules.Draw {
		outcome.Reason = rules.Agreement
	}
	if err := record.Game.Conclude(outcome); err != nil {
		t.Fatal(err)
	}
	return record
}

// played returns such a game with an id. By default both sides have made one move.
func played(t testing.TB, opponent ai.Opponent, result rules.Result, moves ...string) *saves.Record {
	if len(moves) == 0 {
		moves = []string{"e4", "e5"}
	}
	record := finishedWithoutID(t, opponent, result, moves...)
	terms.Begin(record, true)
	return record
}

func save(t testing.TB, user *profile.Profile, record *saves.Record) string {
	file := user.Games.Create(record)
	defer file.Close()
	if err := file.Save(record); err != nil {
		t.Fatal(err)
	}
	return file.Path()
}

func TestTheLibraryCountsOnceAndAGameWithNoIDIsNotRated(t *testing.T) {
	user := newUser(t)
	old, live := finishedWithoutID(t, "Herald", rules.WhiteWins, "e4"), played(t, "Squire", rules.BlackWins)
	first := save(t, user, old)
	save(t, user, old)
	old.Intro = "A copy with a comment."
	save(t, user, old)
	save(t, user, live)
	New(user).Count(live)
	save(t, user, live)
	save(t, user, saves.NewRecord(gametest.New(t, variant, "", "e4")))
	byPost := played(t, "Page", rules.WhiteWins, "e4")
	byPost.Players = [2]saves.Player{{Name: "Ann"}, {Name: "Bo"}}
	byPost.Tags = append(byPost.Tags, saves.Tag{Name: "ErrantSide", Value: "white"})
	save(t, user, byPost)
	for name, content := range map[string]string{
		"damaged.pgn":  "1. e9",
		"magazine.pgn": "[Variant \"knightmate\"]\n[White \"Ann\"]\n[Black \"Bo\"]\n\n1. e4 1-0",
	} {
		if err := os.WriteFile(filepath.Join(user.Games.Dir(), name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for run := range 3 {
		c := caughtUp(t, user)
		s := c.Standing(variant)
		if s.Tally != (Tally{Won: 1, Lost: 1}) || s.Rated() != 1 || !s.Rung("Herald").Beaten || len(c.Rivalries()) > 0 || c.Warning() != nil {
			t.Fatalf("run %d has %v, %d rated, rivalries %v and the warning %v", run, s.Tally, s.Rated(), c.Rivalries(), c.Warning())
		}
		if run == 1 { // Tidying the library takes nothing from the record.
			if err := os.Remove(first); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestAGameThatAnotherCopyFindsFirstIsStillRated(t *testing.T) {
	user := newUser(t)
	record := played(t, "Squire", rules.WhiteWins)
	c := New(user)
	c.MarkEnded(record)
	save(t, user, record)
	caughtUp(t, user)
	if result, s := c.Count(record), c.Standing(variant); s.Rated() != 1 || s.Tally.Games() != 1 || !strings.Contains(result.Text, "4 more games") {
		t.Errorf("%d rated of %v: %s", s.Rated(), s.Tally, result.Text)
	}
}

func TestRunningCopiesMerge(t *testing.T) {
	const copies, each = 3, 4
	user := newUser(t)
	var running sync.WaitGroup
	for range copies {
		c := caughtUp(t, user)
		running.Go(func() {
			for range each {
				c.Count(played(t, "Squire", rules.Draw))
			}
		})
	}
	running.Wait()
	if s := caughtUp(t, user).Standing(variant); s.Rated() != copies*each {
		t.Errorf("%d games were kept", s.Rated())
	}
}

func TestDamagedAndNewerFilesAreLeftAlone(t *testing.T) {
	const newer = `{"version":3,"games":{}}`
	entry := func(fields string) string {
		return `{"version":1,"games":[{"id":"a","result":"1-0"},{` + fields + `}]}`
	}
	for _, content := range []string{
		"", "{", `{"games":[]}`, newer, entry(`"id":"a","result":"0-1"`), entry(`"id":"b","result":"*"`),
		entry(`"id":"b","result":"1-0","computer":"green","rating":900`), entry(`"id":"b","result":"1-0","computer":"black","rating":-4`),
	} {
		user := newUser(t)
		if err := os.WriteFile(user.RecordPath, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		save(t, user, finishedWithoutID(t, "Page", rules.WhiteWins, "e4"))
		c := caughtUp(t, user)
		c.Count(played(t, "Squire", rules.WhiteWins))
		after, _ := os.ReadFile(user.RecordPath)
		if err := c.Warning(); err == nil || errors.Is(err, saves.ErrNewerFormat) != (content == newer) || string(after) != content {
			t.Errorf("%q gives %v, and becomes %q", content, err, after)
		}
		// Once the file is out of the way, nothing of this run is lost.
		if err := os.Remove(user.RecordPath); err != nil {
			t.Fatal(err)
		}
		c.Count(played(t, "Squire", rules.Draw))
		if s := caughtUp(t, user).Standing(variant); s.Tally.Games() != 3 || s.Rated() != 2 || c.Warning() != nil {
			t.Errorf("%q: later there are %v, with the warning %v", content, s.Tally, c.Warning())
		}
	}
}

func TestVersion1StillOpens(t *testing.T) {
	user := profile.Guest()
	user.RecordPath = sampleFile
	c := caughtUp(t, user)
	s := c.Standing(variant)
	if !slices.Equal(s.Ratings, []int{1000, 1260, 1234}) || s.BySide != [2]Tally{{Won: 2}, {Won: 1, Drawn: 1}} ||
		!s.Rung("Herald").Beaten || s.Rung("Dragon").Beaten || fmt.Sprint(c.Rivalries()) != "[Bo 1, Ann 0]" {
		t.Errorf("got %+v and %v, with the warning %v", s, c.Rivalries(), c.Warning())
	}
}

func FuzzRecord(f *testing.F) {
	sample, err := os.ReadFile(sampleFile)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := format.Decode(data)
		if err != nil {
			return
		}
		c := New(profile.Guest())
		c.file.Value = file
		c.Count(played(t, "Squire", rules.WhiteWins))
		if report := c.Report(t.Context(), rules.Games()...); rating.Impossible(c.Standing(variant).Rating.Points()) || strings.Contains(strings.Join(report, ""), "\x1b") {
			t.Errorf("the report is %q", report)
		}
		written, err := format.Encode(file)
		if err == nil {
			_, err = format.Decode(written)
		}
		if err != nil {
			t.Errorf("a file that opened cannot be saved and opened again: %v", err)
		}
	})
}

// Players of each rung's strength, who score as the ratings predict and never draw,
// ask five times for someone at their level. Run it with -v for the figures.
func TestANewcomerIsPlacedWithinFiveGames(t *testing.T) {
	const twoRungs = 300
	for _, variant := range rules.Games() {
		newcomer := standingOf(variant, profile.Experience{}, nil)
		// Each run of results, with where it ends.
		var ends []Standing
		for results := range 1 << PlacingGames {
			s := *newcomer
			for ; !s.Placed(); results >>= 1 {
				result := [...]rules.Result{rules.BlackWins, rules.WhiteWins}[results&1]
				s.add(countedGame{Computer: rules.Black.String(), Rating: s.EvenMatch().Rating, Result: result.String(), Formula: placedGlicko})
			}
			ends = append(ends, s)
		}
		for i, rung := range newcomer.Ladder {
			strength := rating.Rating{Value: float64(rung.Rating)}
			miss := func(s Standing) float64 { return math.Abs(s.Rating.Value - strength.Value) }
			slices.SortFunc(ends, func(a, b Standing) int { return cmp.Compare(miss(a), miss(b)) })
			var median, nearer, fair float64
			for _, s := range ends {
				share := 1.0
				for _, g := range s.ratedGames {
					share *= 1 - math.Abs(g.Score-strength.Expected(g.Opponent))
				}
				if nearer < 0.5 {
					median, nearer = miss(s), nearer+share
				}
				if chance := strength.Expected(s.EvenMatch().Rating); chance > 0.1 && chance < 0.9 {
					fair += share
				}
			}
			t.Logf("%s: a player of %d is off by %.0f, and %.0f%% then have a contest", variant, rung.Rating, median, 100*fair)
			if median > twoRungs || fair < fairFloor(strength, newcomer.Ladder[i+1:]) {
				t.Errorf("%s: a player of %d is not placed", variant, rung.Rating)
			}
		}
	}
}

// fairFloor is the least share of players whose next match must be a contest. It is
// lower only if the very next rung is none, since one good run leads there.
func fairFloor(strength rating.Rating, above []Rung) float64 {
	if len(above) > 0 && strength.Expected(above[0].Rating) <= 0.1 {
		return 2.0 / 3
	}
	return 0.75
}

func TestOneUpsetDoesNotSinkANewcomer(t *testing.T) {
	c := New(profile.Guest())
	result := c.Count(played(t, ai.Opponents()[0], rules.BlackWins))
	if points := c.Standing(variant).Rating.Points(); points != 700 || strings.Contains(result.Text+result.Short, "00") {
		t.Errorf("the rating is %d, and is given as %q and %q", points, result.Text, result.Short)
	}
	// A game from before there was a limit is rated as it was then.
	old := countedGame{Variant: variant.String(), Computer: rules.Black.String(), Rating: 325, Result: rules.BlackWins.String()}
	if s := standingOf(variant, profile.Experience{}, []countedGame{old}); s.Rating.Points() != 100 {
		t.Errorf("it has become %d", s.Rating.Points())
	}
}

func TestLosingEveryGameLeadsDownToTheWeakest(t *testing.T) {
	c := New(profile.Guest())
	next := c.Standing(variant).EvenMatch()
	for range PlacingGames {
		next = c.Count(played(t, next.Opponent, rules.BlackWins)).Next
	}
	s := c.Standing(variant)
	if falls := slices.IsSortedFunc(s.Ratings, func(a, b int) int { return b - a }); !falls || next.Opponent != s.Ladder[0].Opponent {
		t.Errorf("the ratings are %v, and %s is next", s.Ratings, next.Opponent)
	}
}

func TestClimbingFromTheBottomPlacesNobodyAtTheTop(t *testing.T) {
	c := New(profile.Guest())
	var result *Result
	for range PlacingGames {
		s := c.Standing(variant)
		result = c.Count(played(t, s.Next().Opponent, rules.WhiteWins))
	}
	s := c.Standing(variant)
	if points := fmt.Sprint(s.Rating.Points()); !slices.IsSorted(s.Ratings) || s.Rating.Points() > 1500 ||
		!strings.Contains(result.Text, "Your rating: "+points) {
		t.Errorf("%v: %s", s.Ratings, result.Text)
	}
}

func TestTheCommonestMistakeComesFromKeptReviews(t *testing.T) {
	user := newUser(t)
	record := played(t, "Page", rules.BlackWins, "e4", "e6", "Qh5", "d6", "Qxh7", "Rxh7")
	save(t, user, record)
	save(t, user, record)
	c := caughtUp(t, user)
	if mistakes := c.Mistakes(t.Context())[variant]; mistakes.Games != 0 {
		t.Errorf("before any review: %v", mistakes)
	}
	list, err := review.Mistakes(t.Context(), record.Game, review.Options{Dir: user.ReviewsDir, Player: rules.WhiteSeat})
	if err != nil || len(list) == 0 {
		t.Fatalf("%d puzzles: %v", len(list), err)
	}
	if mistakes := c.Mistakes(t.Context())[variant]; mistakes.Games != 1 || len(mistakes.Kinds) == 0 || !strings.Contains(mistakes.String(), "piece") {
		t.Errorf("after it: %v", mistakes)
	}
}
