package study

import (
	"context"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"errant/play/profile"
	"errant/play/study"
	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func reviewed(t *testing.T, pgn string) (*uitest.Driver, *Screen) {
	t.Helper()
	d, screen := open(t, pgn, study.Review)
	d.Until("every turn is judged", func() bool {
		verdicts, done := screen.study.Verdicts()
		return len(verdicts) == done
	})
	return d, screen
}

const foolsMate = "1. f3 e5 2. g4 Qh4# 0-1"

func TestTheReviewOpensOnItsSummary(t *testing.T) {
	d, _ := reviewed(t, foolsMate)
	d.Want("What decided the game", "2. g4?? took White from", "White: accuracy", "with 1 blunder.", "Black: accuracy 100%")
	d.Click("took White")
	d.Want("2. g4?? is a blunder.")
	d.WantNo("What decided the game")
	d.Type("summary\n")
	d.Want("What decided the game")
	d.Press("]")
	d.Want("2. g4?? is a blunder.")
}

func TestMistakeIsShownAndRetried(t *testing.T) {
	d, _ := reviewed(t, foolsMate)
	d.Click("g4?")
	d.Want("mate in 1", "Refutation 2...Qh4#", "Better 2.", "←→ step", "esc back")
	d.Type("better\n")
	d.WantNo("Better")

	d.Type("retry\n")
	d.Type("g4\n")
	d.Wait("Your tries")
	d.Want("g4 is a blunder. The pawn can no longer")
	d.Type("Nc3\n")
	d.Until("the try is judged", func() bool { return d.Shows("2. Nc3") })
	d.WantNo("2. Nc3??", "mate in 1")
	d.Press("esc")
	d.Press("right")
	d.Want("Qh4# is the best")
}

func TestMistakeIsKeptAsPuzzle(t *testing.T) {
	d, _ := reviewed(t, foolsMate)
	d.Click("g4?")
	d.Type("keep\n")
	d.Wait("Kept.")
}

func TestOneClickPractisesEveryMistake(t *testing.T) {
	d, _ := reviewed(t, foolsMate)
	d.Click("practise")
	d.Until("the trainer opens", func() bool { return len(d.Routes) > 0 })
	list := d.Routes[0].(ui.Practice).Puzzles
	session, err := list[len(list)-1].Start(t.Context(), rules.EngineLetters)
	if err == nil {
		err = session.Solve(t.Context())
	}
	if err != nil {
		t.Fatal(err)
	}
	if point := session.Point(false)(t.Context()); !strings.Contains(point, "g4") || !strings.Contains(point, "mate") {
		t.Errorf("the point of the last mistake is %q", point)
	}
}

func TestGhostriderShowsThePlayersOwnView(t *testing.T) {
	d, screen := reviewed(t, "1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+ 4. f4 0-1")
	d.Press("end")
	d.Want("4. f4?", "Judged by what White could know")
	d.Type("retry\n")
	if view := screen.study.Board(); view.Ghosts(rules.Black) != 0 {
		t.Error("the board shows the enemy's ghosts")
	}
}

func TestTheCurrentMoveStaysInSightWhenAnalysisOpens(t *testing.T) {
	d := show(t, "1. a3 a6 2. b3 b6 3. c3 c6 4. d3 d6 5. e3 e6 6. f3 f6 7. g3 g6 8. h3 h6 9. a4 a5 10. b4 b5 11. c4 c5 12. d4 d5 *")
	d.Want("▸d5")
	d.Press("ctrl+l")
	d.Want("Analysis", "▸d5")
}

func TestAGraphNeedsFiveTurns(t *testing.T) {
	for moves, hasGraph := range map[string]bool{foolsMate: false, "1. e4 f6 2. d4 g5 3. Qh5#": true} {
		d, _ := reviewed(t, moves)
		d.Press("end")
		if d.Shows("▲") != hasGraph {
			t.Errorf("%s:\n%s", moves, d.Text())
		}
	}
}

func TestAMissedWinHasNoRefutation(t *testing.T) {
	d, _ := reviewed(t, "1. e4 e5 2. d3 Qg5 3. a3 0-1")
	d.Click("a3?")
	d.Want("Misses taking the queen", "Better 3.Bxg5")
	d.WantNo("Refutation")
}

func TestEmptyGame(t *testing.T) {
	d, _ := open(t, `[Variant "knightmate"] 1-0`, study.Review)
	d.Want("nothing to review")
	d.Press("right", "down", "]")
}

func TestARefutationIsPlayedAndAdded(t *testing.T) {
	d, _ := reviewed(t, "1. f3 e5 2. g4 h6 0-1")
	d.Click("g4?")
	d.Want("Refutation 2...Qh4#")
	d.Press(">")
	d.Want("▸2...Qh4#", "Checkmate")
	d.Press("down")
	d.Want("Better · line 2 of 2")
	d.Press("up", "enter")
	d.Want("▸2...Qh4#", "Black wins by checkmate")
	d.Press("?")
	d.Want("Through the game")
	d.Press("pgdown")
	d.Want("promote")
}

func TestAKeptReviewOpensAtOnceOnItsSummary(t *testing.T) {
	user := profile.Guest()
	user.ReviewsDir = t.TempDir()
	start := func() *uitest.Driver {
		env, replay := uitest.NewEnv(), study.NewReplay(read(t, `[WhiteLevel "2"] 1. f3 e5 2. g4 h6 0-1`))
		return uitest.Show(t, env, New(env, ui.Study{Replay: replay, Task: study.Review}, study.Stores{Profile: user}))
	}
	d := start()
	d.Wait("What decided the game")
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); d.Drain() {
		if kept, _ := filepath.Glob(filepath.Join(user.ReviewsDir, "*.json")); kept != nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	start().Want("2... h6?? took Black", "1 blunder", "% accuracy")
}

func TestARefutationThatSupposesOtherGhostsIsPlayedOnOutsideTheGame(t *testing.T) {
	d, _ := reviewed(t, "1. e4 Gc6 2. Qh5 e6 0-1")
	d.Click("Qh5?")
	d.Want("as White saw it", "ghost on f6")
	d.Press(">")
	d.Want("as it might have been", "f6", "▸2...Gxh5")
	d.Press("enter")
	d.Want("cannot be part of the game")
	d.Type("Be2")
	d.Press("enter")
	d.Type("Gf4")
	d.Press("enter")
	d.Want("Tried", "line 3 of 3", "as it might have been", "3.Be2", "▸Gf4")
	d.Press("up", "enter")
	d.Want("├▸2.")
}

// A review writes its cache after its last verdict, and also when it is cancelled.
func TestClosingWaitsForARunningJob(t *testing.T) {
	d, screen := open(t, foolsMate, study.Browse)
	started := make(chan struct{})
	var finished atomic.Bool
	screen.study.Stream(t.Context(), func(context.Context, func(func())) {
		close(started)
		time.Sleep(50 * time.Millisecond)
		finished.Store(true)
	})
	d.Press("right")
	<-started
	d.Root.Close()
	if !finished.Load() {
		t.Error("the screen closed while a job was running")
	}
}

func TestTheWindowTitleSaysWhetherItIsAReview(t *testing.T) {
	d, _ := reviewed(t, foolsMate)
	for _, want := range []string{"Review · ", "Study · "} {
		if got := d.Root.Window().Title; !strings.HasPrefix(got, want) {
			t.Errorf("the title is %q, want %q first", got, want)
		}
		d.Type("review\n")
	}
}
