package compose

import (
	"errors"
	"fmt"
	"slices"

	"errant/rules"
)

// An intent is what the selected ghost will do on arrival.
type intent int

const (
	justMove intent = iota
	moveAndClaim
	moveAndReveal
)

// Selected returns the square of the selected piece, or NoSquare.
func (c *Composer) Selected() rules.Square { return c.selected }

func (c *Composer) deselect() {
	c.selected = rules.NoSquare
	c.intent = justMove
}

// moves returns the knight steps that the player may make now or, if no step is due, the moves.
func (c *Composer) moves() (moves []rules.Move) {
	if !c.Playable() {
		return nil
	}
	for _, choice := range c.Shown().Choices() {
		if c.Shown().Phase() == rules.KnightStep {
			choice.Move = choice.Step
		}
		moves = append(moves, choice.Move)
	}
	return moves
}

// Movable returns the squares of the pieces that can do something now.
func (c *Composer) Movable() (movable rules.Squares) {
	for _, move := range c.moves() {
		movable = movable.With(move.From)
	}
	return movable
}

// Targets returns the squares to which a piece can go now. A knight whose step is drafted can go back.
func (c *Composer) Targets(from rules.Square) (targets rules.Squares) {
	if from == rules.NoSquare {
		return 0
	}
	if c.draft != nil && from == c.step.To {
		return c.step.From.Set()
	}
	for _, move := range c.moves() {
		if move.From == from && move.To != from {
			targets = targets.With(move.To)
		}
	}
	return targets
}

// Pick handles a square that the player points to: first a piece, and then its target. A
// square on which the question offers a piece gives that answer.
func (c *Composer) Pick(sq rules.Square) error {
	if q := c.question; q != nil && q.Squares != nil {
		if i := slices.Index(q.Squares, sq); i >= 0 {
			return c.Answer(q, i)
		}
		c.dismiss()
	}
	c.message = Message{}
	c.question = nil
	view := c.Shown()
	switch piece := view.At(sq); {
	case c.Premoving:
		c.pickPremove(sq)
	case !c.Playable():
		return c.locked
	case sq == c.selected && c.ghostSelected():
		c.question = c.ghostOptions()
		c.question.Focus = 0
	case sq == c.selected:
		c.deselect()
	case c.draft != nil && c.selected == c.step.To && sq == c.step.From:
		c.TakeStepBack()
	case c.Targets(c.selected).Has(sq):
		return c.moveTo(sq)
	case c.Targets(c.selected).Has(c.castlingTarget(sq)):
		return c.moveTo(c.castlingTarget(sq))
	case c.Owns(sq):
		return c.selectPiece(sq)
	case c.selected != rules.NoSquare && c.mustStepBefore(c.selected):
		return errStepFirst
	case c.draft != nil && c.selected == c.step.To:
		return fmt.Errorf("that knight has stepped, and can only go back to %s", c.step.From)
	case c.selected != rules.NoSquare:
		return view.Check(c.attempt(c.selected, sq))
	case piece.Role != rules.NoRole:
		return fmt.Errorf("that %s is %s's, and %s is to move", piece.Role, piece.Color.Title(), view.Turn().Title())
	}
	return nil
}

// castlingTarget returns the square where the selected royal piece lands if it castles with
// the rook on a square. It returns NoSquare for any other two pieces.
func (c *Composer) castlingTarget(rook rules.Square) rules.Square {
	view := c.Shown()
	royal := c.selected
	switch {
	case royal == rules.NoSquare || !isRoyal(view.At(royal).Role) || !c.Owns(rook) || !view.Setup().Castling.Has(rook):
		return rules.NoSquare
	case rook > royal:
		return rules.SquareAt(royal.File()+2, royal.Rank())
	default:
		return rules.SquareAt(royal.File()-2, royal.Rank())
	}
}

func isRoyal(role rules.Role) bool { return role == rules.King || role == rules.RoyalKnight }

// Side returns the side whose turn is being entered. A premove is entered on the opponent's turn.
func (c *Composer) Side() rules.Color {
	if c.Premoving {
		return c.view.Turn().Other()
	}
	return c.view.Turn()
}

// Owns reports whether a piece of the player's side stands on a square.
func (c *Composer) Owns(sq rules.Square) bool {
	piece := c.Shown().At(sq)
	return piece.Role != rules.NoRole && piece.Color == c.Side()
}

// OwnPieces returns the squares of the pieces of the player's side.
func (c *Composer) OwnPieces() (pieces rules.Squares) {
	for sq := range rules.NoSquare {
		if c.Owns(sq) {
			pieces = pieces.With(sq)
		}
	}
	return pieces
}

var errStepFirst = errors.New("step a knight first")

// mustStepBefore reports whether a knight must step before the piece on a square can move.
func (c *Composer) mustStepBefore(sq rules.Square) bool {
	return c.Shown().Phase() == rules.KnightStep && c.Shown().At(sq).Role != rules.Knight
}

// selectPiece selects one of the player's pieces. It selects even one that cannot move, so
// that picking a target then gives the reason.
func (c *Composer) selectPiece(sq rules.Square) error {
	c.deselect()
	if c.mustStepBefore(sq) {
		return errStepFirst
	}
	c.selected = sq
	if c.Targets(sq) == 0 && !c.ghostSelected() {
		c.Say(Warning, fmt.Sprintf("The %s on %s cannot move now.", c.Shown().At(sq).Role, sq))
	}
	return nil
}

// attempt returns the action that moves a piece between two squares, whether or not it is legal.
func (c *Composer) attempt(from, to rules.Square) rules.Action {
	move := rules.Move{From: from, To: to}
	switch {
	case c.Shown().Phase() == rules.KnightStep:
		return rules.Action{Step: move}
	case c.draft != nil:
		return rules.Action{Step: c.step, Move: move}
	default:
		return rules.Action{Move: move}
	}
}

// moveTo moves the selected piece to one of its targets, with any claim or reveal that was chosen.
func (c *Composer) moveTo(sq rules.Square) error {
	options := c.completions(c.attempt(c.selected, sq))
	if c.intent == justMove {
		return c.choose(options)
	}
	action := options[0]
	unconfirmedReveals := action.Reveals // the move needs these, but the player has not asked for them
	if c.intent == moveAndReveal {
		action.Reveals = action.Reveals.With(sq)
		unconfirmedReveals = unconfirmedReveals.Without(sq)
	} else {
		action.Claim = true
	}
	if err := c.Shown().Check(action); err != nil {
		return err
	}
	return c.propose(action, unconfirmedReveals != 0)
}

// completions returns the legal actions that make the same step and move as a partial
// action, and differ in their promotion or the reveals that they need.
func (c *Composer) completions(partial rules.Action) []rules.Action {
	view := c.Shown()
	if partial.HasStep() && partial.HasMove() {
		if draft, err := c.view.Draft(partial.Step); err == nil {
			view = draft
		}
	}
	return slices.DeleteFunc(slices.Clone(view.Choices()), func(choice rules.Action) bool {
		choice.Move.Promotion = partial.Move.Promotion
		return choice.Step != partial.Step || choice.Move != partial.Move
	})
}
