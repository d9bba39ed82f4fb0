package review

import (
	"errors"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"errant/ai/engine"
	judging "errant/ai/review"
	"errant/rules"
	"errant/saves"
)

const (
	// Both sides blunder: Black leaves the queen to be taken, and White does not take it.
	blunders = `[Variant "knightmate"] 1. e4 e5 2. h3 Qg5 3. d3 Qf4 4. a3 Qh6 5. Bxh6 gxh6 *`
	// The queen goes where a ghost may take it. In the game none does.
	unpunished = `[Variant "ghostrider"] 1. e4 Gh6 2. Qh5 a6 {resigns} 1-0`
	punished   = `[Variant "ghostrider"] 1. e4 Gf6 2. Qh5 Gxh5 0-1`
)

func read(t testing.TB, pgn string) *saves.Record {
	t.Helper()
	record, err := saves.First(saves.Read(strings.NewReader(pgn), saves.ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	return record
}

func open(t testing.TB, pgn string, options Options) *Review {
	t.Helper()
	options.Nodes = 12_000
	r, err := New(read(t, pgn).Game, options)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func finished(t testing.TB, pgn string, options Options) *Review {
	t.Helper()
	r := open(t, pgn, options)
	for range r.Run(t.Context()) {
	}
	return r
}

// withoutViews drops the views, which differ from one reading of a game to another.
func withoutViews(verdicts []judging.Verdict) []judging.Verdict {
	for i := range verdicts {
		verdicts[i].Before = nil
		if len(verdicts[i].Refutation) == 0 {
			verdicts[i].Refutation = nil
		}
	}
	return verdicts
}

func TestThePlayersTurnsComeFirstAndChangeNoVerdict(t *testing.T) {
	var reviews [][]judging.Verdict
	for _, side := range []rules.Color{rules.White, rules.Black} {
		r := open(t, blunders, Options{Player: rules.SeatOf(side)})
		if come := slices.Collect(r.Run(t.Context())); len(come) != 10 || come[0].By() != side {
			t.Errorf("for %s, %d verdicts came, and the first on %s", side, len(come), come[0].By())
		}
		reviews = append(reviews, withoutViews(r.Verdicts()))
	}
	if !reflect.DeepEqual(reviews[0], reviews[1]) {
		t.Error("the verdicts depend on who asks")
	}
}

func TestAStoppedReviewGoesOnToTheSameVerdicts(t *testing.T) {
	r := open(t, blunders, Options{})
	for range r.Run(t.Context()) {
		break
	}
	for range r.Run(t.Context()) {
	}
	if !reflect.DeepEqual(withoutViews(r.Verdicts()), withoutViews(finished(t, blunders, Options{}).Verdicts())) {
		t.Error("stopping changes the verdicts")
	}
}

func TestACachedReviewOpensWithNoSearch(t *testing.T) {
	for _, pgn := range []string{blunders, unpunished, `[Variant "peaceful"] 1. Nf3,e4 Nf6,e5 2. Nd4,Qh5 Nc6,g6 3. Nc3,a3 *`} {
		options := Options{Dir: t.TempDir()}
		first, again := finished(t, pgn, options), open(t, `[White "Renamed"]`+pgn, options)
		if got, want := withoutViews(again.Verdicts()), withoutViews(first.Verdicts()); !reflect.DeepEqual(got, want) {
			t.Errorf("cached:\n%+v\nwant:\n%+v", got, want)
		}
		if other, _ := New(read(t, pgn).Game, options); len(other.Verdicts()) > 0 {
			t.Error("a review of another size is taken")
		}
		Forget(options.Dir, read(t, pgn).Game)
		if len(open(t, pgn, options).Verdicts()) > 0 {
			t.Error("a forgotten review is still there")
		}
	}
}

func TestAReviewByAnotherEngineIsRecomputed(t *testing.T) {
	options := Options{Dir: t.TempDir()}
	path := finished(t, blunders, options).cachePath
	stored, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	stale := strings.Replace(string(stored), engine.ID(), "search 0", 1)
	if err := os.WriteFile(path, []byte(stale), 0o600); err != nil {
		t.Fatal(err)
	}
	if len(open(t, blunders, options).Verdicts()) > 0 {
		t.Error("another engine's review is taken")
	}
	finished(t, blunders, options)
	if len(open(t, blunders, options).Verdicts()) == 0 {
		t.Error("the new review did not replace it")
	}
}

func TestACachedBestLineMayBeATryThatIsRefused(t *testing.T) {
	r := open(t, `[Variant "ghostrider"] 1. e4 Gf6 2. a3 1-0`, Options{})
	verdict := r.turns[2].Verdict
	b8, f6 := rules.SquareAt(1, 7), rules.SquareAt(5, 5)
	cached := cachedVerdict{Best: "exd5", Chances: 0.2, BestChances: 0.6, BestLine: []string{"exd5"}, Placement: b8.Set().With(f6)}
	if err := cached.restore(&verdict); err != nil || !slices.Equal(verdict.BestLine, []rules.Action{verdict.Best}) {
		t.Errorf("got %v, %v", verdict.BestLine, err)
	}
}

func TestANewerReviewIsLeftAloneAndADamagedOneIsReplaced(t *testing.T) {
	const short = "1. e4 e5 1-0"
	for content, isLeftAlone := range map[string]bool{`{"version":99,"turns":"other"}`: true, `{"version":1,"tu`: false} {
		options := Options{Dir: t.TempDir()}
		path := cachePath(options.Dir, read(t, short).Game)
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		finished(t, short, options)
		if after, _ := os.ReadFile(path); (string(after) == content) != isLeftAlone {
			t.Errorf("a review turned %s into %s", content, after)
		}
		Forget(options.Dir, read(t, short).Game)
		if _, err := os.Stat(path); (err == nil) != isLeftAlone {
			t.Errorf("forgetting %s left %v", content, err)
		}
	}
}

func FuzzCachedReview(f *testing.F) {
	cached, err := os.ReadFile(finished(f, unpunished, Options{Dir: f.TempDir()}).cachePath)
	if err != nil {
		f.Fatal(err)
	}
	f.Add(cached)
	f.Add(cached[:len(cached)/2])
	f.Add([]byte(strings.ReplaceAll(string(cached), "Gxh5", "Gxa1")))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := open(t, unpunished, Options{})
		if cached, err := cacheFormat.Decode(data); err == nil {
			r.restore(cached)
		}
		if done, all := r.Progress(); done != 0 && done != all {
			t.Errorf("%d of %d verdicts were taken", done, all)
		}
		r.Annotate(read(t, unpunished), rules.EngineLetters)
	})
}

func TestAnUnfinishedGhostriderGameIsNotReviewed(t *testing.T) {
	if _, err := New(read(t, `[Variant "ghostrider"] 1. e4 Gf6 *`).Game, Options{}); !errors.Is(err, ErrSecret) {
		t.Errorf("got %v", err)
	}
}

func TestAMateIsNeverMarked(t *testing.T) {
	// For all that Black knows, a ghost guards f2.
	verdicts := finished(t, `[Variant "ghostrider"] 1. e4 e5 2. Gc3 Bc5 3. Gd5 Qh4 4. Gxc7+ Kd8 5. Gxa8 Qxf2# 0-1`, Options{}).Verdicts()
	if last := verdicts[len(verdicts)-1]; last.IsMarked() || last.WhiteShare() != 0 {
		t.Errorf("got %+v", last)
	}
}

func TestAccuracyFallsWithWhatWasGivenAway(t *testing.T) {
	r := finished(t, punished, Options{})
	white, _ := r.Accuracy(rules.White)
	if black, _ := r.Accuracy(rules.Black); white > 60 || black < 80 || black > 100 {
		t.Errorf("White gave up a queen and has %.0f%%; Black has %.0f%%", white, black)
	}
	if _, known := finished(t, `[Variant "knightmate"] 1. e4 *`, Options{}).Accuracy(rules.Black); known {
		t.Error("Black has an accuracy without a turn")
	}
}

func TestAnnotationKeepsTheGameAndAddsNothingTwice(t *testing.T) {
	for pgn, wants := range map[string][]string{
		blunders:            {"Qf4 $4 {A blunder. Puts the queen on f4, where the bishop on c1 takes it, and White wins a queen for a bishop.", "({The answer to Qf4:} 4. Bxf4", "[WhiteAccuracy "},
		"1. f3 e5 2. g4! *": {"g4 $4 {Marked ! before the review. A blunder. The pawn can no longer block a check on g3, which allows mate in 1."},
		punished:            {"Qh5 $2 {A mistake. Puts the queen on h5, where a ghost takes it (", "% likely: it needs a ghost on f6).", "(2. "},
		unpunished:          {"b8 and f6, Gxh5 follows.", "(2. ", "{resigns}"},
	} {
		r, written := finished(t, pgn, Options{}), []string{pgn}
		for i := range 2 {
			var out strings.Builder
			if err := saves.Write(&out, r.Annotate(read(t, written[i]), rules.EngineLetters)); err != nil {
				t.Fatal(err)
			}
			written = append(written, out.String())
		}
		if before, after := read(t, pgn).Game, read(t, written[2]).Game; cachePath(".", before) != cachePath(".", after) ||
			before.Outcome() != after.Outcome() || written[1] != written[2] {
			t.Errorf("once:\n%s\ntwice:\n%s", written[1], written[2])
		}
		for _, want := range wants {
			if !strings.Contains(strings.Join(strings.Fields(written[1]), " "), want) {
				t.Errorf("no %q in:\n%s", want, written[1])
			}
		}
	}
}

func TestAStoredReviewWithAFalseDrawIsRecomputed(t *testing.T) {
	pgn, err := os.ReadFile("testdata/twofold.pgn")
	if err != nil {
		t.Fatal(err)
	}
	stored, err := os.ReadFile("testdata/twofold-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	options := Options{Dir: t.TempDir()}
	if err := os.WriteFile(open(t, string(pgn), options).cachePath, stored, 0o600); err != nil {
		t.Fatal(err)
	}
	finished(t, string(pgn), options)
	verdicts := open(t, string(pgn), options).Verdicts()
	if len(verdicts) != 7 || slices.ContainsFunc(verdicts, func(v judging.Verdict) bool { return v.IsMistake() }) {
		t.Errorf("the review that is stored now has %+v", verdicts)
	}
}
