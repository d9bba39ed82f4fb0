package plain

import (
	"context"
	"errors"
	"slices"
	"strings"

	"errant/play/compose"
	"errant/play/trainer"
	"errant/puzzles"
	"errant/rules"
	"errant/rules/text"
)

// ChoosePuzzles asks which game's puzzles or lessons to start.
func (c *Console) ChoosePuzzles() error {
	variant, err := c.chooseVariant(puzzles.Games()...)
	if err != nil {
		return err
	}
	t := c.newTrainer()
	return t.Visit(t.trainer.Menu(variant))
}

// Puzzles sets one puzzle after another, each near the player's rating.
func (c *Console) Puzzles(variant rules.Variant) error {
	t := c.newTrainer()
	return t.Visit(t.trainer.Rated(variant, ""))
}

// PuzzleList sets the given puzzles in order.
func (c *Console) PuzzleList(title string, list []puzzles.Puzzle) error {
	t := c.newTrainer()
	return t.Visit(t.trainer.List(title, list))
}

// trainerLoop is the dialogue over the trainer's menus, and then over one course.
type trainerLoop struct {
	*board
	trainer *trainer.Trainer
	course  *trainer.Runner
	ended   bool
	// The last of each that was said, so that neither is repeated.
	score   string
	warning error
}

func (c *Console) newTrainer() *trainerLoop {
	return &trainerLoop{board: &board{Console: c}, trainer: trainer.NewTrainer(c.ProgressPath)}
}

// Visit implements [trainer.FrontEnd], and serves for the menus too.
func (t *trainerLoop) Visit(place trainer.Destination) error {
	switch place := place.(type) {
	case trainer.Menu:
		return t.menu(place)
	case trainer.Mode:
		return t.follow(place)
	case trainer.PlayOn:
		return t.playOn(place.From)
	case trainer.Example:
		t.sayEach(place.Story(t.letters())...)
	case trainer.Report:
		t.say("%s. %s %s", place.Headline, place.Totals, place.Weak)
		for _, theme := range place.Themes {
			t.say("%s: %s.", theme.Title, theme.Counts())
		}
	}
	return nil
}

func (t *trainerLoop) menu(menu trainer.Menu) error {
	if menu.Resume != nil {
		return t.Visit(menu.Resume)
	}
	choices := menu.Choices()
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = strings.TrimSuffix(choice.Label+", "+choice.Detail, ", ")
	}
	t.sayScore()
	chosen, err := t.choose("Which kind?", labels...)
	if err != nil {
		return err
	}
	return t.Visit(choices[chosen].Open())
}

// follow plays a mode to its end.
func (t *trainerLoop) follow(mode trainer.Mode) error {
	t.course = trainer.NewRunner(t.ctx, mode, t)
	defer t.course.Close()
	t.board = t.newBoard(t.course.Composer)
	t.Commands = append(t.Commands,
		telling("status", "repeat the task; an empty line does the same", t.sayWhatIsDue),
		telling("help", "list the commands", t.help),
		compose.Command{Word: "menu", Does: "go to the menu", Do: leave})
	t.say("Type a move, or help for the commands.")
	err := t.work(t.course.Next())
	for err == nil && !t.ended {
		var line string
		switch line, err = t.readInTime(); {
		case errors.Is(err, errInterrupted):
			err = t.work(t.course.Tick())
		case err != nil:
		case line != "":
			err = t.obey(line)
		case t.course.Done:
			err = t.obey("next")
		default:
			t.sayWhatIsDue()
		}
	}
	return err
}

// readInTime returns the next line, unless the course's clock runs out first.
func (t *trainerLoop) readInTime() (string, error) {
	timer, _ := t.course.Timer()
	if !timer.Running {
		return t.read(nil)
	}
	ctx, cancel := context.WithTimeout(t.ctx, timer.Left)
	defer cancel()
	return t.read(ctx.Done())
}

// Began implements [trainer.FrontEnd].
func (t *trainerLoop) Began(frame int) {
	e := t.course.Exercise()
	t.score = e.Score
	t.say("A %s in %s. %s.", t.noun(), t.View().Variant().Title(), e.Title)
	t.sayEach(e.Heading, e.Text)
	if frame+1 < len(t.course.Frames) {
		t.sayEach(t.course.Goal())
	}
	t.tell(t.course.Frames[frame:])
	t.Resumed()
	_ = t.readPieces("") // both sides is always valid
	t.sayWhatIsDue()
}

// CannotBegin implements [trainer.FrontEnd].
func (t *trainerLoop) CannotBegin(reason error) error {
	t.say("%s cannot be set: %s.", t.course.Exercise().Title, reason)
	return t.course.Next()
}

// Answered implements [trainer.FrontEnd].
func (t *trainerLoop) Answered(frame int, verdict puzzles.Feedback) {
	t.sayEach(verdict.Text)
	if t.tell(slices.Concat(t.course.Frames[frame:], verdict.Refutation)); verdict.Right {
		t.sayWhatIsDue()
		return
	}
	t.sayScore()
	t.say("The position is as before. Try again, or type hint, solution or next.")
}

// Explained implements [trainer.FrontEnd].
func (t *trainerLoop) Explained() {
	if t.course.Point != "" {
		t.say("%s", t.course.Point)
	}
	t.sayEach(t.course.Exercise().Facts, "Type next, menu or quit")
}

// Resumed implements [trainer.FrontEnd].
func (t *trainerLoop) Resumed() { t.noTracker = !t.course.Tracking }

// Ended implements [trainer.FrontEnd].
func (t *trainerLoop) Ended(trainer.Destination) {
	t.ended = true
	t.say("That was the last %s.", t.noun())
}

func (t *trainerLoop) noun() string {
	if t.course.Exercise().Lesson {
		return "lesson"
	}
	return "puzzle"
}

func (t *trainerLoop) tell(frames []puzzles.Frame) {
	for _, frame := range frames {
		t.sayEach(frame.Text)
	}
}

func (t *trainerLoop) sayEach(clauses ...string) {
	for _, clause := range clauses {
		if clause != "" {
			t.say("%s", text.Sentence(clause))
		}
	}
}

func (t *trainerLoop) sayScore() {
	if t.course != nil && t.course.Exercise().Score != t.score {
		t.score = t.course.Exercise().Score
		t.sayEach(t.score)
	}
	if warning := t.trainer.Warning(); warning != t.warning { //nolint:errorlint // Each failure is a new value.
		t.warning = warning
		t.Warn(warning)
	}
}

func (t *trainerLoop) sayWhatIsDue() {
	t.sayEach(t.course.Prompt)
	t.sayScore()
	switch timer, _ := t.course.Timer(); {
	case timer.Running:
		t.sayDue("Your move, as "+t.course.Player.Title(), text.Count(timer.Seconds(), "second")+" left.")
	case !t.course.Done:
		t.sayDue("Your move, as " + t.course.Player.Title())
	case !t.course.Explaining():
		t.Explained()
	}
}
