package career

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"errant/ai"
	"errant/play/profile"
	"errant/play/terms"
	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

func withExperience(name string) *Career {
	user := profile.Guest()
	user.Settings.Experience = name
	return New(user)
}

func TestWhoIsNext(t *testing.T) {
	const win, draw, loss = rules.WhiteWins, rules.Draw, rules.BlackWins
	type step struct {
		against ai.Opponent
		result  rules.Result
		unrated terms.Reason
		next    ai.Opponent
	}
	for _, c := range []struct {
		experience string
		first      ai.Opponent
		steps      []step
	}{
		{"unknown", "Page", []step{{"Page", win, "", "Shepherd"}, {"Shepherd", draw, "", "Shepherd"}, {"Paladin", win, "", "Marshal"}}},
		{"new", "Page", []step{{"Page", loss, "", "Page"}, {"Page", win, terms.Hint, "Page"}, {"Page", win, "", "Shepherd"}}},
		{"casual", "Herald", []step{{"Herald", draw, "", "Herald"}, {"Herald", win, "", "Goose"}, {"Goose", loss, terms.Takeback, "Herald"}}},
		{"club", "Squire", []step{{"Squire", loss, terms.EndedEarly, "Squire"}, {"Squire", loss, "", "Goose"}, {"Goose", win, "", "Miser"}}},
		{"strong", "Wraith", []step{{"Wraith", win, "", "Cavalier"}, {"Page", loss, terms.Hint, "Cavalier"}}},
	} {
		career := withExperience(c.experience)
		if first := career.Standing(variant).Next().Opponent; first != c.first {
			t.Errorf("%s starts with %s", c.experience, first)
		}
		for i, step := range c.steps {
			game := played(t, step.against, step.result)
			if step.unrated != "" {
				terms.Unrate(game, step.unrated)
			}
			if next := career.Count(game).Next.Opponent; next != step.next {
				t.Errorf("%s: after game %d, %s is next", c.experience, i+1, next)
			}
		}
	}
}

func TestEveryAnswerToWhoIsNextIsTheSame(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, experience := range []string{"unknown", "new", "casual", "club", "strong"} {
		c := withExperience(experience)
		for range 20 {
			opponent := c.Standing(variant).Next().Opponent
			if random.IntN(4) == 0 {
				opponent = ai.Opponents()[random.IntN(len(ai.Opponents()))]
			}
			result := []rules.Result{rules.WhiteWins, rules.Draw, rules.BlackWins}[random.IntN(3)]
			before := c.Standing(variant).Next()
			said := c.Count(played(t, opponent, result))
			s := c.Standing(variant)
			next := s.Next()
			if said.Next != next || !strings.Contains(said.Advice, next.Title()) || !strings.Contains(s.Totals(), next.Title()) || s.Status(next) != "next" {
				t.Fatalf("%s is next, but the game said %q and the totals %q", next.Opponent, said.Advice, s.Totals())
			}
			if result == rules.BlackWins && opponent == before.Opponent && next.Rating > before.Rating {
				t.Fatalf("a loss to %s leads to %s", opponent, next.Opponent)
			}
		}
	}
}

func TestOnlyAPlayerWhoHasNotMetTheComputerIsAskedAndOnlyOnce(t *testing.T) {
	for name, prepare := range map[string]func(*profile.Profile) error{
		"an answer":      func(user *profile.Profile) error { return New(user).SetExperience(profile.Experiences[0]) },
		"a counted game": func(user *profile.Profile) error { New(user).Count(played(t, "Page", rules.Draw)); return nil },
		"a game in the library": func(user *profile.Profile) error {
			save(t, user, finishedWithoutID(t, "Page", rules.WhiteWins, "e4"))
			return nil
		},
	} {
		user := newUser(t)
		if !New(user).NeedsExperience(t.Context()) {
			t.Fatal("a new user is not asked")
		}
		if err := prepare(user); err != nil {
			t.Fatal(err)
		}
		if New(profile.Load()).NeedsExperience(t.Context()) {
			t.Errorf("a user is asked after %s", name)
		}
	}
}

func TestAGameWithAFriendSaysNothingOfExperience(t *testing.T) {
	c := New(newUser(t))
	game := played(t, "Page", rules.Draw)
	game.Players = [2]saves.Player{{Name: "Ann"}, {Name: "Bo"}}
	if c.Count(game) == nil || !c.NeedsExperience(t.Context()) {
		t.Error("the game was not counted, or the user is not asked")
	}
}

func TestUntilAGameIsFinishedTheLatestIsTheLastOneStarted(t *testing.T) {
	user := profile.Guest()
	c := New(user)
	if err := user.Settings.Change(func(s *saves.Settings) { s.Variant = rules.Ghostrider.String() }); err != nil {
		t.Fatal(err)
	}
	if latest := c.Latest(); latest != rules.Ghostrider {
		t.Errorf("it is %v", latest)
	}
}

func TestFurtherLessonsAreSuggestedAfterAFirstGame(t *testing.T) {
	user := newUser(t)
	user.Settings.Variant = variant.String()
	progress, _ := puzzles.OpenProgress(user.ProgressPath)
	lessons := puzzles.Lessons(variant)
	c := New(user)
	finish := func(lesson puzzles.Lesson) {
		if err := progress.RecordLesson(lesson); err != nil {
			t.Fatal(err)
		}
	}
	finish(lessons[0])
	counts := []int{c.Today().FurtherLessons}
	c.Count(played(t, "Page", rules.Draw))
	counts = append(counts, c.Today().FurtherLessons)
	finish(lessons[len(lessons)-1])
	counts = append(counts, c.Today().FurtherLessons)
	if !slices.Equal(counts, []int{0, 1, 0}) {
		t.Errorf("before the game, after it and after the lesson there are %v", counts)
	}
}
