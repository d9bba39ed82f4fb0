package trainer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
)

// question is what the buttons under the board ask, or nil if a move is due.
func (b *board) question() *compose.Question {
	step := func(by int) func() error { return compose.Just(func() { b.step(by) }) }
	onward := compose.Answer{Label: b.course.Exercise().NextLabel, Do: b.course.Skip}
	switch {
	case b.reel.playing || b.course.Working():
		return nil
	case !b.reel.atEnd():
		return &compose.Question{Text: cmp.Or(b.goal(), b.story()), Answers: []compose.Answer{
			{Label: fmt.Sprintf("Next (%d/%d)", b.reel.at+1, len(b.reel.frames)), Do: step(1)},
			{Label: "Back", Do: step(-1)},
			{Label: "End", Do: step(len(b.reel.frames))},
		}}
	case b.reel.refuting:
		return &compose.Question{Text: sentences(b.verdict.Text, b.narrowScore()), Tone: compose.Error, Answers: []compose.Answer{
			{Label: "Try again", Do: compose.Just(b.Resumed)}, {Label: "Solution", Do: b.course.Solve}, onward,
		}}
	case !b.course.Done:
		return nil
	}
	answers := []compose.Answer{onward, {Label: "Analyse", Do: b.course.Analyse}, {Label: "Play on", Do: b.course.PlayOn}}
	if b.course.Point != "" && !b.roomy() {
		answers = slices.Insert(answers, 1, compose.Answer{Label: "Why", Do: b.why})
	}
	if b.course.Exercise().Lesson {
		answers = []compose.Answer{onward, {Label: "Again", Do: b.course.Restart}}
	}
	return &compose.Question{Text: sentences(b.verdict.Text, b.course.Prompt, b.narrowScore()), Tone: compose.Good, Answers: answers}
}

// goal is what a puzzle will ask, while the moves that lead up to it are stepped through.
func (b *board) goal() string {
	if b.reel.playing || b.reel.refuting || b.reel.atEnd() {
		return ""
	}
	return b.course.Goal()
}

func (b *board) story() string {
	return cmp.Or(b.reel.frame().Text, "This is the position to start from.")
}

// narrowScore is the score, where the panel has no room for it.
func (b *board) narrowScore() string {
	if score := b.course.Exercise().Score; score != "" && !b.roomy() {
		return score + "."
	}
	return ""
}

func sentences(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
