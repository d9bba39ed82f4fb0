package compose

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// Enter handles a typed line: an answer, a command or a move.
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
	if err := c.unavailableError(strings.ToLower(word)); err != nil {
		return err
	}
	if q := c.question; q != nil {
		// Typing another move cancels the question, but a typing mistake does not.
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
	return c.enterMove(line)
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

// enterMove parses a typed move, and then treats it like one that was picked on the board.
func (c *Composer) enterMove(line string) error {
	if sq, ok := c.typedTarget(line); ok {
		return c.Pick(sq)
	}
	if c.movesKnightBack(line) {
		c.TakeStepBack()
		return nil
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

// movesKnightBack reports whether a line is the reverse of the drafted knight step.
func (c *Composer) movesKnightBack(line string) bool {
	if c.draft == nil {
		return false
	}
	move := strings.ToLower(notationOf(line, c.view.Variant(), c.Letters()))
	origin, reachesStart := strings.CutSuffix(move, c.step.From.String())
	at := c.step.To.String()
	return reachesStart && slices.Contains([]string{"n", at, "n" + at, "n" + at[:1], "n" + at[1:]}, strings.TrimSuffix(origin, "-"))
}

// typedTarget reads a square by itself, such as "e4", as the target of the selected piece.
// It reports false if that is also a legal pawn move, because a selection must not change
// what notation means.
func (c *Composer) typedTarget(line string) (rules.Square, bool) {
	sq, ok := rules.ParseSquare(line)
	if !ok || !c.Targets(c.selected).Has(sq) {
		return rules.NoSquare, false
	}
	_, err := c.parse(line)
	return sq, c.intent != justMove || errors.Is(err, rules.ErrIllegal)
}

// parse reads a line as the next part of the turn. After a drafted knight step it also
// accepts a whole turn, which replaces that step.
func (c *Composer) parse(line string) (rules.Action, error) {
	notation := notationOf(line, c.view.Variant(), c.Letters())
	action, err := c.Shown().Parse(notation, c.Letters())
	if c.AnyLetters && notation == line {
		action, err = ParseInAnyLetters(c.Shown(), line, c.Letters())
	}
	if err != nil && c.draft != nil {
		whole, wholeErr := c.view.Parse(notation, c.Letters())
		if whole.HasMove() || strings.Contains(notation, ",") {
			return whole, wholeErr
		}
	}
	return action, err
}

// Preview returns the squares to highlight for a line that is still being typed: where its
// pieces stand, and where they go.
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

// EnterWhole plays a typed action for someone who cannot be asked anything, such as a
// script. A complete action is played even if it is risky. An incomplete one is refused.
func (c *Composer) EnterWhole(line string) error {
	if c.locked != nil {
		return c.locked
	}
	action, err := c.parse(line)
	switch {
	case errors.Is(err, rules.ErrNeedsReveal):
		return fmt.Errorf("%w; to make it so, play %s", err, c.view.Notation(action, c.Letters()))
	case errors.Is(err, rules.ErrNeedsMove):
		return fmt.Errorf("%w; give both, as in Nf3,e4", err)
	case err != nil && c.view.Phase() == rules.BlockOffer:
		return errors.New(c.BlockQuestion())
	case err != nil:
		return err
	}
	return c.send(action)
}

// BlockQuestion returns the text of the offer to block, or "" if there is none.
func (c *Composer) BlockQuestion() string {
	if offer, ok := c.view.Offer(); ok {
		return c.blockQuestion(offer).Text
	}
	return ""
}
