package compose

import (
	"errors"
	"fmt"
	"strings"

	"errant/rules"
)

// A premove is a turn that is entered while the opponent thinks. It is stored as text,
// because its meaning depends on the position after the opponent's move.
type premove struct {
	line    string
	squares rules.Squares // those that were picked
	// awaitsMove is true if it is a picked knight step, which an ordinary move may follow.
	awaitsMove bool
}

// Premove returns the turn that waits to be played, and any squares picked for it.
func (c *Composer) Premove() (line string, picked rules.Squares) {
	return c.premove.line, c.premove.squares
}

// DropPremove discards the premove.
func (c *Composer) DropPremove() { c.premove = premove{} }

// PlayPremove enters the turn that was waiting, as if it had just been typed.
func (c *Composer) PlayPremove() {
	line := c.premove.line
	c.DropPremove()
	if line == "" {
		return
	}
	c.deselect()
	if err := c.enterMove(line); err != nil {
		c.Refuse(fmt.Errorf("your premove %s was not played: %w", line, err))
	}
}

// typePremove stores a typed line as the premove, if it has the form of a move.
func (c *Composer) typePremove(line string) error {
	if _, err := c.parse(line); errors.Is(err, rules.ErrUnreadable) {
		return err
	}
	c.Hush()
	c.deselect()
	c.premove = premove{line: line}
	return nil
}

// pickPremove handles a picked square while the player waits: first a piece, then its target.
// The target may hold one of the player's own pieces, because the commonest premove is a recapture.
func (c *Composer) pickPremove(sq rules.Square) {
	me, _ := c.view.Seat().Color()
	from := c.selected
	piece := c.view.At(sq)
	c.deselect()
	switch {
	case from == rules.NoSquare && piece.Role != rules.NoRole && piece.Color == me:
		c.selected = sq
	case from == rules.NoSquare || from == sq:
		c.DropPremove()
	default:
		isStep := c.view.Peaceful() && c.view.At(from).Role == rules.Knight
		if isStep || !c.premove.awaitsMove {
			c.DropPremove()
		}
		line := strings.TrimPrefix(c.premove.line+","+from.String()+sq.String(), ",")
		c.premove = premove{line: line, squares: c.premove.squares.With(from).With(sq), awaitsMove: isStep}
	}
}
