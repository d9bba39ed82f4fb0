package trainer

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"errant/play/matchup"
	"errant/play/review"
	"errant/play/study"
	"errant/puzzles"
	"errant/rules"
)

// A Destination is where a choice leads: to a [Menu], a [Mode], a [Report], an [Example], a [NewGame] or a [FirstGame].
type Destination any

// NewGame is the destination of the form for a game against the computer.
type NewGame struct{ Variant rules.Variant }

// FirstGame is the destination of the game that was set up before the lessons were offered.
type FirstGame struct{ Match matchup.Match }

// An Example is an annotated game.
type Example struct {
	// Replay is for stepping through it on a board.
	Replay *study.Replay
	// Story returns it as lines of text.
	Story func(rules.Letters) []string
}

// A Menu is a list of choices.
type Menu struct {
	Title, Intro string
	// Board, if not nil, is a position to show beside the choices.
	Board *rules.View
	// Choices is a function, since they change with the player's progress.
	Choices func() []Choice
	// Suggested is the index of the choice that the cursor starts on.
	Suggested int
	// Once is true if the menu closes when a choice is made.
	Once bool
	// Resume, if not nil, is where the player left off.
	Resume Destination
}

// A Choice is one entry of a menu.
type Choice struct {
	Label, Detail, About string
	Open                 func() Destination
}

// leadsTo returns a [Choice.Open] for a fixed destination.
func leadsTo(destination Destination) func() Destination {
	return func() Destination { return destination }
}

// Menu returns a game's top menu.
func (t *Trainer) Menu(variant rules.Variant) Menu {
	return Menu{Title: "Puzzles and lessons", Choices: func() []Choice {
		standing := t.progress().Standing(variant)
		return append(t.modeChoices(variant, standing), t.extraChoices(variant, standing)...)
	}}
}

// modeChoices returns the choices that every game's top menu begins with.
func (t *Trainer) modeChoices(variant rules.Variant, standing puzzles.Standing) []Choice {
	daily := "not tried yet"
	if standing.DailyDone {
		daily = "done"
	}
	return []Choice{
		{
			Label: "Rated puzzles", Detail: fmt.Sprint("your rating ", standing.Rating),
			About: "A mixture near your rating, with more of your weak themes. Those that you miss come back later.",
			Open:  leadsTo(t.Rated(variant, "")),
		},
		{
			Label: "Daily puzzle", Detail: daily,
			About: "The same for everyone, and a new one each day.",
			Open:  leadsTo(t.List("Daily puzzle", []puzzles.Puzzle{puzzles.Daily(variant, time.Now())})),
		},
		{
			Label: "Lessons", Detail: fmt.Sprintf("%d of %d", len(standing.LessonsDone), len(puzzles.Lessons(variant))),
			About: "From orthodox chess to a first game, in five minutes.",
			Open:  leadsTo(t.Lessons(variant)),
		},
		{
			Label: "By theme",
			About: "Practise one idea at a time. Each begins with an introduction and an example.",
			Open:  leadsTo(t.themesMenu(variant)),
		},
		{
			Label: "Streak", Detail: fmt.Sprint("best ", standing.BestStreak),
			About: "They get harder until you miss one. No hints, and one skip.",
			Open:  leadsTo(t.streak(variant)),
		},
		{
			Label: "Rush", Detail: fmt.Sprint("best ", standing.BestRush),
			About: "Solve all that you can in three minutes, before your third miss. The explanations wait until the end.",
			Open:  leadsTo(t.rush(variant)),
		},
	}
}

// extraChoices returns the rest of a top menu, without the lists that are empty.
func (t *Trainer) extraChoices(variant rules.Variant, standing puzzles.Standing) (choices []Choice) {
	addList := func(title, about string, list []puzzles.Puzzle) {
		if len(list) > 0 {
			choices = append(choices, Choice{Label: title, Detail: strconv.Itoa(len(list)), About: about, Open: leadsTo(t.List(title, list))})
		}
	}
	addList("Missed puzzles", "Try them again now, without waiting for them to come back.", standing.Missed)
	addList("From your games", "The mistakes that you kept from reviews.", standing.Own)
	if len(puzzles.Drills(variant)) > 0 {
		choices = append(choices, Choice{
			Label: "Endgame drills",
			About: "Won endings with few pieces, from a new position each time.",
			Open:  leadsTo(drillsMenu(variant)),
		})
	}
	if count := review.CountExamples(variant); count > 0 {
		choices = append(choices, Choice{
			Label: "Annotated games", Detail: strconv.Itoa(count),
			About: "Games with a lesson in them, and the review's notes.",
			Open:  func() Destination { return examplesMenu(variant) },
		})
	}
	return append(choices, Choice{
		Label: "Progress",
		About: "Your rating over time, and how you do in each theme.",
		Open:  func() Destination { return t.report(variant) },
	})
}

