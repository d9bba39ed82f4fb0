package compose

import "errant/rules"

// Marks returns the targets of a piece that the board marks. The tries are those of them where a
// pawn can only try to take a hidden ghost. A try that the tracker rules out is not marked,
// though the rules let the player make it.
func (c *Composer) Marks(from rules.Square) (targets, tries rules.Squares) {
	if from == rules.NoSquare {
		return 0, 0
	}
	if c.Premoving {
		return c.premoveTargets(from) &^ c.OwnPieces(), 0
	}
	targets = c.Targets(from)
	if !c.view.Variant().Hidden() || c.view.At(from).Role != rules.Pawn {
		return targets, 0
	}
	enPassant := c.view.Setup().EnPassant
	for to := range targets.All() {
		if to.File() != from.File() && c.view.At(to).Role == rules.NoRole && to != enPassant {
			tries = tries.With(to)
		}
	}
	if tracker := c.view.ReadyTracker(); tracker != nil && c.Deducing {
		impossible := tries &^ tracker.Squares()
		return targets &^ impossible, tries &^ impossible
	}
	return targets, tries
}

// Pickable returns the pieces that are worth picking now: those that can move to a marked
// square or, while the player waits, all that could be premoved.
func (c *Composer) Pickable() (pieces rules.Squares) {
	if c.Premoving {
		return c.OwnPieces()
	}
	pieces = c.Movable()
	if !c.view.Variant().Hidden() {
		return pieces
	}
	withMarks := pieces
	for sq := range pieces.All() {
		if c.view.At(sq).Role != rules.Pawn {
			continue
		}
		if targets, _ := c.Marks(sq); targets == 0 {
			withMarks = withMarks.Without(sq)
		}
	}
	if withMarks == 0 {
		return pieces
	}
	return withMarks
}

// Steppers returns the knights that can step, if the player must now step one.
func (c *Composer) Steppers() rules.Squares {
	if c.Shown().Phase() != rules.KnightStep {
		return 0
	}
	return c.Movable()
}

// ShownHint returns what is left of Suggested and Hint after a drafted knight step: the
// move, if the step is the hint's own, and otherwise nothing.
func (c *Composer) ShownHint() (action rules.Action, squares rules.Squares) {
	if c.draft == nil {
		return c.Suggested, c.Hint
	}
	if c.Suggested.Step == c.step {
		action = rules.Action{Move: c.Suggested.Move}
	}
	if step := c.step.From.Set().With(c.step.To); c.Hint&step == step {
		squares = c.Hint &^ step
	}
	return action, squares
}
