package compose

import (
	"errors"
	"fmt"
	"strings"

	"errant/rules"
)

// A premove is a turn given while the opponent thinks. It is kept as text, since
// only the position that is to come can say what it means.
type premove struct {
	line    string
	squares rules.Squares // those that were picked
	// open is set while it is a picked knight step, which an ordinary move may follow.
	open bool
}

// Premove returns the turn that waits to be played, and any squares picked for it.
func (c *Composer) Premove() (line string, picked rules.Squares) {
	return c.premove.line, c.premove.squares
}

// DropPremove forgets it.
func (c *Composer) DropPremove() { c.premove = premove{} }

// PlayPremove enters the turn that was waiting, as if it had just been typed.
func (c *Composer) PlayPremove() {
	line := c.premove.line
	if c.DropPremove(); line == "" {
		return
	}
	c.deselect()
	if err := c.read(line); err != nil {
		c.Refuse(fmt.Errorf("your premove %s was not played: %w", line, err))
	}
}

func (c *Composer) typePremove(line string) error {
	if _, err := c.parse(line); errors.Is(err, rules.ErrUnreadable) {
		return err
	}
	c.Hush()
	c.deselect()
	c.premove = premove{line: line}
	return nil
}

// pickPremove takes a piece and then a square, which may hold another of the
// player's pieces: the commonest premove recaptures there.
func (c *Composer) pickPremove(sq rules.Square) {
	me, _ := c.view.Seat().Color()
	from, piece := c.selected, c.view.At(sq)
	switch c.deselect(); {
	case from == rules.NoSquare && piece.Role != rules.NoRole && piece.Color == me:
		c.selected = sq
	case from == rules.NoSquare || from == sq:
		c.DropPremove()
	default:
		step := c.view.Peaceful() && c.view.At(from).Role == rules.Knight
		if step || !c.premove.open {
			c.DropPremove()
		}
		line := strings.TrimPrefix(c.premove.line+","+from.String()+sq.String(), ",")
		c.premove = premove{line, c.premove.squares.With(from).With(sq), step}
	}
}