func (t *Trainer) themesMenu(variant rules.Variant) Menu {
	return Menu{Title: variant.Title() + " · themes", Choices: func() (choices []Choice) {
		weak := t.progress().WeakThemes(variant)
		for _, theme := range puzzles.Themes(variant) {
			_, tried, all := t.progress().CountPuzzles(variant, theme)
			detail := fmt.Sprintf("%d of %d", tried, all)
			if slices.Contains(weak, theme) {
				detail = "weak, " + detail
			}
			open := func() Destination { return t.theme(variant, theme) }
			choices = append(choices, Choice{Label: theme.Title(), Detail: detail, About: theme.About(), Open: open})
		}
		return choices
	}}
}

func drillsMenu(variant rules.Variant) Menu {
	return Menu{Title: variant.Title() + " · endgame drills", Choices: func() (choices []Choice) {
		for _, d := range puzzles.Drills(variant) {
			choices = append(choices, Choice{Label: d.Title, Detail: d.Length(), About: d.About, Open: leadsTo(drillMode(d))})
		}
		return choices
	}}
}

func examplesMenu(variant rules.Variant) Menu {
	examples := review.Examples(variant)
	return Menu{Title: variant.Title() + " · annotated games", Choices: func() (choices []Choice) {
		for _, example := range examples {
			open := func() Destination { return Example{Replay: study.NewReplay(example.Record()), Story: example.Story} }
			choices = append(choices, Choice{Label: example.Title, About: example.Lesson, Open: open})
		}
		return choices
	}}
}

// Lessons returns the menu of a game's lessons, which resumes at the first that is not done.
func (t *Trainer) Lessons(variant rules.Variant) Menu {
	lessons := puzzles.Lessons(variant)
	modeOf := func(lesson puzzles.Lesson) Mode { return t.lessonsFrom(variant, lesson, NewGame{Variant: variant}) }
	menu := Menu{Title: variant.Title() + " · lessons", Choices: func() (choices []Choice) {
		done := t.progress().Standing(variant).LessonsDone
		for _, lesson := range lessons {
			choice := Choice{Label: lesson.Title, About: lesson.Text, Open: leadsTo(modeOf(lesson))}
			switch {
			case slices.Contains(done, lesson.ID):
				choice.Detail = "done"
			case lesson.Further:
				choice.Detail = "after a first game"
			}
			choices = append(choices, choice)
		}
		return choices
	}}
	if i := slices.IndexFunc(menu.Choices(), func(c Choice) bool { return c.Detail != "done" }); i >= 0 {
		menu.Suggested = i
		menu.Resume = modeOf(lessons[i])
	}
	return menu
}

// OfferLessons returns the menu to show before a player's first game of a variant, unless
// it has been shown. Either choice leads to that game in the end.
func (t *Trainer) OfferLessons(variant rules.Variant, match matchup.Match) (offer Menu, due bool) {
	// If the answer cannot be saved, the question would come every time.
	if t.path == "" || !slices.Contains(puzzles.Games(), variant) {
		return Menu{}, false
	}
	standing := t.progress().Standing(variant) // This sets t.warning if the file cannot be used.
	if standing.LessonsOffered || t.warning != nil {
		return Menu{}, false
	}
	recordAndOpen := func(destination Destination) func() Destination {
		return func() Destination {
			t.warning = t.progress().RecordOffer(variant)
			return destination
		}
	}
	lessons := lessonSeries(variant, false)
	game := FirstGame{Match: match}
	start, _ := rules.NewGame(variant.Start()) // The usual start is valid.
	return Menu{Title: "New to " + variant.Title() + "?", Intro: variant.Goal(), Board: start.View(rules.WhiteSeat), Once: true, Choices: func() []Choice {
		return []Choice{
			{
				Label: "Take the lessons", Detail: "a few minutes",
				About: fmt.Sprintf("%d short steps on the board, and then your game.", len(lessons)),
				Open:  recordAndOpen(t.lessonsFrom(variant, lessons[0], game)),
			},
			{
				Label: "Play at once",
				About: "You will not be asked again. The lessons are in the menu, under Learn.",
				Open:  recordAndOpen(game),
			},
		}
	}}, true
}
