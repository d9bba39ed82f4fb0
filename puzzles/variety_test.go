package puzzles

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"errant/rules"
)

// practise has a simulated player try so many rated puzzles, and returns them.
func practise(t *testing.T, p *Progress, v rules.Variant, n int, result func(Puzzle) Result) (met []Puzzle) {
	t.Helper()
	for range n {
		puzzle, _ := p.Next(v, "")
		record(t, p, puzzle, result(puzzle))
		met = append(met, puzzle)
	}
	return met
}

func always(result Result) func(Puzzle) Result { return func(Puzzle) Result { return result } }

func wantMixed(t *testing.T, met []Puzzle) {
	t.Helper()
	for i, puzzle := range met {
		if puzzle.Retired {
			t.Errorf("%s is retired", puzzle.ID)
		}
		for _, theme := range puzzle.Themes {
			if i >= 2 && slices.Contains(met[i-1].Themes, theme) && slices.Contains(met[i-2].Themes, theme) {
				t.Errorf("puzzle %d is the third running of %s", i+1, theme)
			}
			if theme.Example(puzzle.Variant).ID == puzzle.ID {
				t.Errorf("%s is the example of %s", puzzle.ID, theme)
			}
		}
	}
}

func TestBeginnersStartWithEasyMatesAndMeetManyThemes(t *testing.T) {
	seeds := uint64(2)
	if *proveAll {
		seeds = 50
	}
	for _, v := range Games() {
		for _, result := range []Result{Failed, Solved} {
			fewest := len(Themes(v))
			for seed := range seeds {
				p, _ := open(t, "")
				p.random = rand.New(rand.NewPCG(seed, 7))
				met := practise(t, p, v, 20, always(result))
				wantMixed(t, met)
				easy := All(v)[len(All(v))/5].Rating
				for _, first := range met[:2] {
					if first.Goal != Mate || first.Turns != 1 || first.Rating > easy {
						t.Errorf("%s: a beginner is set %s in %d, rated %d", v, first.Goal, first.Turns, first.Rating)
					}
				}
				fewest = min(fewest, len(slices.DeleteFunc(Themes(v), func(theme Theme) bool { return len(withTheme(slices.Clone(met), theme)) == 0 })))
			}
			t.Logf("%s, result %d: at least %d themes", v, result, fewest)
			if fewest < 5 {
				t.Errorf("%s: a beginner with result %d meets %d themes", v, result, fewest)
			}
		}
	}
}

func TestTheMixtureOutlastsRestartsComebacksAndStreaks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress.json")
	p, clock := open(t, path)
	var met []Puzzle
	for range 15 {
		met = append(met, practise(t, p, rules.Peaceful, 1, always(Failed))...)
		clock.Time = clock.Add(retryDelays[0])
		p, _ = open(t, path)
		p.now = clock.now
	}
	for n := range 15 {
		met = append(met, p.NextInStreak(rules.Peaceful, n))
	}
	wantMixed(t, met)
}

func TestAWeakThemeIsNamedAndSetMoreOften(t *testing.T) {
	const theme, n = "commoner-mate", 80
	var shares [2]int
	for i, missed := range []Theme{"", theme} {
		p, _ := open(t, "")
		luck := rand.New(rand.NewPCG(8, 8))
		met := practise(t, p, game, n, func(puzzle Puzzle) Result {
			if slices.Contains(puzzle.Themes, missed) || puzzle.Rating > 1300 && !slices.Contains(puzzle.Themes, theme) && luck.IntN(2) == 0 {
				return Failed
			}
			return Solved
		})
		wantMixed(t, met)
		shares[i] = len(withTheme(met, theme))
		if weak := p.WeakThemes(game); slices.Contains(weak, theme) != (missed == theme) {
			t.Errorf("one who misses %q is weak at %v", missed, weak)
		}
	}
	t.Log(shares)
	if 2*shares[1] < 3*shares[0] {
		t.Errorf("of %d puzzles, %d have the theme if it is weak, and %d if not", n, shares[1], shares[0])
	}
}

func TestEveryThemeHasAnIntroductionAndAnExample(t *testing.T) {
	for _, text := range themeTexts {
		if text.advice == "" {
			t.Errorf("%s has no introduction", text.theme)
		}
	}
	for _, v := range Games() {
		for _, theme := range Themes(v) {
			if example := theme.Example(v); example.Retired || example.Variant != v || !slices.Contains(example.Themes, theme) {
				t.Errorf("%s: the example of %s is %+v", v, theme, example)
			}
		}
	}
}
