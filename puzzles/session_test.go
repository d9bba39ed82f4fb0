package puzzles

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"errant/rules"
)

func pgnOf(v rules.Variant, fen, moves string) string {
	if fen == "" {
		return fmt.Sprintf("[Variant %q]\n\n%s *\n", v, moves)
	}
	return fmt.Sprintf("[Variant %q]\n[FEN %q]\n\n%s *\n", v, fen, moves)
}

func start(t testing.TB, p Puzzle) *Session {
	t.Helper()
	s, err := p.Start(t.Context(), rules.EngineLetters)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func answer(t *testing.T, s *Session, text string) Feedback {
	t.Helper()
	action, err := s.View().Parse(text, rules.EngineLetters)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	verdict, err := s.Answer(t.Context(), action)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return verdict
}

func wantText(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("got %q, want it to have %q", got, want)
	}
}

var (
	smothered = Puzzle{PGN: pgnOf(rules.Chess, "5r1k/6pp/7N/3Q4/8/8/8/4K3 w", ""), Goal: Mate, Turns: 2}
	miniature = Puzzle{PGN: pgnOf(rules.Ghostrider, "", "1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+"), Goal: Survive, Turns: 1}
)

func TestAPuzzleIsPlayedToItsEnd(t *testing.T) {
	s := start(t, smothered)
	wantText(t, s.Prompt(), "White to play and mate in 2 moves.")
	if !answer(t, s, "Qg8+").Right || s.Done() {
		t.Fatal("the sacrifice is right, and not the end")
	}
	wantText(t, s.Frames()[2].Text, "rook f8 to g8")
	wantText(t, s.Prompt(), "Now mate in 1 move.")
	if !answer(t, s, "Nf7#").Right || !s.Done() || s.Result() != Solved {
		t.Errorf("done is %v with result %v", s.Done(), s.Result())
	}
	if s.Game().Len() != 0 {
		t.Error("the game to play on from is not the puzzle's position")
	}
}

func TestAWrongAnswerIsRefutedAndMayBeRetried(t *testing.T) {
	s := start(t, smothered)
	before := s.View().FEN()
	verdict := answer(t, s, "Qd8")
	if verdict.Right || len(verdict.Refutation) != 2 || s.View().FEN() != before {
		t.Fatalf("got %+v at %s", verdict, s.View().FEN())
	}
	wantText(t, verdict.Refutation[1].Text, "rook f8 to d8, taking")
	if !answer(t, s, "Qg8+").Right || s.Result() != Failed {
		t.Errorf("the retry is refused, or the result is %v", s.Result())
	}
}

