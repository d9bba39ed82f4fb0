package trainer

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/play/matchup"
	"errant/play/trainer"
	"errant/puzzles"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// fixture drives the trainer, with progress kept at a path.
type fixture struct {
	*uitest.Driver
	t       *testing.T
	env     *ui.Env
	trainer *trainer.Trainer
}

func newFixture(t *testing.T, path string, screen func(*ui.Env, *trainer.Trainer) ui.Screen) *fixture {
	t.Helper()
	env, trainer := uitest.NewEnv(), trainer.NewTrainer(path)
	r := &fixture{uitest.Show(t, env, screen(env, trainer)), t, env, trainer}
	r.waitUntilIdle()
	return r
}

func menuFixture(t *testing.T, path string, variant rules.Variant, choices ...string) *fixture {
	t.Helper()
	r := newFixture(t, path, func(env *ui.Env, trainer *trainer.Trainer) ui.Screen { return NewMenu(env, trainer, variant) })
	for _, choice := range choices {
		r.click(choice)
	}
	return r
}

func practiceFixture(t *testing.T, list ...puzzles.Puzzle) *fixture {
	t.Helper()
	return newFixture(t, "", func(env *ui.Env, trainer *trainer.Trainer) ui.Screen {
		return New(env, trainer, trainer.List("Mine", list))
	})
}

func puzzleAt(variant rules.Variant, fen string, turns int) puzzles.Puzzle {
	pgn := fmt.Sprintf("[Variant %q]\n[FEN %q]\n\n*\n", variant, fen)
	return puzzles.Puzzle{ID: fen, Variant: variant, PGN: pgn, Goal: puzzles.Mate, Turns: turns, Rating: 1000}
}

var (
	twoMates  = puzzleAt(rules.Knightmate, "4k3/8/8/2Q5/8/8/8/4K3 w", 1)
	smothered = puzzleAt(rules.Chess, "5r1k/6pp/7N/3Q4/8/8/8/4K3 w", 2)
	miniature = puzzles.Puzzle{
		Variant: rules.Ghostrider, Goal: puzzles.Survive, Turns: 1,
		PGN: "[Variant \"ghostrider\"]\n\n1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+ *\n",
	}
)

// waitUntilIdle waits for the board's job, and skips to the end of a playing line.
func (r *fixture) waitUntilIdle() {
	r.t.Helper()
	if b, ok := r.Root.Top().(*board); ok {
		r.Until("the job has ended", func() bool { return !b.runner.Working() })
		if b.playback.playing {
			r.Press("enter")
		}
	}
}

func (r *fixture) enter(lines ...string) {
	r.t.Helper()
	for _, line := range lines {
		r.Type(line + "\n")
		r.waitUntilIdle()
	}
}

func (r *fixture) click(text string) {
	r.t.Helper()
	r.Click(text)
	r.waitUntilIdle()
}

// solve types the answers of a copy of the session on the board.
func (r *fixture) solve() {
	r.t.Helper()
	b := r.Root.Top().(*board)
	exercise := b.runner.Exercise()
	guide, err := exercise.Start(r.t.Context(), r.env.Letters())
	for err == nil && !guide.Done() {
		text := r.answerOf(guide)
		action, _ := guide.View().Parse(text, r.env.Letters())
		_, err = guide.Answer(r.t.Context(), action)
		r.enter(text)
		if b.entry.Busy() { // The entry asks before a guess, and in a lesson before a step that ends the game.
			r.enter("yes")
		}
	}
	wentOnAsSolved := b.runner.Exercise() != exercise && b.runner.Exercise().Previous.Right
	if err != nil || !b.runner.Done && !wentOnAsSolved {
		r.t.Fatalf("not solved: %v\n%s", err, r.Text())
	}
}

// answerOf reads the answer from a session's strongest hint.
func (r *fixture) answerOf(guide *puzzles.Session) string {
	for {
		hint, err := guide.Hint(r.t.Context())
		if err != nil {
			r.t.Fatal(err)
		}
		if text, ok := strings.CutPrefix(hint.Text, "Play "); ok {
			text, _, _ = strings.Cut(text, ":")
			return text
		}
		if text, ok := strings.CutPrefix(hint.Text, "The answer is: "); ok {
			return strings.TrimSuffix(text, ".")
		}
	}
}

func TestASecondMateIsAccepted(t *testing.T) {
	for _, mate := range []string{"Qe7", "Qe5"} {
		r := practiceFixture(t, twoMates)
		r.Want("White to play and mate in 1 move.")
		r.enter(mate)
		r.Want("Solved.", "White wins by checkmate.", "(+")
	}
}

