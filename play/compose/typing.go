package compose

import (
	"errors"
	"fmt"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// Enter takes a typed line: an answer, a command or a move.
func (c *Composer) Enter(line string) error {
	if q := c.question; q != nil {
		if i, ok := q.Match(line); ok {
			return c.Answer(q, i)
		}
	}
	word, argument, _ := strings.Cut(line, " ")
	if command, ok := c.Command(word); ok {
		if !command.Verbatim {
			argument = strings.ToLower(argument)
		}
		return c.Run(command, argument)
	}
	if err := c.whyNot(strings.ToLower(word)); err != nil {
		return err
	}
	if q := c.question; q != nil {
		// Another move takes the question back, but a slip of the finger does not.
		if _, err := c.parse(line); errors.Is(err, rules.ErrUnreadable) {
			return q.unanswered()
		}
		c.dismiss()
	}
	if q := c.Persistent; q != nil && q.matchWord(line) >= 0 {
		return c.Answer(q, q.matchWord(line))
	}
	if c.Premoving {
		return c.typePremove(line)
	}
	if c.locked != nil {
		return c.locked
	}
	c.Hush()
	return c.read(line)
}

// Understands reports whether a line has the form of an answer, a command or a move,
// whether or not that is allowed now.
func (c *Composer) Understands(line string) bool {
	for _, q := range []*Question{c.question, c.Persistent} {
		if q == nil {
			continue
		}
		if _, ok := q.Match(line); ok {
			return true
		}
	}
	word, argument, _ := strings.Cut(line, " ")
	for _, command := range c.Commands {
		if strings.EqualFold(word, command.Word) && (argument == "" || command.DoWith != nil) {
			return true
		}
	}
	_, err := c.parse(line)
	return !errors.Is(err, rules.ErrUnreadable)
}

// read takes a typed move down the same path as one made on the board.
func (c *Composer) read(line string) error {
	if sq, ok := c.typedTarget(line); ok {
		return c.Pick(sq)
	}
	if word := strings.ToLower(line); c.ghostSelected() && (word == "reveal" || word == "claim") {
		line += " " + c.selected.String()
	}
	if readings := c.ambiguousReadings(line); readings != nil {
		c.askWhichPiece(readings)
		return nil
	}
	action, err := c.parse(line)
	switch {
	case errors.Is(err, rules.ErrNeedsPromotion):
		return c.choose(c.completions(action))
	case errors.Is(err, rules.ErrUnreadable) && len(c.Suggestions(line)) > 0:
		return fmt.Errorf("did you mean %s?", text.List(c.Suggestions(line), "or"))
	case errors.Is(err, rules.ErrUnreadable) && c.Spoken:
		return fmt.Errorf("%w. Type help for the commands", err)
	case err == nil || errors.Is(err, rules.ErrNeedsMove) || errors.Is(err, rules.ErrNeedsReveal):
		return c.propose(action, errors.Is(err, rules.ErrNeedsReveal))
	default:
		return err
	}
}

// typedTarget reads a bare square as where the selected piece is to go, unless
// it could be a pawn's move: notation must not change its meaning.
func (c *Composer) typedTarget(line string) (rules.Square, bool) {
	sq, ok := rules.ParseSquare(line)
	if !ok || !c.Targets(c.selected).Has(sq) {
		return rules.NoSquare, false
	}
	_, err := c.parse(line)
	return sq, c.intent != justMove || errors.Is(err, rules.ErrIllegal)
}

// parse reads the next part of the turn. A whole turn replaces a drafted step.
func (c *Composer) parse(line string) (rules.Action, error) {
	notation := notationOf(line, c.view.Variant(), c.Letters())
	action, err := c.Shown().Parse(notation, c.Letters())
	if c.AnyLetters && notation == line {
		action, err = ParseInAnyLetters(c.Shown(), line, c.Letters())
	}
	if err != nil && c.draft != nil {
		if whole, err := c.view.Parse(notation, c.Letters()); whole.HasMove() || strings.Contains(notation, ",") {
			return whole, err
		}
	}
	return action, err
}

// Preview is the piece and the squares that a line typed so far points to.
func (c *Composer) Preview(line string) (from, to rules.Squares) {
	if line == "" || !c.Playable() || c.question != nil || c.ambiguousReadings(line) != nil {
		return 0, 0
	}
	if sq, ok := c.typedTarget(line); ok {
		return c.selected.Set(), sq.Set()
	}
	action, err := c.parse(line)
	if err != nil && !errors.Is(err, rules.ErrNeedsMove) && !errors.Is(err, rules.ErrNeedsPromotion) {
		if sq, ok := rules.ParseSquare(line); ok && c.Targets(sq) != 0 {
			return sq.Set(), c.Targets(sq)
		}
		return 0, 0
	}
	if action.HasStep() && c.draft == nil {
		from, to = action.Step.From.Set(), action.Step.To.Set()
	}
	if action.HasMove() {
		from, to = from.With(action.Move.From), to.With(action.Move.To)
	}
	return from, to
}
