package compose

import (
	"fmt"
	"slices"
	"strings"

	"errant/rules"
	"errant/rules/text"
)

// choose narrows the ways to make one move down to one, by asking.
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

// propose is where typed words and picked squares meet: the action is drafted,
// or questioned, or made.
func (c *Composer) propose(action rules.Action, needsReveal bool) error {
	threat := c.view.Threat()
	guess := action.HasMove() && threat.GhostCheck && action.Move.From != threat.King
	switch {
	case needsReveal:
		c.askReveal(action)
	case action.HasStep() && !action.HasMove():
		return c.draftStep(action)
	case guess && c.guessWarning(action) != "":
		c.askAbout(action.Move, Confirm(c.guessWarning(action), "Guess", func() error { return c.finish(action) }))
	default:
		return c.finish(action)
	}
	return nil
}

func (c *Composer) draftStep(action rules.Action) error {
	draft, err := c.view.Draft(action.Step)
	if err != nil {
		return err
	}
	if c.Commits != nil && c.Commits(action.Step) {
		return c.finish(action)
	}
	if c.deselect(); !draft.Outcome().Over() {
		c.draft, c.step = draft, action.Step
		return nil
	}
	ending := "checkmate, and you lose."
	if draft.Outcome().Result == rules.Draw {
		ending = "stalemate, a draw."
	}
	c.askAbout(action.Step, Confirm(c.subject(action)+" leaves you no move: "+ending, "Play it", func() error { return c.finish(action) }))
	return nil
}

func (c *Composer) finish(action rules.Action) error {
	send := func() error { return c.send(action) }
	if c.LastWord != nil {
		if q := c.LastWord(action, send); q != nil {
			c.askAbout(action.Move, q)
			return nil
		}
	}
	return send()
}

func (c *Composer) send(action rules.Action) error {
	c.deselect()
	c.draft = nil
	return c.act(action)
}

func (c *Composer) askPromotion(options []rules.Action) {
	q := &Question{Advice: "name the piece, or its letter"}
	var names []string
	for _, role := range c.view.Variant().Promotions() {
		ways := slices.DeleteFunc(slices.Clone(options), func(a rules.Action) bool { return a.Move.Promotion != role })
		if len(ways) == 0 {
			continue
		}
		names = append(names, role.String())
		q.Answers = append(q.Answers, Answer{
			Label: role.String(),
			Role:  role,
			Words: []string{string(role.Letter(rules.EngineLetters)), string(role.Letter(rules.InventorLetters))},
			Do:    func() error { return c.choose(ways) },
		})
	}
	q.Text = c.either(fmt.Sprintf("Promote on %s to:", options[0].Move.To), "Promote to "+text.List(names, "or")+"?")
	c.askAbout(options[0].Move, q)
}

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
	q.Text = move + " is legal only if you reveal " + c.either("a ghost", "your ghost on "+ListSquares(shields, "or")) + " to shield your king."
	c.askAbout(options[0].Move, q)
}

func (c *Composer) askAbout(move rules.Move, q *Question) {
	q.aboutMove, q.About = true, move
	c.Ask(q)
}

// subject names an action at the start of a sentence. A screen reader would garble notation.
func (c *Composer) subject(action rules.Action) string { return c.either(c.Notation(action), "That") }

// Notation writes an action of the view as the screen shows it.
func (c *Composer) Notation(action rules.Action) string {
	return rules.ScreenNotation(c.view.Notation(action, c.Letters()))
}

// Suggest shows an action as a hint.
func (c *Composer) Suggest(action rules.Action) {
	words := c.view.Describe(action)
	c.Suggested = action
	c.Say(Plain, "Hint: "+c.either(c.Notation(action)+" ("+words+")", words)+".")
}
