package trainer

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/play/compose"
	"errant/internal/play/matchup"
	"errant/internal/play/study"
	"errant/puzzles"
	"errant/saves"
	"errant/tui/internal/screen/newgame"
	"errant/tui/internal/ui"
)

var (
	hintKey     = ui.Bind("ctrl+g", "hint")
	solutionKey = ui.Bind("ctrl+l", "solution")
	skipKey     = ui.Bind("ctrl+x", "skip")
	flipKey     = ui.Bind("ctrl+f", "flip")
	helpKey     = ui.Bind("?", "help")
	earlierKey  = ui.Bind("shift+left", "earlier")
	laterKey    = ui.Bind("shift+right", "later")
)

func (b *board) commands() []compose.Command {
	return []compose.Command{
		{Word: "hint", Does: "a hint, and each time a stronger one; the puzzle is then not rated", Do: b.entry.Then(b.idle(b.hint))},
		{Word: "solution", Does: "play the solution; the puzzle counts as missed", Do: b.entry.Then(b.idle(b.solve))},
		{Word: "skip", Does: "leave this one and go on", Do: b.entry.Then(b.skip)},
		{Word: "next", Does: "the same, or go on once it is finished", Do: b.entry.Then(b.skip)},
		{Word: "back", Does: "go back to the one before", Do: b.entry.Then(b.previous)},
		{Word: "restart", Does: "begin this one again", Do: b.entry.Then(b.idle(b.restart))},
		{Word: "analyse", Does: "try moves with the computer's analysis, once it is finished or missed", Do: b.entry.Then(b.idle(b.analyse))},
		{Word: "play", Does: "play a game on from the position, once it is finished or missed", Do: b.entry.Then(b.idle(b.playOn))},
		{Word: "flip", Does: "turn the board round", Do: b.entry.Then(plainly(func() { b.entry.Flipped = !b.entry.Flipped }))},
		{Word: "help", Does: "this page", Do: b.entry.Then(plainly(func() { b.env.Push(&sheet{board: b}) }))},
		{Word: "menu", Does: "leave the board", Do: b.entry.Then(plainly(b.env.Pop))},
		{Word: "quit", Does: "leave errant", Do: b.entry.Then(plainly(b.env.Quit))},
	}
}

func plainly(do func()) func() tea.Cmd {
	return func() tea.Cmd {
		do()
		return nil
	}
}

// idle guards a command that uses the session, which a running job owns.
func (b *board) idle(do func() tea.Cmd) func() tea.Cmd {
	return func() tea.Cmd {
		if b.cancel != nil {
			return nil
		}
		return do()
	}
}

// refused shows a reason, if there is one.
func (b *board) refused(reason error) bool {
	if reason != nil {
		b.entry.Refuse(reason)
	}
	return reason != nil
}

func (b *board) hint() tea.Cmd {
	if b.state.done || b.refused(b.course.forbid(wantHint)) {
		return nil
	}
	b.resume()
	session := b.session
	return b.run(func(ctx context.Context) (func() tea.Cmd, error) {
		hint, err := session.Hint(ctx)
		return plainly(func() {
			b.catchUp()
			b.resume()
			b.entry.Hint = hint.Squares
			b.entry.Say(compose.Plain, "Hint: "+hint.Text)
		}), err
	})
}

func (b *board) solve() tea.Cmd {
	if b.state.done {
		return nil
	}
	b.resume()
	session := b.session
	return b.run(func(ctx context.Context) (func() tea.Cmd, error) {
		return func() tea.Cmd { return b.show(puzzles.Verdict{Right: true}) }, session.Solve(ctx)
	})
}

func (b *board) skip() tea.Cmd {
	// While the next one is still loading, the state is that of the last.
	if b.session == nil || !b.state.done && b.refused(b.course.forbid(wantSkip)) {
		return nil
	}
	b.owe()
	return b.advance()
}

func (b *board) previous() tea.Cmd {
	if b.refused(b.course.forbid(wantPrevious)) {
		return nil
	}
	if b.current == 0 {
		b.refused(errors.New("this is the first"))
		return nil
	}
	b.owe()
	return b.open(b.current - 1)
}

