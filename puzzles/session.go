package puzzles

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"errant/ai/solver"
	"errant/rules"
)

// Session is one sitting at a puzzle, a lesson or a drill. It plays the other
// side, and shows the player only what a player may know.
//
// It is not safe for concurrent use. A method that takes a context may search,
// and changes nothing if it returns an error.
type Session struct {
	exercise exercise
	puzzle   Puzzle // with no Goal in a lesson or a long drill
	player   rules.Color
	letters  rules.Letters
	start    int            // the length of the game when the session began
	notes    map[int]string // what to say in place of an announcement, by the game's length
	opening  int
	result   Result
	hints    int // given since the last right answer
	tracking bool

	layoutNote string
}

// exercise is what differs between puzzles, lessons and drills.
type exercise interface {
	// game returns a copy of the game as it stands.
	game() *rules.Game
	prompt(rules.Letters) string
	done() bool
	// judge takes a legal action. If it is right, judge plays it and the reply.
	judge(context.Context, rules.Action) (ruling, error)
	// answer returns a right action.
	answer(context.Context) (rules.Action, error)
}

// ruling is an exercise's word on an action.
type ruling struct {
	right bool
	text  string
	// refutation shows what comes of a wrong action, after its first actions.
	refutation *rules.Game
	after      int
}

// Result is how a puzzle went.
type Result uint8

// The results.
const (
	Solved Result = iota // with no wrong answer and no hint
	Helped               // with hints, but no wrong answer
	Failed               // with a wrong answer, or by asking for the solution
)

// Feedback is the judgement of an answer.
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
	s.opening = len(s.Frames()) - 1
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
// It holds the whole truth.
func (s *Session) Game() *rules.Game { return s.exercise.game().Prefix(s.start) }

// Answer judges an action. A right one is played, with the opponent's reply,
// and adds frames. After a wrong one the position is as it was, for another try.
// An action that is not legal is an error, and is not held against the player.
func (s *Session) Answer(ctx context.Context, action rules.Action) (Feedback, error) {
	if s.Done() {
		return Feedback{}, errDone
	}
	if err := s.View().Check(action); errors.Is(err, rules.ErrNeedsMove) && s.Commits(action.Step) {
		s.result = Failed
		return Feedback{Text: "No: " + moveAfter(s.View(), action.Step) + "."}, nil
	} else if err != nil {
		return Feedback{}, err
	}
	ruling, err := s.exercise.judge(ctx, action)
	if err != nil {
		return Feedback{}, err
	}
	verdict := Feedback{Right: ruling.right, Text: ruling.text}
	if ruling.right {
		s.hints = 0
		return verdict, nil
	}
	s.result = Failed
	if ruling.refutation != nil {
		verdict.Refutation = s.refutationFrames(ruling.refutation, ruling.after)
	}
	return verdict, nil
}

// Commits reports whether a knight step is an answer by itself, to be judged with
// no question asked, since the question would tell whether it is right. Such are
// the steps that end the game and, on the last turn for a draw, those that cannot
// lead to one: a player who could take them back would simply try them all.
func (s *Session) Commits(step rules.Move) bool {
	proof, isPuzzle := s.exercise.(*proved)
	draft, err := s.View().Draft(step)
	switch {
	case !isPuzzle || err != nil:
		return false
	case draft.Outcome().Over():
		return true
	default:
		return proof.goal == Draw && proof.task.Turns() == 1 && !slices.ContainsFunc(draft.Choices(), func(turn rules.Action) bool {
			return proof.task.Works(solver.NewBudget(context.Background(), judgingBudget), turn)
		})
	}
}

// moveAfter names a move that is left after a knight step, as a clause.
func moveAfter(view *rules.View, step rules.Move) string {
	draft, _ := view.Draft(step) // It has been drafted before.
	move := draft.Choices()[0].Move
	return fmt.Sprintf("with the knight on %s, the %s on %s can still move to %s", step.To, view.At(move.From).Role, move.From, move.To)
}

// Solve plays the rest of the solution, which adds frames and counts as a
// failure. If it is cut short, the turns played so far stand.
func (s *Session) Solve(ctx context.Context) error {
	for !s.Done() {
		action, err := s.exercise.answer(ctx)
		if err != nil {
			return err
		}
		switch ruling, err := s.exercise.judge(ctx, action); {
		case err != nil:
			return err
		case !ruling.right:
			return errNoSolution
		}
		s.result = Failed
	}
	return nil
}
