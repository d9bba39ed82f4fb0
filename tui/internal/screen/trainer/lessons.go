package trainer

import (
	"context"
	"fmt"
	"slices"

	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
)

// NewLessons returns the list of a game's lessons.
func NewLessons(env *ui.Env, variant rules.Variant) ui.Screen {
	return new(newChooser(env, variant.Title()+" · lessons", func() (rows []row) {
		done := env.Progress().Standing(variant).LessonsDone
		for i, lesson := range puzzles.Lessons(variant) {
			mark := ""
			if slices.Contains(done, lesson.ID) {
				mark = "✓ done"
			}
			rows = append(rows, row{fmt.Sprintf("%d. %s", i+1, lesson.Title), mark, lesson.Text,
				func() { env.Push(newBoard(env, &taught{env: env, variant: variant, at: i})) }})
		}
		return rows
	}))
}

// OfferLessons returns the screen to show in place of the new-game form, if a
// game has been picked for the first time.
func OfferLessons(env *ui.Env, setup rules.Setup) (screen ui.Screen, due bool) {
	variant := setup.Variant
	// Where the answer cannot be remembered, the question would come every time.
	if env.ProgressPath == "" || !slices.Contains(puzzles.Games(), variant) || setup != variant.Start() ||
		env.Progress().Standing(variant).LessonsOffered || env.ProgressWarning != nil {
		return nil, false
	}
	answer := func(then func()) func() {
		return func() {
			env.ProgressWarning = env.Progress().RecordOffer(variant)
			then()
		}
	}
	offer := newChooser(env, "New to "+variant.Title()+"?", func() []row {
		return []row{
			{"Take the lessons", "five minutes", fmt.Sprintf("%d short steps on the board, and then your first game.", len(puzzles.Lessons(variant))),
				answer(func() { env.Replace(newBoard(env, &taught{env: env, variant: variant})) })},
			{"Play at once", "", "You will not be asked again. The lessons stay in the menu, with the puzzles.",
				answer(func() { env.Redirect(ui.NewGame{Setup: setup}) })},
		}
	})
	offer.intro = variant.Goal()
	return &offer, true
}

// taught is a game's lessons, from one of them on. They lead to a game.
type taught struct {
	env     *ui.Env
	variant rules.Variant
	at      int
}

func (t *taught) next() *exercise {
	lessons := puzzles.Lessons(t.variant)
	if t.at == len(lessons) {
		t.env.ProgressWarning = t.env.Progress().RecordOffer(t.variant)
		t.env.Redirect(ui.NewGame{Setup: t.variant.Start()})
		return nil
	}
	lesson := lessons[t.at]
	t.at++
	e := &exercise{
		title:   fmt.Sprintf("Lesson %d of %d", t.at, len(lessons)),
		heading: lesson.Title, text: lesson.Text, onward: "Next lesson", lesson: true,
		start: func(_ context.Context, letters rules.Letters) (*puzzles.Session, error) { return lesson.Start(letters) },
		finish: func() {
			t.env.ProgressWarning = t.env.Progress().RecordLesson(lesson)
		},
	}
	if t.at == len(lessons) {
		e.onward = "Play a game"
	}
	return e
}

func (*taught) forbid(request) error { return nil }