func TestIllegalAndCancelledAnswersCostNothing(t *testing.T) {
	s := start(t, smothered)
	if _, err := s.Answer(t.Context(), rules.Action{Move: rules.Move{From: 0, To: 1}}); !errors.Is(err, rules.ErrIllegal) {
		t.Errorf("an illegal move gives %v", err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := s.Answer(cancelled, s.View().Actions()[0]); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled answer gives %v", err)
	}
	if s.Result() != Solved || len(s.Frames()) != 1 {
		t.Errorf("the result is %v after %d frames", s.Result(), len(s.Frames()))
	}
}

func TestHintsGrow(t *testing.T) {
	for _, c := range []struct {
		puzzle Puzzle
		hints  []string
	}{
		{smothered, []string{"Use the queen on d5.", "Play Qg8+", "Play Qg8+"}},
		{miniature, []string{"can be on d3 f3 g8", "Use the king on e1.", "Play Ke2"}},
		{
			Puzzle{PGN: pgnOf(rules.Peaceful, "r1bqk1Nr/pppp1pQp/8/4n1B1/3b4/4n3/PPP2PPP/R3KBNR w", ""), Goal: Mate, Turns: 1},
			[]string{"Step the knight on g8.", "Step the knight to f6, and use the queen on g7.", "Play Nf6, Qxh8#"},
		},
	} {
		s := start(t, c.puzzle)
		for _, want := range c.hints {
			hint, err := s.Hint(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			wantText(t, hint.Text, want)
		}
		if s.Result() != Hinted || s.Tracking() != s.View().Variant().Hidden() {
			t.Errorf("the result is %v, and tracking %v", s.Result(), s.Tracking())
		}
	}
}

func TestGhostsAreShownAtTheStartOnly(t *testing.T) {
	s := start(t, miniature)
	frames := s.Frames()
	if len(frames) != 7 || s.FirstFrame() != 0 || frames[0].Ghosts.String() != "b8 g8" || s.Tracking() {
		t.Fatalf("%d frames from %d, with ghosts on %v", len(frames), s.FirstFrame(), frames[0].Ghosts)
	}
	for _, frame := range frames[1:] {
		if frame.Ghosts|frame.View.Ghosts(rules.Black) != 0 || strings.Contains(frame.Text, "f3") || strings.Contains(frame.Text, "c6") {
			t.Errorf("a frame gives a ghost away: %q", frame.Text)
		}
	}
}

func TestALuckyGuessIsWrong(t *testing.T) {
	s := start(t, miniature)
	verdict := answer(t, s, "Qf3")
	wantText(t, verdict.Text, "If Black's ghosts are on d3 and g8")
	if verdict.Right || verdict.Refutation[0].Ghosts.String() != "d3 g8" {
		t.Errorf("got %+v", verdict)
	}
	if !answer(t, s, "Kd2").Right || s.Done() || !answer(t, s, "Ke2").Right || !s.Done() {
		t.Error("a refused king move and then a safe one should solve it")
	}
}

func TestTheStoryTellsOfTheEnemysBlock(t *testing.T) {
	// The ghost on b3 is pinned to the queen, and must show itself to save her.
	s := start(t, Puzzle{PGN: pgnOf(rules.Ghostrider, "1r5k/6pp/8/8/b7/1G6/2Q4P/7K b", ""), Goal: Material, Turns: 1})
	if verdict := answer(t, s, "Bxc2"); !verdict.Right {
		t.Fatalf("got %+v", verdict)
	}
	frames := s.Frames()
	wantText(t, frames[len(frames)-1].Text, "White blocks Bxc2 with a ghost on b3")
}

func TestTheSolutionFinishesEveryKindOfPuzzle(t *testing.T) {
	for _, v := range Games() {
		for _, p := range sample(v, 12) {
			s := start(t, p)
			if err := s.Solve(t.Context()); err != nil || !s.Done() || s.Result() != Failed {
				t.Errorf("%s: %v, done %v", p.ID, err, s.Done())
			}
		}
	}
}

func TestOwnPositionsGetAGoal(t *testing.T) {
	const fork = "r3k3/7p/8/3N4/8/8/7P/4K3 w"
	for want, pgn := range map[string]string{
		"White to play and mate in 2":       smothered.PGN,
		"White to play and mate in 1":       pgnOf(rules.Knightmate, "k7/8/2M5/8/8/8/8/7K w", "1. Mb7#"),
		"win material (two pawns' worth or": pgnOf(rules.Chess, fork, "1. Nc7+ Kd7 2. Nxa8"),
		"Black to play and mate in 1":       pgnOf(rules.Chess, "", "1. f3 e5 2. g4 Qh4#"),
		"force a draw in 1 turn":            pgnOf(rules.Peaceful, "1r4NK/7N/8/7N/6n1/8/2k5/q7 w", ""),
		"survive the ghost check":           miniature.PGN,
		"Find White's best move":            pgnOf(rules.Knightmate, "4k3/p7/8/8/8/8/7P/4K3 w", ""),
	} {
		own, err := fromPGN(pgn)
		if err != nil {
			t.Fatal(err)
		}
		s := start(t, own[0])
		wantText(t, s.Prompt(), want)
		if err := s.Solve(t.Context()); err != nil {
			t.Errorf("%s: %v", want, err)
		}
	}
}

func TestBadFilesAreExplained(t *testing.T) {
	for want, pgn := range map[string]string{
		"e5":           pgnOf(rules.Knightmate, "", "1. e5"),
		"already over": pgnOf(rules.Knightmate, "k7/1M6/8/8/8/8/8/7K b", ""),
	} {
		_, err := fromPGN(pgn)
		wantText(t, fmt.Sprint(err), want)
	}
}

func TestAMistakeBecomesAPuzzle(t *testing.T) {
	for _, c := range []struct {
		pgn, better string
		goal        Goal
	}{
		{pgnOf(rules.Chess, "5r1k/6pp/7N/3Q4/8/8/8/4K3 w", "1. Qd8"), "Qg8+", Mate},
		{pgnOf(rules.Knightmate, "", "1. e4 d5 2. Qg4"), "exd5", Best},
		{pgnOf(rules.Ghostrider, "", "1. e4 Gc6 2. e5 Gxe5 3. d4 Gf3+ 4. f4"), "Ke2", Survive},
	} {
		record, err := readRecord(c.pgn)
		if err != nil {
			t.Fatal(err)
		}
		n := record.Game.Len() - 1
		better, _ := record.Game.Prefix(n).Parse(c.better, rules.EngineLetters)
		p, err := FromMistake(t.Context(), record.Game, n, better)
		if err != nil || p.Goal != c.goal {
			t.Fatalf("%s: the goal is %q, %v", c.better, p.Goal, err)
		}
		s := start(t, p)
		if verdict := answer(t, s, record.Game.Entry(n).Text); verdict.Right || len(verdict.Refutation) == 0 {
			t.Errorf("%s: the mistake is judged %+v", c.better, verdict)
		}
		if !answer(t, s, c.better).Right {
			t.Errorf("%s is judged wrong", c.better)
		}
	}
}

func TestDrillsCountDownAgainstPerfectDefence(t *testing.T) {
	for _, drill := range Drills(rules.Knightmate)[:2] {
		s, err := drill.Start(3, rules.EngineLetters)
		if err != nil {
			t.Fatal(err)
		}
		var moves int
		if _, err := fmt.Sscanf(s.Prompt(), "Mate in %d.", &moves); err != nil || 2*moves <= drill.MaxTurns || moves > drill.MaxTurns {
			t.Fatalf("%s starts with %q", drill.Title, s.Prompt())
		}
		for ; moves > 0; moves-- {
			wantText(t, s.Prompt(), fmt.Sprintf("Mate in %d.", moves))
			best, _ := s.exercise.rightAnswer(t.Context())
			answer(t, s, s.View().Notation(best, rules.EngineLetters))
		}
		wantText(t, s.Prompt(), "perfect play")
	}
}

func TestADrillAllowsASlowWinButNotADraw(t *testing.T) {
	record, err := readRecord(pgnOf(rules.Knightmate, "8/8/8/3k4/8/8/8/Q6K w", ""))
	if err != nil {
		t.Fatal(err)
	}
	s := newSession(&tableDrill{played: record.Game}, rules.EngineLetters)
	if verdict := answer(t, s, "Qc3"); verdict.Right || !strings.Contains(verdict.Refutation[1].Text, "taking") {
		t.Errorf("giving the queen away is judged %+v", verdict)
	}
	// Mate is four moves away, so only a move that leaves three costs nothing.
	slow := 0
	for _, action := range s.View().Actions() {
		s := newSession(&tableDrill{played: record.Game}, rules.EngineLetters)
		verdict, err := s.Answer(t.Context(), action)
		if err != nil || !verdict.Right {
			continue
		}
		costs := strings.Contains(verdict.Text, "costs")
		if costs == (s.Prompt() == "Mate in 3.") {
			t.Errorf("%q is followed by %q", verdict.Text, s.Prompt())
		}
		if costs {
			slow++
		}
	}
	if slow == 0 {
		t.Error("no slow move is allowed")
	}
}

// Whichever of the accepted actions is chosen, the lesson can go on to its end.
func TestEveryWayThroughEveryLesson(t *testing.T) {
	var explore func(lesson Lesson, from lessonRun)
	explore = func(lesson Lesson, from lessonRun) {
		if from.done() {
			return
		}
		if _, err := from.rightAnswer(t.Context()); err != nil {
			t.Errorf("%s has no hint for %q", lesson.ID, from.tasks[0].Say)
		}
		for _, action := range from.view().Actions() {
			next := from
			if judgement, err := next.judge(t.Context(), action); err != nil {
				t.Errorf("%s, after %s: %v", lesson.ID, from.view().Notation(action, rules.EngineLetters), err)
			} else if judgement.right {
				explore(lesson, next)
			}
		}
	}
	for _, v := range Games() {
		lessons := Lessons(v)
		if len(lessons) < 5 || len(lessons) > 8 {
			t.Errorf("%s has %d lessons", v, len(lessons))
		}
		for i, lesson := range lessons {
			s, err := lesson.Start(rules.EngineLetters)
			if err != nil {
				t.Fatal(err)
			}
			if s.Done() || slices.ContainsFunc(lessons[:i], func(l Lesson) bool { return l.ID == lesson.ID }) {
				t.Errorf("%s has no task, or its ID is taken", lesson.ID)
			}
			explore(lesson, *s.exercise.(*lessonRun))
		}
	}
}

func TestLessonsUseThePlayersLetters(t *testing.T) {
	for letters, want := range map[rules.Letters]string{rules.EngineLetters: "type Kc2", rules.InventorLetters: "type Nc2"} {
		s, err := Lessons(rules.Knightmate)[0].Start(letters)
		if err != nil {
			t.Fatal(err)
		}
		wantText(t, s.Prompt(), want)
	}
}

func TestFurtherLessonsComeLast(t *testing.T) {
	for _, v := range Games() {
		lessons := Lessons(v)
		for i := 1; i < len(lessons); i++ {
			if lessons[0].Further || lessons[i-1].Further && !lessons[i].Further {
				t.Errorf("%s: %s is out of order", v, lessons[i].ID)
			}
		}
	}
}
