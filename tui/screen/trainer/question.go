package trainer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errant/play/compose"
)

// question returns the text and buttons under the board, or nil if a move is due.
func (b *board) question() *compose.Question {
	step := func(by int) func() error { return compose.Just(func() { b.step(by) }) }
	next := compose.Answer{Label: b.runner.Exercise().NextLabel, Do: b.runner.Skip}
	switch {
	case b.playback.playing || b.runner.Working():
		return nil
	case !b.playback.atEnd():
		return &compose.Question{Text: cmp.Or(b.goal(), b.frameText()), Answers: []compose.Answer{
			{Label: fmt.Sprintf("Next (%d/%d)", b.playback.at+1, len(b.playback.frames)), Do: step(1)},
			{Label: "Back", Do: step(-1)},
			{Label: "End", Do: step(len(b.playback.frames))},
		}}
	case b.playback.showsRefutation:
		return &compose.Question{Text: joinSentences(b.feedback.Text, b.scoreIfNarrow()), Tone: compose.Error, Answers: append([]compose.Answer{
			{Label: "Try again", Do: compose.Just(b.Resumed)}, {Label: "Solution", Do: b.runner.Solve}, next,
		}, b.modeAnswers()...)}
	case !b.runner.Done:
		return nil
	}
	answers := []compose.Answer{next, {Label: "Analyse", Do: b.runner.Analyse}, {Label: "Play on", Do: b.runner.PlayOn}}
	answers = append(answers, b.modeAnswers()...)
	if b.runner.Point != "" && !b.hasWidePanel() {
		answers = slices.Insert(answers, 1, compose.Answer{Label: "Why", Do: b.showPoint})
	}
	if b.runner.Exercise().Lesson {
		answers = []compose.Answer{next, {Label: "Again", Do: b.runner.Restart}}
	}
	return &compose.Question{Text: joinSentences(b.feedback.Text, b.runner.Prompt, b.scoreIfNarrow()), Tone: compose.Good, Answers: answers}
}

// modeAnswers returns the buttons that only some modes have.
func (b *board) modeAnswers() []compose.Answer {
	switch {
	case b.runner.HasExplanations():
		return []compose.Answer{{Label: "Explanations", Do: b.runner.Explanations}}
	case b.runner.HasDifficulty() && b.runner.Done && b.hasWidePanel():
		return []compose.Answer{{Label: "Easier", Do: b.runner.Easier}, {Label: "Harder", Do: b.runner.Harder}}
	default:
		return nil
	}
}

// goal returns the puzzle's task while the player steps through the moves that
// lead up to it, and otherwise nothing.
func (b *board) goal() string {
	if b.playback.playing || b.playback.showsRefutation || b.playback.atEnd() {
		return ""
	}
	return b.runner.Goal()
}

func (b *board) frameText() string {
	return cmp.Or(b.playback.frame().Text, "This is the position to start from.")
}

// scoreIfNarrow returns the score if the panel has no room for it, and otherwise nothing.
func (b *board) scoreIfNarrow() string {
	if score := b.runner.Exercise().Score; score != "" && !b.hasWidePanel() {
		return score + "."
	}
	return ""
}

// joinSentences joins the parts that are not empty with single spaces.
func joinSentences(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}
