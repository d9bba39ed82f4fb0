package compose

import (
	"errors"
	"fmt"

	"errant/rules"
)

// EnterWhole takes an action from someone who cannot be asked anything, such as a
// script. What is typed in full is meant, risky or not, and what is not is refused.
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

// BlockQuestion is the text of the offer to block, or "" if there is none.
func (c *Composer) BlockQuestion() string {
	if offer, ok := c.view.Offer(); ok {
		return c.blockQuestion(offer).Text
	}
	return ""
}
