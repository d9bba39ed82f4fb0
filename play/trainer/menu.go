package trainer

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"errant/play/review"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
)

// A Destination is where a choice leads: to a [Menu], a [Mode], a [Report], an [Example] or a [NewGame].
type Destination any

// NewGame is the form for a new game of a variant.
type NewGame struct{ Variant rules.Variant }

// An Example is an annotated game, to step through or to hear line by line.
type Example struct {
	Replay *study.Replay
	Story  func(rules.Letters) []string
}

// A Menu is some choices, which change with the player's progress.
type Menu struct {
	Title, Intro string
	Choices      func() []Choice
	// InOrder is set if the choices are steps, and Once if the menu is not to be returned to.
	InOrder, Once bool
	// Resume, if not nil, is where the player left off.
	Resume Destination
}

// A Choice is one thing on a menu.
type Choice struct {
	Label, Detail, About string
	Open                 func() Destination
}

func to(place Destination) func() Destination { return func() Destination { return place } }

// Menu returns a game's first menu.
func (t *Trainer) Menu(variant rules.Variant) Menu {
	return Menu{Title: "Puzzles and lessons", Choices: func() []Choice {
		standing := t.progress().Standing(variant)
		daily := "not tried yet"
		if standing.DailyDone {
			daily = "done"
		}
		choices := []Choice{
			{"Rated puzzles", fmt.Sprint("your rating ", standing.Rating),
				"A mixture near your rating, with more of your weak themes. Those that you miss come back later.", to(t.Rated(variant, ""))},
			{"Daily puzzle", daily, "The same for everyone, and a new one each day.",
				to(t.List("Daily puzzle", []puzzles.Puzzle{puzzles.Daily(variant, time.Now())}))},
			{"Lessons", fmt.Sprintf("%d of %d", len(standing.LessonsDone), len(puzzles.Lessons(variant))),
				"From orthodox chess to a first game, in five minutes.", to(t.Lessons(variant))},
			{"By theme", "", "Practise one idea at a time. Each begins with an introduction and an example.", to(t.themes(variant))},
			{"Streak", fmt.Sprint("best ", standing.BestStreak),
				"They get harder until you miss one. No hints, and one skip.", to(t.streak(variant))},
			{"Rush", fmt.Sprint("best ", standing.BestRush),
				"Solve all that you can in three minutes, before your third miss. The clock stops between puzzles.", to(t.rush(variant))},
		}
		list := func(title, about string, list []puzzles.Puzzle) {
			if len(list) > 0 {
				choices = append(choices, Choice{title, strconv.Itoa(len(list)), about, to(t.List(title, list))})
			}
		}
		list("Missed puzzles", "Try them again now, without waiting for them to come back.", standing.Missed)
		list("From your games", "The mistakes that you kept from reviews.", standing.Kept)
		if len(puzzles.Drills(variant)) > 0 {
			choices = append(choices, Choice{"Endgame drills", "", "Won endings with few men, from ever new positions.", to(drills(variant))})
		}
		if count := review.CountExamples(variant); count > 0 {
			choices = append(choices, Choice{"Annotated games", strconv.Itoa(count),
				"Computer games with a lesson in them, and the review's notes.", func() Destination { return annotated(variant) }})
		}
		return append(choices, Choice{"Progress", "", "Your rating over time, and how you do in each theme.",
			func() Destination { return t.report(variant) }})
	}}
}

func (t *Trainer) themes(variant rules.Variant) Menu {
	return Menu{Title: variant.Title() + " · themes", Choices: func() (choices []Choice) {
		weak := t.progress().WeakThemes(variant)
		for _, theme := range puzzles.Themes(variant) {
			_, tried, all := t.progress().CountPuzzles(variant, theme)
			detail := fmt.Sprintf("%d of %d", tried, all)
			if slices.Contains(weak, theme) {
				detail = "weak, " + detail
			}
			choices = append(choices, Choice{theme.Title(), detail, theme.About(), func() Destination { return t.theme(variant, theme) }})
		}
		return choices
	}}
}

func drills(variant rules.Variant) Menu {
	return Menu{Title: variant.Title() + " · endgame drills", Choices: func() (choices []Choice) {
		for _, d := range puzzles.Drills(variant) {
			choices = append(choices, Choice{d.Title, d.Length(), d.About, to(drill(d))})
		}
		return choices
	}}
}

func annotated(variant rules.Variant) Menu {
	examples := review.Examples(variant)
	return Menu{Title: variant.Title() + " · annotated computer games", Choices: func() (choices []Choice) {
		for _, example := range examples {
			choices = append(choices, Choice{example.Title, "", example.Lesson, func() Destination {
				return Example{study.NewReplay(example.Record()), example.Story}
			}})
		}
		return choices
	}}
}

// Lessons returns the menu of a game's lessons.
func (t *Trainer) Lessons(variant rules.Variant) Menu {
	lessons := puzzles.Lessons(variant)
	menu := Menu{Title: variant.Title() + " · lessons", InOrder: true, Choices: func() (choices []Choice) {
		done := t.progress().Standing(variant).LessonsDone
		for i, lesson := range lessons {
			mark := ""
			if slices.Contains(done, lesson.ID) {
				mark = "done"
			}
			choices = append(choices, Choice{lesson.Title, mark, lesson.Text, to(t.lessonsFrom(variant, i))})
		}
		return choices
	}}
	if i := slices.IndexFunc(menu.Choices(), func(c Choice) bool { return c.Detail == "" }); i >= 0 {
		menu.Resume = t.lessonsFrom(variant, i)
	}
	return menu
}

// OfferLessons returns the menu to show in place of the new-game form, if a game
// has been picked for the first time.
func (t *Trainer) OfferLessons(setup rules.Setup) (offer Menu, due bool) {
	variant := setup.Variant
	// Where the answer cannot be remembered, the question would come every time.
	if t.path == "" || !slices.Contains(puzzles.Games(), variant) || setup != variant.Start() ||
		t.progress().Standing(variant).LessonsOffered || t.warning != nil {
		return Menu{}, false
	}
	answer := func(place Destination) func() Destination {
		return func() Destination {
			t.warning = t.progress().RecordOffer(variant)
			return place
		}
	}
	return Menu{Title: "New to " + variant.Title() + "?", Intro: variant.Goal(), Once: true, Choices: func() []Choice {
		return []Choice{
			{"Take the lessons", "five minutes", fmt.Sprintf("%d short steps on the board, and then your first game.", len(puzzles.Lessons(variant))),
				answer(t.lessonsFrom(variant, 0))},
			{"Play at once", "", "You will not be asked again. The lessons stay in the menu, with the puzzles.", answer(NewGame{variant})},
		}
	}}, true
}