func TestAWrongAnswerIsRefutedAndRetried(t *testing.T) {
	r := practiceFixture(t, smothered)
	r.Type("Qd8\n")
	r.Wait("Try again") // The refutation plays by itself.
	r.Want("No: there is a defence", "1... Rxd8", "(-")
	r.Press("enter")
	r.WantNo("Rxd8")
	r.enter("Qg8")
	r.Want("Right. Keep going.", "rook f8 to g8", "Now mate in 1 move.")
	r.enter("Nf7")
	r.Want("Solved.", "(-")
}

func TestHintsSolutionSkipAndBack(t *testing.T) {
	r := practiceFixture(t, smothered, twoMates)
	r.enter("analyse")
	r.Want("First solve it")
	r.enter("hint")
	r.Want("Use the queen on d5.")
	r.enter("hint")
	r.Want("Play Qg8+")
	r.enter("skip")
	r.Want("Mine, 2 of 2")
	r.enter("back")
	r.Want("Mine, 1 of 2")
	r.enter("solution")
	r.Want("White wins by checkmate.", "Your rating: 1000")
	r.WantNo("(-")
	for button, route := range map[string]string{"Analyse": "ui.Study", "Play on": "ui.PlayOn"} {
		r.Click(button)
		if fmt.Sprintf("%T", r.Routes[len(r.Routes)-1]) != route {
			t.Errorf("%s opens %v", button, r.Routes)
		}
		r.Press("esc")
	}
}

func TestGhostriderStepsThroughTheAnnouncements(t *testing.T) {
	r := practiceFixture(t, miniature)
	b := r.Root.Top().(*board)
	r.Want("Black's ghosts are on b8 and g8", "Next (1/7)")
	if shown := b.scene(&ui.Canvas{}).Hidden.Count(); shown != 4 {
		t.Errorf("%d ghosts are shown at the start", shown)
	}
	r.Press("enter", "right", "right", "left", "enter", "enter", "enter", "enter")
	r.Want("survive the ghost check")
	if scene := b.scene(&ui.Canvas{}); scene.Hidden.Count() != 2 || scene.Tracker != [64]float64{} {
		t.Errorf("the board gives the ghosts away: %v", scene.Hidden)
	}
	r.enter("hint")
	if b.scene(&ui.Canvas{}).Tracker == [64]float64{} {
		t.Error("the first hint does not turn the tracker on")
	}
	r.enter("Ke2")
	r.Want("Solved.")
}

func TestAPreludeStatesItsGoalAndCanBePassedOver(t *testing.T) {
	for name, pass := range map[string]func(*fixture){"key": func(r *fixture) { r.Press("end") }, "word": func(r *fixture) { r.enter("end") }} {
		r := practiceFixture(t, miniature)
		r.Want("Coming up: White to play and survive the ghost check", "Next (1/7)")
		pass(r)
		if !r.Root.Top().(*board).entry.Playable() {
			t.Errorf("the %s does not reach the position:\n%s", name, r.Text())
		}
		r.WantNo("✗", "Coming up")
	}
}

func TestThePointIsShownInAnyWindow(t *testing.T) {
	r := practiceFixture(t, twoMates, twoMates)
	r.enter("Qe7")
	r.Wait("Qe7# is mate")
	r.Resize(ui.MinWidth, ui.MinHeight)
	r.enter("", "Qe5")
	r.Wait("Why")
	r.Click("Why")
	r.Want("Qe5# is mate")
}

func TestARushCountsDownAndEndsByItself(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		t.Cleanup(func() { time.Sleep(time.Minute) }) // for the last ticks
		r := menuFixture(t, "", rules.Knightmate, "Rush")
		wait := func(seconds int) {
			for range seconds {
				time.Sleep(time.Second)
				synctest.Wait()
				r.Drain()
			}
		}
		r.solve()
		r.Want("Solved.", "Solved 1 (best 1)")
		wait(61)
		r.Want("Rush 1:59")
		wait(125)
		r.Want("Rush 0:00", "Time is up.", "The rush ends at 1", "New rush")
		r.Click("Explanations")
		wait(1)
		r.Want("Puzzle 1 of the rush: solved", "mate")
	})
}

