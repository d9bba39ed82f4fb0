package compose

import (
	"fmt"

	"errant/rules"
)

// ghostSelected reports whether the selected piece is a ghost of the side to move.
func (c *Composer) ghostSelected() bool {
	return c.selected != rules.NoSquare && c.view.Ghosts(c.view.Turn()).Has(c.selected)
}

// ghostOptions returns a question whose answers are what the selected ghost can do besides
// move. It is shown as soon as the ghost is selected, and gets the keyboard's focus when
// the ghost is picked again.
func (c *Composer) ghostOptions() *Question {
	sq := c.selected
	q := &Question{Text: "Reveal makes it visible and solid. Claim takes an enemy ghost on its square.", Focus: NoFocus, aboutMove: true}
	switch c.intent {
	case moveAndClaim:
		q.Text = "Pick a square to claim. A ghost hiding there is taken; the square is announced."
	case moveAndReveal:
		q.Text = "Pick a square. The ghost will be visible there, and will block other pieces."
	}
	if reveal := (rules.Action{Kind: rules.Reveal, Square: sq}); c.view.Check(reveal) == nil {
		q.Answers = append(q.Answers, Answer{Label: "Reveal", Do: func() error { return c.propose(reveal, false) }})
	}
	if claims := c.completions(c.attempt(sq, sq)); len(claims) > 0 {
		q.Answers = append(q.Answers, Answer{Label: "Claim " + sq.String(), Do: func() error { return c.choose(claims) }})
	}
	// toggle makes an answer that switches an intent on, or off if it is on.
	toggle := func(label string, wanted intent) Answer {
		if c.intent == wanted {
			label = "Just move"
			wanted = justMove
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
		Text:      c.wording(rules.ScreenNotation(offer.Text)+" passes through your ghost. A block undoes it and reveals the ghost.", spoken),
		Focus:     NoFocus,
		Answers:   []Answer{{Label: "Allow", Do: send(rules.Action{Kind: rules.Allow})}},
		aboutMove: true,
	}
	for sq := range offer.Blocks.All() {
		q.Answers = append(q.Answers, Answer{Label: "Block on " + sq.String(), Do: send(rules.Action{Kind: rules.Block, Square: sq})})
	}
	return q
}

// guessWarning returns the warning for a player in ghost check who moves a piece other than
// the king. Such a move is a guess, and loses unless it takes the checking ghost. The
// warning is empty if the tracker proves that it does.
func (c *Composer) guessWarning(action rules.Action) string {
	const risk = "Unless it takes the checking ghost, you lose at once."
	guess := c.subject(action) + " is a guess"
	tracker := c.view.ReadyTracker()
	if !c.Deducing || tracker == nil {
		return guess + ". " + risk
	}
	to := action.Move.To
	safe := tracker.Uses(to) // the possible placements that have a ghost on that square
	switch {
	case !c.couldTakeChecker(action) || !tracker.Squares().Has(to):
		return guess + " that cannot take the checking ghost: you lose at once."
	case tracker.Approximate():
		return guess + ". " + risk
	case safe < tracker.Count():
		return fmt.Sprintf("%s, safe in %d of %d placements. If it misses, you lose at once.", guess, safe, tracker.Count())
	default:
		return ""
	}
}

// couldTakeChecker reports whether a hidden ghost on an action's target square would be
// giving check, and the action would capture it.
func (c *Composer) couldTakeChecker(action rules.Action) bool {
	from, to := action.Move.From, action.Move.To
	king := c.view.Threat().King
	// A knight's move is one square by two, so the product of its distances is 2 or -2.
	product := (to.File() - king.File()) * (to.Rank() - king.Rank())
	isKnightsMoveFromKing := product == 2 || product == -2
	switch role := c.view.At(from).Role; {
	case !isKnightsMoveFromKing, c.view.Revealed(c.view.Turn().Other()).Has(to):
		return false
	case role == rules.Pawn:
		return from.File() != to.File()
	default:
		return role != rules.Ghost || action.Claim // a ghost captures a hidden one only by claiming
	}
}
