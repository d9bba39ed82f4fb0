package trainer

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/puzzles"
	"errant/rules"
	"errant/saves"
)

// testFrontEnd is a front end that notes what it hears.
type testFrontEnd struct {
	*Runner
	t        *testing.T
	feedback puzzles.Feedback
	visited  Destination
	ended    bool
}

func (p *testFrontEnd) Began(int)                           {}
func (p *testFrontEnd) Explained()                          {}
func (p *testFrontEnd) Resumed()                            {}
func (p *testFrontEnd) CannotBegin(reason error) error      { return reason }
func (p *testFrontEnd) Answered(_ int, v puzzles.Feedback)  { p.feedback = v }
func (p *testFrontEnd) Ended(next Destination)              { p.ended, p.visited = true, next }
func (p *testFrontEnd) Visit(destination Destination) error { p.visited = destination; return nil }

func begin(t *testing.T, mode Mode) *testFrontEnd {
	t.Helper()
	p := &testFrontEnd{t: t}
	p.Runner = NewRunner(t.Context(), mode, p)
	if err := p.finish(p.Next()); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *testFrontEnd) finish(err error) error {
	for job := p.TakeJob(); job != nil && err == nil; job = p.TakeJob() {
		err = job()()
	}
	return err
}

func (p *testFrontEnd) enter(lines string) {
	p.t.Helper()
	for line := range strings.FieldsSeq(lines) {
		if err := p.finish(p.Enter(line)); err != nil {
			p.t.Fatalf("%s: %v", line, err)
		}
	}
}

func (p *testFrontEnd) wantRefused(line, reason string) {
	p.t.Helper()
	if err := p.finish(p.Enter(line)); err == nil || !strings.Contains(err.Error(), reason) {
		p.t.Errorf("%s: got %v, want %q", line, err, reason)
	}
}

func mateInOne(id string) puzzles.Puzzle {
	const pgn = "[Variant \"knightmate\"]\n[FEN \"4k3/8/8/2Q5/8/8/8/4K3 w\"]\n\n*\n"
	return puzzles.Puzzle{ID: id, Variant: rules.Knightmate, PGN: pgn, Goal: puzzles.Mate, Turns: 1, Rating: 1000}
}

// Each script is followed by a new run that solves the puzzle, which is rated
// only if the script left it untried.
func TestOnlyAFirstTryWithoutHelpIsRated(t *testing.T) {
	for script, want := range map[string]string{
		"Qe7":                    "[1000 1148]",
		"skip":                   "[1000 1148]",
		"restart Qe7":            "[1000 1148]",
		"Qa5 Qe7":                "[1000 852]",
		"Qa5 restart Qa5":        "[1000 852]",
		"solution":               "[1000 852]",
		"hint":                   "[1000]",
		"hint Qe7":               "[1000]",
		"hint solution":          "[1000]",
		"hint Qa5":               "[1000]",
		"hint Qa5 solution":      "[1000]",
		"hint restart solution":  "[1000]",
		"Qa5 hint Qe7":           "[1000 852]",
		"hint skip":              "[1000]",
		"hint restart Qe7":       "[1000]",
		"hint next previous Qe7": "[1000]",
	} {
		path, list := filepath.Join(t.TempDir(), "progress"), []puzzles.Puzzle{mateInOne("a"), mateInOne("b")}
		for _, lines := range []string{script, "Qe7"} {
			p := begin(t, NewTrainer(path).List("Two", list))
			p.enter(lines) // It is not closed, as when the program is killed.
		}
		if got := fmt.Sprint(NewTrainer(path).report(rules.Knightmate).Ratings); got != want {
			t.Errorf("%s: the ratings are %s, want %s", script, got, want)
		}
	}
}