func TestEachLessonCanBeFinished(t *testing.T) {
	for _, variant := range puzzles.Games() {
		path := filepath.Join(t.TempDir(), "progress.json")
		r := newFixture(t, path, func(env *ui.Env, trainer *trainer.Trainer) ui.Screen {
			offer, _ := trainer.OfferLessons(variant, matchup.Match{})
			return New(env, trainer, offer)
		})
		r.click("Take the lessons")
		lessons := puzzles.Lessons(variant)
		first := slices.DeleteFunc(slices.Clone(lessons), func(l puzzles.Lesson) bool { return l.Further })
		for i, lesson := range first {
			r.Want(fmt.Sprintf("Lesson %d of %d", i+1, len(first)), lesson.Title)
			r.solve()
			r.enter("")
		}
		if !slices.Contains(r.Routes, ui.Route(ui.Play{})) {
			t.Errorf("%s: the lessons lead to %v", variant, r.Routes)
		}
		r = newFixture(t, path, func(env *ui.Env, trainer *trainer.Trainer) ui.Screen { return NewLessons(env, trainer, variant) })
		for _, lesson := range lessons[len(first):] {
			r.Press("enter")
			r.waitUntilIdle()
			r.Want("Further lesson", lesson.Title)
			r.solve()
		}
		again := menuFixture(t, path, variant)
		again.Want(fmt.Sprintf("%d of %[1]d", len(lessons)))
		if _, due := again.trainer.OfferLessons(variant, matchup.Match{}); due {
			t.Errorf("%s: the lessons are offered twice", variant)
		}
	}
}

func TestALessonsTaskIsShownOnceAndBesideItsExplanationIfThatFits(t *testing.T) {
	const task = "Play a whole turn"
	r := menuFixture(t, "", rules.Peaceful, "Lessons", puzzles.Lessons(rules.Peaceful)[0].Title)
	r.Want("Your move: first step a knight.")
	for _, size := range [][2]int{{80, 23}, {120, 40}, {40, 16}, {70, 16}} {
		r.Resize(size[0], size[1])
		b := r.Root.Top().(*board)
		if strings.Count(r.Text(), task) != 1 || size[0] >= 80 && !b.panelShowsTask() {
			t.Errorf("at %v:\n%s", size, r.Text())
		}
	}
}

func TestProgressSurvivesARestart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress.json")
	r := menuFixture(t, path, rules.Knightmate, "your rating 1000")
	r.solve()
	r.enter("", "solution")
	rating := r.trainer.Menu(rules.Knightmate).Choices()[0].Detail
	if rating == "your rating 1000" {
		t.Error("the rating has not changed")
	}

	r = menuFixture(t, path, rules.Knightmate)
	r.Want(rating, "Missed puzzles 1")
	r.click("Progress")
	r.Want("Tried 2 of", "Solved at the first try: 1.", "█")
}

func TestADamagedFileIsReportedAndKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "progress.json")
	if err := os.WriteFile(path, []byte("{oops"), 0o600); err != nil {
		t.Fatal(err)
	}
	r := menuFixture(t, path, rules.Knightmate)
	r.Want("not being saved")
	r.click("Daily puzzle")
	r.solve()
	r.Want("Solved.", "not being saved")
	if data, _ := os.ReadFile(path); string(data) != "{oops" {
		t.Errorf("the file now holds %q", data)
	}
}

func TestAStreakHasOneSkipAndEndsAtAMiss(t *testing.T) {
	r := menuFixture(t, "", rules.Knightmate, "Streak")
	r.solve()
	r.enter("", "hint")
	r.Want("Streak: 1 (best 1)", "no hints")
	r.enter("skip", "skip")
	r.Want("used this streak's skip")
	r.enter("solution")
	r.Want("The streak ends at 1")
	r.click("New streak")
	r.Want("Streak: 0 (best 1)")
}

func TestThemesAndDrills(t *testing.T) {
	r := menuFixture(t, "", rules.Peaceful, "By theme", "Self-stalemate")
	r.Want("force a draw")
	r.solve()
	r = menuFixture(t, "", rules.Knightmate, "Endgame drills", "Queen")
	r.Want("Mate in")
	r.solve()
	r.Want("perfect play")
}

func TestAPuzzleThatCannotBeSetIsPassedOver(t *testing.T) {
	r := practiceFixture(t, twoMates, puzzles.Puzzle{PGN: twoMates.PGN, Goal: "dance"}, smothered)
	r.enter("skip")
	r.Want("cannot be set", "dance")
	r.enter("")
	r.Want("3 of 3")
}

func TestTheSmallestWindowLosesNoText(t *testing.T) {
	r := menuFixture(t, "", rules.Ghostrider)
	r.Resize(ui.MinWidth, ui.MinHeight)
	r.click("Lessons")
	r.click("Invisible")
	r.Want("The knights are ghosts.")
	r.Press("enter")
	r.Want("Move a ghost to f3")
	r.Press("?")
	r.Want("The knights are ghosts.")
}
