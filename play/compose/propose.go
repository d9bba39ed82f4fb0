package compose

import (
	"slices"
	"strings"

	"errant/rules"
)

// choose takes the actions that move one piece to one square. It asks which is meant if they
// differ in their promotion or need a ghost to be revealed, and otherwise proposes the first.
func (c *Composer) choose(options []rules.Action) error {
	switch {
	case len(options) == 0:
	case slices.ContainsFunc(options, func(a rules.Action) bool { return a.Move != options[0].Move }):
		c.askPromotion(options)
	case options[0].Reveals != 0:
		c.askReveal(options...)
	default:
		return c.propose(options[0], false)
	}
	return nil
}

// propose takes an action, whether it was typed or picked. It drafts a knight step, asks
// about a needed reveal or a risky guess, and otherwise sends the action.
func (c *Composer) propose(action rules.Action, needsReveal bool) error {
	threat := c.view.Threat()
	isGuess := action.HasMove() && threat.GhostCheck && action.Move.From != threat.King
	switch {
	case needsReveal:
		c.askReveal(action)
	case action.HasStep() && !action.HasMove():
		return c.draftStep(action)
	case isGuess && c.guessWarning(action) != "":
		c.askAbout(action.Move, Confirm(c.guessWarning(action), "Guess", func() error { return c.finish(action) }))
	default:
		return c.finish(action)
	}
	return nil
}

// draftStep shows a knight step, and waits for the move that completes the turn. If the step
// leaves no move, and so ends the game, it asks for confirmation instead.
func (c *Composer) draftStep(action rules.Action) error {
	draft, err := c.view.Draft(action.Step)
	if err != nil {
		return err
	}
	if c.SendsStepAtOnce != nil && c.SendsStepAtOnce(action.Step) {
		return c.finish(action)
	}
	c.deselect()
	if !draft.Outcome().Over() {
		c.draft = draft
		c.step = action.Step
		return nil
	}
	ending := "checkmate, and you lose."
	if draft.Outcome().Result == rules.Draw {
		ending = "stalemate, a draw."
	}
	c.askAbout(action.Step, Confirm(c.subject(action)+" leaves you no move: "+ending, "Play it", func() error { return c.finish(action) }))
	return nil
}

// finish sends an action, unless the front end first has a question about it.
func (c *Composer) finish(action rules.Action) error {
	send := func() error { return c.send(action) }
	if c.BeforeSend != nil {
		if q := c.BeforeSend(action, send); q != nil {
			c.askAbout(action.Move, q)
			return nil
		}
	}
	return send()
}

func (c *Composer) send(action rules.Action) error {
	c.deselect()
	c.draft = nil
	err := c.act(action)
	if err == nil && c.Working() {
		c.jobs.judged = action
	}
	return err
}

// askReveal asks which ghost to reveal, for a move that is legal only with a ghost shielding the king.
func (c *Composer) askReveal(options ...rules.Action) {
	q := &Question{}
	var shields rules.Squares
	for _, action := range options {
		shields |= action.Reveals
		q.Answers = append(q.Answers, Answer{Label: "Reveal " + ListSquares(action.Reveals, "and"), Do: func() error { return c.propose(action, false) }})
	}
	q.Answers[0].Words = Yes
	q.Answers = append(q.Answers, Answer{Label: "Cancel", Words: No})
	move, _, _ := strings.Cut(c.subject(options[0]), ",")
	q.Text = move + " is legal only if you reveal " + c.wording("a ghost", "your ghost on "+ListSquares(shields, "or")) + " to shield your king."
	c.askAbout(options[0].Move, q)
}

// askAbout asks a question that highlights a move, and is dropped when the view changes.
func (c *Composer) askAbout(move rules.Move, q *Question) {
	q.aboutMove = true
	q.About = move
	c.Ask(q)
}

// subject names an action at the start of a sentence: in notation, or as "That" for a
// screen reader, which would garble notation.
func (c *Composer) subject(action rules.Action) string { return c.wording(c.Notation(action), "That") }

// Notation writes an action of the view as the screen shows it.
func (c *Composer) Notation(action rules.Action) string {
	return rules.ScreenNotation(c.view.Notation(action, c.Letters()))
}

// Suggest shows an action as a hint.
func (c *Composer) Suggest(action rules.Action) {
	words := c.view.Describe(action)
	c.Suggested = action
	c.Say(Plain, "Hint: "+c.wording(c.Notation(action)+" ("+words+")", words)+".")
}
