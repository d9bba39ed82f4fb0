package puzzles

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"errant/ai/solver"
	"errant/rules"
)

// A Session is one attempt at a puzzle, a lesson or a drill. It plays the other
// side, and shows the player only what a player may know.
//
// It is not safe for concurrent use. A method that takes a context may search,
// and changes nothing if it returns an error.
type Session struct {
	exercise exercise
	puzzle   Puzzle // the zero value in a lesson, and in a drill of a whole ending
	player   rules.Color
	letters  rules.Letters
	start    int // the length of the game when the session began

	comments   map[int]string // a lesson's, by the length of the game after their action
	layoutNote string
	firstFrame int

	mistake *mistake // the first wrong answer, if any

	result   Result
	hints    int  // how many were given since the last right answer
	tracking bool // the player may see where the enemy's ghosts can be
}

// A mistake is a wrong answer.
type mistake struct {
	action  rules.Action
	at      int    // the length of the game when it was given
	verdict string // what the player was told
}

// Result is how an attempt went.
type Result uint8

// The results, from best to worst.
const (
	Solved Result = iota // with no wrong answer and no hint
	Hinted               // with hints, but no wrong answer
	Failed               // with a wrong answer, or by asking for the solution
)

// Feedback is what the player is told about an answer.
type Feedback struct {
	Right bool
	Text  string
	// Refutation shows a wrong answer and what follows it. It may be empty.
	Refutation []Frame
}

var errDone = errors.New("there is nothing left to solve")

func newSession(e exercise, letters rules.Letters) *Session {
	game := e.game()
	s := &Session{exercise: e, player: game.ToAct(), letters: letters, start: game.Len()}
	s.firstFrame = len(s.Frames()) - 1
	return s
}

// Player returns the side that the player has.
func (s *Session) Player() rules.Color { return s.player }

// LayoutNote says how the puzzle was found in a record of the player's, if that
// could have been read in another way. Otherwise it is empty.
func (s *Session) LayoutNote() string { return s.layoutNote }

// Prompt says what the player must do now or, once done, how it ended.
func (s *Session) Prompt() string { return s.exercise.prompt(s.letters) }

// Done reports whether the goal has been reached.
func (s *Session) Done() bool { return s.exercise.done() }

// Result returns how the session has gone so far.
func (s *Session) Result() Result { return s.result }

// View returns the position to answer in, which is that of the last frame.
func (s *Session) View() *rules.View {
	frames := s.Frames()
	return frames[len(frames)-1].View
}

// Game returns the game at the position that was set, to analyse or play on.
// It includes the hidden ghosts.
func (s *Session) Game() *rules.Game { return s.exercise.game().Prefix(s.start) }

// Answer judges an action. A right one is played, with the opponent's reply,
// and adds frames. After a wrong one the position is as it was, for another try.
// An action that is not legal is an error, and is not held against the player.
func (s *Session) Answer(ctx context.Context, action rules.Action) (Feedback, error) {
	if s.Done() {
		return Feedback{}, errDone
	}
	err := s.View().Check(action)
	if errors.Is(err, rules.ErrNeedsMove) && s.StepIsAnswer(action.Step) {
		verdict := "No: " + moveLeftAfter(s.View(), action.Step) + "."
		s.noteMistake(action, verdict)
		return Feedback{Text: verdict}, nil
	}
	if err != nil {
		return Feedback{}, err
	}
	judged, err := s.exercise.judge(ctx, action)
	if err != nil {
		return Feedback{}, err
	}
	feedback := Feedback{Right: judged.right, Text: judged.text}
	if judged.right {
		s.hints = 0
		return feedback, nil
	}
	if !judged.excused {
		s.noteMistake(action, judged.text)
	}
	if judged.refutation != nil {
		feedback.Refutation = s.refutationFrames(judged.refutation, judged.refutedAt)
	}
	return feedback, nil
}

// noteMistake fails the session, and keeps its first wrong answer for the explanation.
func (s *Session) noteMistake(action rules.Action, verdict string) {
	s.result = Failed
	if s.mistake == nil {
		s.mistake = &mistake{action: action, at: s.exercise.game().Len(), verdict: verdict}
	}
}

// StepIsAnswer reports whether a knight step is judged by itself, without asking the
// player to confirm it or to add a move, since asking would show whether it is right.
// That holds for a step that ends the game. On the last turn for a draw it also holds
// for a step that cannot lead to one, or a player would simply try them all.
func (s *Session) StepIsAnswer(step rules.Move) bool {
	proved, isProved := s.exercise.(*provedGoal)
	draft, err := s.View().Draft(step)
	if !isProved || err != nil {
		return false
	}
	if draft.Outcome().Over() {
		return true
	}
	draws := func(turn rules.Action) bool {
		return proved.task.Works(solver.NewBudget(context.Background(), judgingBudget), turn)
	}
	return proved.goal == Draw && proved.task.Turns() == 1 && !slices.ContainsFunc(draft.Choices(), draws)
}

// moveLeftAfter returns a clause that names a move which is still legal after a knight step.
func moveLeftAfter(view *rules.View, step rules.Move) string {
	draft, _ := view.Draft(step) // StepIsAnswer has found it legal.
	move := draft.Choices()[0].Move
	return fmt.Sprintf("with the knight on %s, the %s on %s can still move to %s", step.To, view.At(move.From).Role, move.From, move.To)
}

// Solve plays the rest of the solution, which adds frames and makes the result
// [Failed]. If it is interrupted, the turns played so far stay played.
func (s *Session) Solve(ctx context.Context) error {
	for !s.Done() {
		action, err := s.exercise.rightAnswer(ctx)
		if err != nil {
			return err
		}
		judged, err := s.exercise.judge(ctx, action)
		if err != nil {
			return err
		}
		if !judged.right {
			return errNoSolution
		}
		s.result = Failed
	}
	return nil
}
