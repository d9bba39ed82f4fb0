package plain

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"errant/internal/play/compose"
	"errant/internal/sys/text"
	"errant/puzzles"
	"errant/rules"
)

// errNext ends a puzzle and asks for another.
var errNext = errors.New("next")

// trainer is the dialogue over one puzzle or lesson after another.
type trainer struct {
	*board
	progress *puzzles.Progress
	session  *puzzles.Session
	told     int // frames of the session that have been said
	// settle records the result, at the end or, if rated, at the first wrong answer.
	settle func()
	rated  bool
}

func (c *Console) newTrainer() *trainer {
	progress, err := puzzles.OpenProgress(c.ProgressPath)
	c.Warn(err)
	t := &trainer{progress: progress}
	t.board = c.newBoard(compose.New(t.answer))
	t.Commands = append(t.Commands, t.commands()...)
	return t
}

// ChoosePuzzles asks which game's puzzles or lessons to start.
func (c *Console) ChoosePuzzles() error {
	variant, err := c.chooseVariant(puzzles.Games()...)
	if err != nil {
		return err
	}
	kind, err := c.choose("Which kind?", "Rated puzzles", "Daily puzzle", "Lessons")
	switch {
	case err != nil:
		return err
	case kind == 0:
		return c.Puzzles(variant)
	case kind == 1:
		return c.PuzzleList([]puzzles.Puzzle{puzzles.Daily(variant, time.Now())})
	default:
		return c.lessons(variant)
	}
}

// Puzzles sets one puzzle after another, each near the player's rating.
func (c *Console) Puzzles(variant rules.Variant) error {
	t := c.newTrainer()
	c.say("%s puzzles. Your rating is %d. Type a move, or help for the commands.", variant.Title(), t.progress.Standing(variant).Rating)
	for {
		if err := t.puzzle(t.progress.Next(variant, "")); err != nil {
			return err
		}
	}
}

// PuzzleList sets the given puzzles in order.
func (c *Console) PuzzleList(list []puzzles.Puzzle) error {
	t := c.newTrainer()
	c.say("Type a move, or help for the commands.")
	for i, puzzle := range list {
		if err := t.puzzle(puzzle, fmt.Sprintf("Number %d of %d.", i+1, len(list))); err != nil {
			return err
		}
	}
	c.say("That was the last puzzle.")
	return nil
}

func (c *Console) lessons(variant rules.Variant) error {
	t, lessons := c.newTrainer(), puzzles.Lessons(variant)
	done := t.progress.Standing(variant).LessonsDone
	first := max(slices.IndexFunc(lessons, func(l puzzles.Lesson) bool { return !slices.Contains(done, l.ID) }), 0)
	for i, lesson := range lessons[first:] {
		session, err := lesson.Start(c.letters())
		if err != nil {
			return err
		}
		c.say("Lesson %d of %d: %s", first+i+1, len(lessons), text.Sentence(lesson.Title))
		c.say("%s", lesson.Text)
		t.settle = func() { t.Warn(t.progress.RecordLesson(lesson)) }
		if err := t.sit(session); err != nil {
			return err
		}
	}
	c.say("That was the last lesson.")
	return nil
}

func (t *trainer) puzzle(puzzle puzzles.Puzzle, note string) error {
	session, err := puzzle.Start(t.ctx, t.letters())
	if err != nil {
		return err
	}
	if puzzle.Rating > 0 {
		note = fmt.Sprintf("It is rated %d. %s", puzzle.Rating, note)
	}
	t.say("A puzzle in %s. %s", puzzle.Variant.Title(), note)
	t.rated = puzzle.Rating > 0
	t.settle = func() {
		if !t.rated { // one from a file is not the trainer's to bring back
			return
		}
		change, err := t.progress.Record(puzzle, session.Result())
		if change != 0 {
			t.say("Your rating is now %d.", t.progress.Standing(puzzle.Variant).Rating)
		}
		t.Warn(err)
	}
	return t.sit(session)
}

// sit runs a session until the user asks for the next.
func (t *trainer) sit(session *puzzles.Session) error {
	t.session, t.told = session, session.Opening()
	t.tellFrames()
	_ = t.readPieces("") // both sides is always valid
	t.sayWhatIsDue()
	for {
		line, err := t.read(nil)
		switch {
		case err != nil:
		case line == "" && session.Done():
			err = errNext
		case line == "":
			t.sayWhatIsDue()
		default:
			err = t.obey(line)
		}
		if errors.Is(err, errNext) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (t *trainer) commands() []compose.Command {
	return []compose.Command{
		telling("status", "repeat the task; an empty line does the same", t.sayWhatIsDue),
		{Word: "hint", Does: "give a hint, and a stronger one each time", Do: t.hint},
		{Word: "solution", Does: "give up, and hear the solution", Do: t.solve},
		{Word: "next", Does: "go on to the next one", Do: func() error { return errNext }},
		telling("help", "list the commands", t.help),
		{Word: "menu", Does: "go to the menu", Do: leave},
	}
}

func (t *trainer) tellFrames() {
	frames := t.session.Frames()
	t.tell(frames[t.told:])
	t.told = len(frames)
	var locked error
	if t.session.Done() {
		locked = errSolved
	}
	t.SetView(t.session.View(), locked)
	t.noTracker = !t.session.Tracking()
}

func (t *trainer) tell(frames []puzzles.Frame) {
	for _, frame := range frames {
		if frame.Text != "" {
			t.say("%s", frame.Text)
		}
	}
}

func (t *trainer) sayWhatIsDue() {
	t.say("%s", t.session.Prompt())
	if t.session.Done() {
		t.settleOnce()
		t.say("Type next, menu or quit.")
		return
	}
	t.sayDue("Your move, as " + t.session.Player().Title())
}

func (t *trainer) settleOnce() {
	t.settle()
	t.settle = func() {}
}

var errSolved = errors.New("this one is over: type next")

func (t *trainer) answer(action rules.Action) error {
	verdict, err := t.session.Answer(t.ctx, action)
	if err != nil {
		return err
	}
	t.say("%s", verdict.Text)
	if verdict.Right {
		t.tellFrames()
		t.sayWhatIsDue()
		return nil
	}
	t.tell(verdict.Refutation)
	if t.rated {
		t.settleOnce()
	}
	t.say("The position is as before. Try again, or type hint, solution or next.")
	return nil
}

func (t *trainer) hint() error {
	if t.session.Done() {
		return errSolved
	}
	hint, err := t.session.Hint(t.ctx)
	if err != nil {
		return err
	}
	t.say("%s", hint.Text)
	t.noTracker = !t.session.Tracking()
	return nil
}

func (t *trainer) solve() error {
	if t.session.Done() {
		return errSolved
	}
	err := t.session.Solve(t.ctx)
	t.tellFrames()
	t.sayWhatIsDue()
	return err
}
