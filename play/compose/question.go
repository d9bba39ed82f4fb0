package compose

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"errant/rules"
)

// A Question is answered by choosing one of its answers, or by typing the start of its label.
type Question struct {
	Text    string
	Tone    Tone
	Answers []Answer
	// Focus is the index of the answer that Enter alone gives, or NoFocus.
	Focus int
	// About is the move in question, to be marked on the board.
	About rules.Move
	// Squares, if not nil, has for each answer the square on which the board offers its piece.
	Squares []rules.Square

	// Advice is the reply to a typed line that is neither an answer nor a move.
	Advice string

	aboutMove bool // the question is dropped when the view changes
}

// NoFocus makes the player choose an answer before Enter does anything.
const NoFocus = -1

// An Answer is one way to answer a question. Do is nil if it only cancels.
type Answer struct {
	Label string
	// Role is the piece that the answer names, if any.
	Role rules.Role
	// Words can be typed in place of the label.
	Words []string
	Do    func() error
}

// The words for the two answers to a simple question.
var (
	Yes = []string{"y", "yes"}
	No  = []string{"n", "no"}
)

// Confirm asks before something that cannot be undone. Enter alone cancels.
func Confirm(text, label string, do func() error) *Question {
	return &Question{Text: text, Tone: Warning, Focus: 1, Answers: []Answer{
		{Label: label, Words: Yes, Do: do},
		{Label: "Cancel", Words: No},
	}}
}

// YesOrNo reports whether the question has two answers, of which the first is "yes".
func (q *Question) YesOrNo() bool { return len(q.Answers) == 2 && q.matchWord("yes") == 0 }

// Match returns the index of the answer that a typed line means: one of its words, or the
// start of its label and of no other.
func (q *Question) Match(line string) (int, bool) {
	if i := q.matchWord(line); i >= 0 {
		return i, true
	}
	begins := func(a Answer) bool { return strings.HasPrefix(strings.ToLower(a.Label), strings.ToLower(line)) }
	i := slices.IndexFunc(q.Answers, begins)
	return i, line != "" && i >= 0 && !slices.ContainsFunc(q.Answers[i+1:], begins)
}

// matchWord returns the index of the answer that has line among its Words, or -1.
func (q *Question) matchWord(line string) int {
	return slices.IndexFunc(q.Answers, func(a Answer) bool {
		return slices.ContainsFunc(a.Words, func(word string) bool { return strings.EqualFold(word, line) })
	})
}

func (q *Question) unanswered() error { return errors.New(cmp.Or(q.Advice, "please answer first")) }

// Ask shows a question until it is answered or cancelled, or the player enters a move instead.
func (c *Composer) Ask(q *Question) { c.question = q }

// Question returns the question that was last given to Ask and is still open, or nil.
func (c *Composer) Question() *Question { return c.question }

// Asked returns the question to show: that of [Composer.Question], or else the selected
// ghost's options, the persistent question or the offer to block. It is nil if there is none.
func (c *Composer) Asked() *Question {
	if c.question == nil && c.ghostSelected() {
		return c.ghostOptions()
	}
	if offer, ok := c.view.Offer(); ok && c.locked == nil && c.block == nil {
		c.block = c.blockQuestion(offer)
	}
	return cmp.Or(c.question, c.Persistent, c.block)
}

// Answer gives a question the answer with this index.
func (c *Composer) Answer(q *Question, i int) error {
	c.question = nil
	c.message = Message{}
	if do := q.Answers[i].Do; do != nil {
		return do()
	}
	c.deselect()
	if c.Spoken && q.aboutMove {
		c.Say(Plain, "Not played.")
	} else if c.Spoken {
		c.Say(Plain, "Cancelled.")
	}
	return nil
}

// dismiss drops the question and the selection.
func (c *Composer) dismiss() {
	c.question = nil
	c.deselect()
}