func (b *board) restart() tea.Cmd {
	b.owe()
	return b.open(b.current)
}

// owe records a hint before the player leaves, so that the puzzle is not rated
// when they return to it.
func (b *board) owe() {
	if b.session != nil && b.state.result == puzzles.Helped {
		b.exercise().report(puzzles.Helped)
	}
}

// record returns the exercise's game for another screen, unless that would give
// away a puzzle that is still open.
func (b *board) record() (*saves.Record, bool) {
	if !b.state.done && b.state.result != puzzles.Failed {
		b.refused(errors.New("first solve it, or ask for the solution"))
		return nil, false
	}
	return saves.NewRecord(b.session.Game()), true
}

func (b *board) analyse() tea.Cmd {
	if !b.canAnalyse() {
		b.refused(errors.New("there is no analysis board where ghosts are hidden; step back with shift+←, or play on"))
	} else if record, ok := b.record(); ok {
		b.env.Open(ui.Study{Replay: study.Explore(record.Game), Task: study.Analyse, Flipped: b.entry.Flipped})
	}
	return nil
}

func (b *board) canAnalyse() bool { return !b.reel.frame().View.Variant().Hidden() }

func (b *board) playOn() tea.Cmd {
	if record, ok := b.record(); ok {
		b.env.Push(newgame.Local(b.env, matchup.PlayOn(matchup.MatchOf(record, nil), b.env.Settings)))
	}
	return nil
}

// question is what the buttons under the board ask, or nil if a move is due.
func (b *board) question() *compose.Question {
	switch {
	case b.reel.playing || b.cancel != nil:
		return nil
	case !b.reel.atEnd():
		return b.stepping()
	case b.reel.refuting:
		return &compose.Question{Text: sentences(b.verdict.Text, b.narrowScore()), Tone: compose.Error, Answers: []compose.Answer{
			{Label: "Try again", Do: b.entry.Then(plainly(b.resume))},
			{Label: "Solution", Do: b.entry.Then(b.solve)},
			{Label: b.exercise().onward, Do: b.entry.Then(b.skip)},
		}}
	case b.state.done:
		return b.parting()
	default:
		return nil
	}
}

func (b *board) stepping() *compose.Question {
	text := b.reel.frame().Text
	if text == "" {
		text = "This is the position to start from."
	}
	return &compose.Question{Text: text, Answers: []compose.Answer{
		{Label: fmt.Sprintf("Next (%d/%d)", b.reel.at+1, len(b.reel.frames)), Do: b.entry.Then(plainly(func() { b.step(1) }))},
		{Label: "Back", Do: b.entry.Then(plainly(func() { b.step(-1) }))},
		{Label: "End", Do: b.entry.Then(plainly(func() { b.step(len(b.reel.frames)) }))},
	}}
}

func (b *board) parting() *compose.Question {
	e := b.exercise()
	q := &compose.Question{
		Text: sentences(b.verdict.Text, b.state.prompt, b.narrowScore()), Tone: compose.Good,
		Answers: []compose.Answer{{Label: e.onward, Do: b.entry.Then(b.advance)}},
	}
	if e.lesson {
		q.Answers = append(q.Answers, compose.Answer{Label: "Again", Do: b.entry.Then(b.restart)})
		return q
	}
	if b.canAnalyse() {
		q.Answers = append(q.Answers, compose.Answer{Label: "Analyse", Do: b.entry.Then(b.analyse)})
	}
	q.Answers = append(q.Answers, compose.Answer{Label: "Play on", Do: b.entry.Then(b.playOn)})
	return q
}

// narrowScore is the score, where the panel has no room for it.
func (b *board) narrowScore() string {
	if score := b.exercise().score; score != "" && !b.roomy() {
		return score + "."
	}
	return ""
}

func sentences(parts ...string) string {
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

var shortcuts = map[string]key.Binding{"hint": hintKey, "solution": solutionKey, "skip": skipKey, "flip": flipKey, "help": helpKey}