func TestAKeptPuzzleIsScheduledAndOneFromAFileIsNot(t *testing.T) {
	trainer, own := NewTrainer(""), mateInOne("own")
	own.Rating = 0
	if err := trainer.Keep(own); err != nil {
		t.Fatal(err)
	}
	for range 3 {
		begin(t, trainer.List("", []puzzles.Puzzle{own})).enter("Qe7")
	}
	if missed := trainer.progress().Standing(rules.Knightmate).Missed; len(missed) != 0 {
		t.Errorf("still to come back after three successes: %v", missed)
	}
	fromFile, err := puzzles.FromRecords(saves.Read(strings.NewReader(own.PGN), saves.ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	if trainer.puzzleExercise("", fromFile[0]).score != nil {
		t.Error("a puzzle from a file is scored")
	}
}

func TestAnOpenPuzzleIsNotHandedOn(t *testing.T) {
	p := begin(t, NewTrainer("").List("", []puzzles.Puzzle{mateInOne("a")}))
	p.wantRefused("play", "first solve it")
	p.wantRefused("previous", "the first")
	if p.Analyse() == nil || p.visited != nil {
		t.Errorf("an open puzzle led to %v", p.visited)
	}
	p.enter("Qa5 play")
	if p.feedback.Right || p.visited == nil {
		t.Errorf("after %+v, play led to %v", p.feedback, p.visited)
	}
	p.enter("next")
	if !p.ended {
		t.Error("the list does not end")
	}
}

func TestAStreakGrantsOneSkipAndNoHint(t *testing.T) {
	p := begin(t, NewTrainer("").streak(rules.Knightmate))
	p.wantRefused("hint", "no hints")
	p.wantRefused("previous", "only goes forward")
	p.enter("skip")
	p.wantRefused("next", "used this streak's skip")
	p.enter("solution")
	if p.Exercise().Score != "The streak ends at 0" {
		t.Errorf("the score is %q", p.Exercise().Score)
	}
	p.enter("next skip")
}

func TestLessonsResumeAndLeadToAGame(t *testing.T) {
	trainer, lessons := NewTrainer(""), puzzles.Lessons(rules.Knightmate)
	begin(t, trainer.Lessons(rules.Knightmate).Resume.(Mode)).enter("solution")
	p := begin(t, trainer.Lessons(rules.Knightmate).Resume.(Mode))
	if p.Exercise().Heading != lessons[1].Title {
		t.Errorf("the lessons resume at %q", p.Exercise().Heading)
	}
	p.enter(strings.Repeat("solution next ", len(lessonSeries(rules.Knightmate, false))-1))
	if p.visited != (NewGame{rules.Knightmate}) {
		t.Errorf("the first lessons led to %v", p.visited)
	}
	p = begin(t, trainer.Lessons(rules.Knightmate).Resume.(Mode))
	if title := p.Exercise().Title; title != "Further lesson 1 of 1" {
		t.Errorf("the lessons go on with %q", title)
	}
	p.enter("solution next")
	if p.visited != (NewGame{rules.Knightmate}) || trainer.Lessons(rules.Knightmate).Resume != nil {
		t.Errorf("the lessons led to %v", p.visited)
	}
}

// solve plays the solution of a copy of the exercise.
func (p *testFrontEnd) solve() {
	p.t.Helper()
	guide, err := p.Exercise().Start(p.t.Context(), rules.EngineLetters)
	if err == nil {
		err = guide.Solve(p.t.Context())
	}
	if err != nil {
		p.t.Fatal(err)
	}
	for _, frame := range guide.Frames()[len(p.Frames):] {
		if heard, _ := frame.View.Last(); heard.By == p.Player {
			p.enter(heard.Notation(rules.EngineLetters))
		}
	}
	if !p.Done && !p.Exercise().Previous.Right {
		p.t.Fatalf("not solved: %s", p.feedback.Text)
	}
}

func (p *testFrontEnd) wantScore(score string, left time.Duration) {
	p.t.Helper()
	if timer, _ := p.Timer(); p.Exercise().Heading != score || timer.Left != left {
		p.t.Errorf("got %q with %v left, want %q with %v", p.Exercise().Heading, timer.Left, score, left)
	}
}

func TestARushEndsWithItsTimeOrItsThirdMiss(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "progress")
		p := begin(t, NewTrainer(path).rush(rules.Knightmate))
		p.wantRefused("hint", "no hints")
		p.wantRefused("skip", "no skips")
		time.Sleep(time.Minute)
		p.enter("restart")
		p.solve()
		time.Sleep(time.Minute)
		p.enter("solution")
		p.wantScore("Solved 1 (best 1), missed 1 of 3", time.Minute)
		if p.Done || p.Point != "" || p.Exercise().Previous.Text != "Missed" {
			t.Errorf("the rush pauses at %+v", p.State)
		}
		p.wantRefused("explanations", "end of a rush")
		p.wantRefused("previous", "only goes forward")

		time.Sleep(time.Minute)
		if err := p.finish(p.answer(p.View().Actions()[0])); err != nil || p.feedback.Text != "Time is up." || !p.Done {
			t.Errorf("a late answer gets %+v, %v", p.feedback, err)
		}
		p.wantScore("The rush ends at 1 (best 1)", 0)

		for _, step := range [][2]string{{"explanations", "Puzzle 1 of the rush: solved"}, {"next", "Puzzle 2 of the rush: missed"}} {
			p.enter(step[0])
			p.wantScore(step[1], 0)
			if p.Point == "" {
				t.Errorf("%s has no explanation", step[1])
			}
		}

		p.enter("next next solution solution solution")
		p.wantScore("The rush ends at 0 (best 1)", rushTime)
		again := NewTrainer(path).progress()
		if s := again.Standing(rules.Knightmate); s.BestRush != 1 || len(s.Ratings) != 1 || again.Standing(rules.Peaceful).BestRush != 0 {
			t.Errorf("the rush leaves %+v", s)
		}
	})
}

