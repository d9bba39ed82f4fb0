package plain

import (
	"context"
	"errors"
	"slices"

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

// takeLessons goes on with a game's lessons.
func (c *Console) takeLessons(variant rules.Variant) error {
	t := c.newTrainer()
	return t.Visit(t.trainer.Lessons(variant))
}

// Puzzles presents one puzzle after another, each near the player's rating.
func (c *Console) Puzzles(variant rules.Variant) error {
	t := c.newTrainer()
	return t.Visit(t.trainer.Rated(variant, ""))
}

// PuzzleList presents the given puzzles in order.
func (c *Console) PuzzleList(title string, list []puzzles.Puzzle) error {
	t := c.newTrainer()
	return t.Visit(t.trainer.List(title, list))
}

// A trainerDialogue goes through the trainer's menus, and then through a series of exercises.
type trainerDialogue struct {
	*board
	trainer *trainer.Trainer
	runner  *trainer.Runner
	ended   bool
	// score and warning are the last that were said, so that neither is repeated.
	score   string
	warning error
}

func (c *Console) newTrainer() *trainerDialogue {
	return &trainerDialogue{board: &board{Console: c}, trainer: trainer.ForUser(c.Profile)}
}

// Visit implements [trainer.FrontEnd]. It opens a menu, a series of exercises, a game, an
// example or the report.
func (t *trainerDialogue) Visit(place trainer.Destination) error {
	switch place := place.(type) {
	case trainer.Menu:
		return t.menu(place)
	case trainer.Mode:
		return t.runExercises(place)
	case trainer.PlayOn:
		return t.playOn(place.From)
	case trainer.Example:
		t.sayEach(place.Story(t.pieceLetters())...)
	case trainer.Report:
		t.say("%s. %s %s", place.Headline, place.Totals, place.Weak)
		for _, theme := range place.Themes {
			t.say("%s: %s.", theme.Title, theme.Counts())
		}
	}
	return nil
}

// menu asks for one of a menu's choices and opens it, unless there is something to resume.
func (t *trainerDialogue) menu(menu trainer.Menu) error {
	if menu.Resume != nil {
		return t.Visit(menu.Resume)
	}
	choices := menu.Choices()
	labels := make([]string, len(choices))
	for i, choice := range choices {
		labels[i] = withDetail(choice.Label, choice.Detail)
	}
	t.sayScore()
	chosen, err := t.choose("Which kind?", labels...)
	if err != nil {
		return err
	}
	return t.Visit(choices[chosen].Open())
}

// runExercises presents the exercises of a mode until they end or the user leaves.
func (t *trainerDialogue) runExercises(mode trainer.Mode) error {
	t.runner = trainer.NewRunner(t.ctx, mode, t)
	defer t.runner.Close()
	t.board = t.newBoard(t.runner.Composer)
	t.Commands = append(t.Commands,
		infoCommand("status", "repeat the task; an empty line does the same", t.sayStatus),
		infoCommand("help", "list the commands", t.help),
		compose.Command{Word: "menu", Help: "go to the menu", Do: leave})
	t.say("Type a move, or help for the commands.")
	err := t.finishRequest(t.runner.Next())
	for err == nil && !t.ended {
		var line string
		line, err = t.readInTime()
		switch {
		case errors.Is(err, errInterrupted):
			err = t.finishRequest(t.runner.Tick())
		case err != nil:
		case line != "":
			err = t.handleLine(line)
		case t.runner.Done:
			err = t.handleLine("next")
		default:
			t.sayStatus()
		}
	}
	return err
}

// readInTime returns the next line, unless the exercise's clock runs out first.
func (t *trainerDialogue) readInTime() (string, error) {
	timer, _ := t.runner.Timer()
	if !timer.Running {
		return t.read(nil)
	}
	ctx, cancel := context.WithTimeout(t.ctx, timer.Left)
	defer cancel()
	return t.read(ctx.Done())
}

// Began implements [trainer.FrontEnd]. It introduces an exercise, and reads out its position.
func (t *trainerDialogue) Began(frame int) {
	e := t.runner.Exercise()
	t.score = e.Score
	t.sayEach(e.Previous.Text)
	t.say("A %s in %s. %s.", t.exerciseNoun(), t.View().Variant().Title(), e.Title)
	t.sayEach(e.Heading, e.Text)
	if frame+1 < len(t.runner.Frames) {
		t.sayEach(t.runner.Goal())
	}
	t.sayFrames(t.runner.Frames[frame:])
	t.Resumed()
	_ = t.readPieces("") // an empty argument cannot fail
	t.sayStatus()
}

// CannotBegin implements [trainer.FrontEnd]. It says why, and goes on to the next exercise.
func (t *trainerDialogue) CannotBegin(reason error) error {
	t.say("%s cannot be set: %s.", t.runner.Exercise().Title, reason)
	return t.runner.Next()
}

// Answered implements [trainer.FrontEnd]. It says whether a move was right, and what followed.
func (t *trainerDialogue) Answered(frame int, verdict puzzles.Feedback) {
	t.sayEach(verdict.Text)
	t.sayFrames(slices.Concat(t.runner.Frames[frame:], verdict.Refutation))
	if verdict.Right {
		t.sayStatus()
		return
	}
	t.sayScore()
	t.say("The position is as before. Try again, or type hint, solution or next.")
	if t.runner.HasExplanations() {
		t.say("Type explanations for the earlier puzzles.")
	}
}

// Explained implements [trainer.FrontEnd]. It says the point of a finished exercise.
func (t *trainerDialogue) Explained() {
	if t.runner.Point != "" {
		t.say("%s", t.runner.Point)
	}
	choices := "Type next, menu or quit"
	if t.runner.HasExplanations() {
		choices = "Type explanations, next, menu or quit"
	}
	t.sayEach(t.runner.Exercise().Facts, choices)
}

// Resumed implements [trainer.FrontEnd]. It turns the ghost tracker on or off, as the exercise asks.
func (t *trainerDialogue) Resumed() { t.noTracker = !t.runner.Tracking }

// Ended implements [trainer.FrontEnd].
func (t *trainerDialogue) Ended(trainer.Destination) {
	t.ended = true
	if t.runner.Exercise().Lesson { // There may be further ones.
		t.say("That was the last lesson of this series.")
		return
	}
	t.say("That was the last %s.", t.exerciseNoun())
}

// exerciseNoun returns "lesson", "line" or "puzzle", for use in a sentence.
func (t *trainerDialogue) exerciseNoun() string {
	switch e := t.runner.Exercise(); {
	case e.Lesson:
		return "lesson"
	case e.Line:
		return "line"
	}
	return "puzzle"
}

func (t *trainerDialogue) sayFrames(frames []puzzles.Frame) {
	for _, frame := range frames {
		t.sayEach(frame.Text)
	}
}

// sayEach says each clause that is not empty as a sentence on its own line.
func (t *trainerDialogue) sayEach(clauses ...string) {
	for _, clause := range clauses {
		if clause != "" {
			t.say("%s", text.Sentence(clause))
		}
	}
}

// sayScore says the score, and any failure to save progress, if they have changed.
func (t *trainerDialogue) sayScore() {
	if t.runner != nil && t.runner.Exercise().Score != t.score {
		t.score = t.runner.Exercise().Score
		t.sayEach(t.score)
	}
	if warning := t.trainer.Warning(); warning != t.warning { //nolint:errorlint // Each failure is a new value.
		t.warning = warning
		t.Warn(warning)
	}
}

// sayStatus repeats the task or, once the exercise is done, its explanation.
func (t *trainerDialogue) sayStatus() {
	t.sayEach(t.runner.Prompt)
	t.sayScore()
	timer, _ := t.runner.Timer()
	switch {
	case timer.Running:
		t.sayPrompt("Your move, as "+t.runner.Player.Title(), text.Count(timer.Seconds(), "second")+" left.")
	case !t.runner.Done:
		t.sayPrompt("Your move, as " + t.runner.Player.Title())
	case !t.runner.Explaining():
		t.Explained()
	}
}
