package entry

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules"
	"errant/tui/internal/ui"
)

// A Question is asked under the board, which it never covers. It is answered by
// a click, by the arrows and Enter, or by typing the start of an answer.
type Question struct {
	Text    string
	Tone    Tone
	Answers []Answer
	// Focus is the answer that Enter gives, or NoFocus.
	Focus int

	aboutMove bool       // it lapses with the view
	about     rules.Move // marked on the board meanwhile
}

// NoFocus makes the player choose an answer before Enter does anything.
const NoFocus = ui.NoFocus

// An Answer is one button of a question. Do may be nil.
type Answer struct {
	Label string
	// Piece is drawn beside the label.
	Piece rules.Piece
	// Words can be typed in place of the label.
	Words []string
	Do    func() tea.Cmd
}

type answered struct {
	question *Question
	index    int
}

// The words for the two answers to a simple question.
var (
	Yes = []string{"y", "yes"}
	No  = []string{"n", "no"}
)

// Confirm asks before something that cannot be undone. Enter alone cancels.
func Confirm(text, label string, do func() tea.Cmd) *Question {
	return &Question{Text: text, Tone: Warning, Focus: 1, Answers: []Answer{
		{Label: label + " (yes)", Words: Yes, Do: do},
		{Label: "Cancel (no)", Words: No},
	}}
}

// Ask puts a question until it is answered, dismissed by Esc or ignored.
func (e *Entry) Ask(q *Question) { e.question = q }

func (e *Entry) dismiss() {
	e.question = nil
	e.deselect()
}

func (q *Question) matchWord(line string) int {
	return slices.IndexFunc(q.Answers, func(a Answer) bool {
		return slices.ContainsFunc(a.Words, func(word string) bool { return strings.EqualFold(word, line) })
	})
}

// match finds the one answer that a typed line stands for.
func (q *Question) match(line string) (int, bool) {
	if i := q.matchWord(line); i >= 0 {
		return i, true
	}
	begins := func(a Answer) bool { return strings.HasPrefix(strings.ToLower(a.Label), strings.ToLower(line)) }
	i := slices.IndexFunc(q.Answers, begins)
	return i, line != "" && i >= 0 && !slices.ContainsFunc(q.Answers[i+1:], begins)
}

// asked is the question on the screen, if there is one.
func (e *Entry) asked() *Question {
	switch {
	case e.question != nil:
		return e.question
	case e.ghostSelected():
		return e.ghostOptions()
	case e.Standing != nil:
		return e.Standing
	default:
		return e.block
	}
}

// focused is the question that has the arrow keys. One that the player did not
// cause never takes them from a move being made.
func (e *Entry) focused() *Question {
	if e.question == nil && e.playable() {
		return nil
	}
	if q := e.asked(); q != nil && len(q.Answers) > 0 {
		return q
	}
	return nil
}

func (e *Entry) steerQuestion(k tea.KeyMsg) tea.Cmd {
	q := e.focused()
	n := len(q.Answers)
	switch {
	case q.Focus == NoFocus:
		q.Focus = 0
	case ui.Is(k, ui.Enter):
		return e.answer(q, q.Focus)
	case ui.Is(k, ui.Left, ui.Up, ui.Previous):
		q.Focus = (q.Focus + n - 1) % n
	default:
		q.Focus = (q.Focus + 1) % n
	}
	return nil
}

func (e *Entry) answer(q *Question, i int) tea.Cmd {
	e.question, e.message = nil, Message{}
	if q.Answers[i].Do == nil {
		e.deselect()
		return nil
	}
	return q.Answers[i].Do()
}
