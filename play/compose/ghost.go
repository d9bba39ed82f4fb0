package compose

import (
	"fmt"

	"errant/rules"
)

func (c *Composer) ghostSelected() bool {
	return c.selected != rules.NoSquare && c.view.Ghosts(c.view.Turn()).Has(c.selected)
}

// ghostOptions lists what the selected ghost can do besides move. They show as
// soon as it is selected, and picking it again gives them the keyboard.
func (c *Composer) ghostOptions() *Question {
	sq := c.selected
	q := &Question{Text: fmt.Sprintf("Ghost on %s: pick a square, or pick it again for these.", sq), Focus: NoFocus, aboutMove: true}
	switch c.intent {
	case moveAndClaim:
		q.Text = "Pick the square to move to and claim: it takes a ghost hiding there."
	case moveAndReveal:
		q.Text = "Pick the square to move to. The ghost will be visible there."
	}
	if reveal := (rules.Action{Kind: rules.Reveal, Square: sq}); c.view.Check(reveal) == nil {
		q.Answers = append(q.Answers, Answer{Label: "Reveal", Do: func() error { return c.propose(reveal, false) }})
	}
	if claims := c.completions(c.attempt(sq, sq)); len(claims) > 0 {
		q.Answers = append(q.Answers, Answer{Label: "Claim " + sq.String(), Do: func() error { return c.choose(claims) }})
	}
	toggle := func(label string, wanted intent) Answer {
		if c.intent == wanted {
			label, wanted = "Just move", justMove
		}
		return Answer{Label: label, Do: Just(func() { c.intent = wanted })}
	}
	q.Answers = append(q.Answers, toggle("Move+claim", moveAndClaim), toggle("Move+reveal", moveAndReveal))
	return q
}

// blockQuestion asks whether to block the move that has just passed over a ghost.
func (c *Composer) blockQuestion(offer rules.Offer) *Question {
	send := func(action rules.Action) func() error { return func() error { return c.send(action) } }
	mover := c.view.At(offer.Move.From)
	spoken := fmt.Sprintf("%s's %s from %s to %s passes over your hidden ghost on %s. Type block %s or allow.",
		mover.Color.Title(), mover.Role, offer.Move.From, offer.Move.To, ListSquares(offer.Blocks, "and"), ListSquares(offer.Blocks, "or block"))
	q := &Question{
		Text:      c.either(rules.ScreenNotation(offer.Text)+" passes through your ghost. A block undoes it and reveals the ghost.", spoken),
		Focus:     NoFocus,
		Answers:   []Answer{{Label: "Allow", Do: send(rules.Action{Kind: rules.Allow})}},
		aboutMove: true,
	}
	for sq := range offer.Blocks.All() {
		q.Answers = append(q.Answers, Answer{Label: "Block on " + sq.String(), Do: send(rules.Action{Kind: rules.Block, Square: sq})})
	}
	return q
}