func TestEasierAndHarderSetANewPuzzle(t *testing.T) {
	trainer := NewTrainer("")
	p := begin(t, trainer.Rated(rules.Knightmate, ""))
	p.enter("next previous harder harder harder")
	p.wantRefused("harder", "as far")
	p.enter("easier")
	if title := p.Exercise().Title; title != "Rated puzzles, 400 points harder" {
		t.Errorf("the title is %q", title)
	}
	begin(t, trainer.streak(rules.Knightmate)).wantRefused("easier", "only rated puzzles")
}

func TestThePointFollowsTheVerdictAndHoldsNothingUp(t *testing.T) {
	p := begin(t, NewTrainer("").List("", []puzzles.Puzzle{mateInOne("a"), mateInOne("b")}))
	if err := errors.Join(p.Enter("Qe7"), p.TakeJob()()()); err != nil || !p.feedback.Right || p.Point != "" || p.Working() || p.Analyse() != nil {
		t.Fatalf("with the feedback %+v come %q and %v", p.feedback, p.Point, err)
	}
	late := p.TakeJob()()
	p.enter("next")
	if err := late(); err != nil || p.Point != "" {
		t.Errorf("the next puzzle has the point %q, %v", p.Point, err)
	}
	p.enter("Qe5")
	if !strings.HasPrefix(p.Point, "Qe5# is mate") {
		t.Errorf("the point is %q", p.Point)
	}
}

func TestNoQuestionGivesAwayAStepThatEndsTheGame(t *testing.T) {
	const hemmed = `[Variant "peaceful"][FEN "n3k1r1/8/8/8/8/5N2/8/7K w"] *`
	for step, right := range map[string]bool{"Nh2": true, "Nd4": false} {
		p := begin(t, NewTrainer("").List("", []puzzles.Puzzle{{Variant: rules.Peaceful, PGN: hemmed, Goal: puzzles.Draw, Turns: 1}}))
		p.enter(step)
		if p.Begun() || p.feedback.Right != right || p.Done != right || !right && p.result != puzzles.Failed {
			t.Errorf("%s gets %+v, and the question %v", step, p.feedback, p.Question())
		}
	}
}

func TestAThemeBeginsWithItsIntroductionUntilThatIsFinished(t *testing.T) {
	const theme puzzles.Theme = "commoner-mate"
	trainer := NewTrainer("")
	p := begin(t, trainer.theme(rules.Knightmate, theme))
	p.enter("solution")
	if p.Exercise().Text != theme.Introduction() || p.Point == "" || len(trainer.report(rules.Knightmate).Ratings) != 1 {
		t.Errorf("the example is %+v, with the point %q", p.Exercise(), p.Point)
	}
	p = begin(t, trainer.theme(rules.Knightmate, theme))
	if p.Exercise().score == nil {
		t.Error("the example comes again")
	}
	p.enter("previous")
	if p.Exercise().Text != theme.Introduction() {
		t.Error("previous does not go back to the introduction")
	}
	p.enter("next solution next solution next solution")
	if _, err := trainer.progress().Record(puzzles.Theme("material").Example(rules.Knightmate), puzzles.Solved); err != nil {
		t.Fatal(err)
	}
	if weak := trainer.report(rules.Knightmate).Weak; !strings.Contains(weak, theme.Title()) {
		t.Errorf("after three misses, and a success elsewhere: %s", weak)
	}
}
