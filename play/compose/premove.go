package compose

import (
	"errors"
	"fmt"
	"regexp"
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
	// promotion, if not nil, asks what the pawn of the premove becomes.
	promotion *Question
}

// Premove returns the turn that waits to be played, and any squares picked for it.
func (c *Composer) Premove() (line string, picked rules.Squares) {
	if c.premoveIsAbandoned() {
		return "", 0
	}
	return c.premove.line, c.premove.squares
}

// premoveIsAbandoned reports whether the question of its promotion was dropped without an answer.
func (c *Composer) premoveIsAbandoned() bool {
	return c.premove.promotion != nil && c.premove.promotion != c.question
}

// DropPremove discards the premove.
func (c *Composer) DropPremove() {
	if c.question == c.premove.promotion {
		c.question = nil
	}
	c.premove = premove{}
}

// PlayPremove enters the turn that was waiting, as if it had just been typed. If that is
// only a knight step, or is not legal, a piece that has been picked since stays picked.
func (c *Composer) PlayPremove() {
	line, _ := c.Premove()
	c.DropPremove()
	if line == "" {
		return
	}
	picked := c.selected
	c.deselect()
	err := c.enterMove(line)
	if err != nil {
		c.Refuse(fmt.Errorf("your premove %s was not played: %w", line, err))
	}
	if c.question == nil && (err != nil || c.draft != nil) {
		c.selected = picked
	}
}

// premoveTargets returns the squares that the piece on a square may be able to reach on the
// next turn. They may hold the player's own pieces, because the commonest premove is a recapture.
func (c *Composer) premoveTargets(from rules.Square) rules.Squares {
	return c.view.At(from).Reach(from)
}

// typePremove stores a typed line as the premove, if it has the form of a move.
func (c *Composer) typePremove(line string) error {
	if _, err := c.parse(line); errors.Is(err, rules.ErrUnreadable) {
		return err
	}
	c.Hush()
	c.deselect()
	c.setPremove(premove{line: notationOf(line, c.view.Variant(), c.Letters())})
	return nil
}

// pickPremove handles a picked square while the player waits: first a piece, then its target.
func (c *Composer) pickPremove(sq rules.Square) {
	from := c.selected
	if castling := c.castlingTarget(sq); castling != rules.NoSquare {
		sq = castling
	}
	c.deselect()
	switch {
	case from != rules.NoSquare && c.premoveTargets(from).Has(sq):
		isStep := c.view.Peaceful() && c.view.At(from).Role == rules.Knight
		if isStep || !c.premove.awaitsMove {
			c.DropPremove()
		}
		line := strings.TrimPrefix(c.premove.line+","+from.String()+sq.String(), ",")
		c.setPremove(premove{line: line, squares: c.premove.squares.With(from).With(sq), awaitsMove: isStep})
	case sq != from && c.Owns(sq):
		c.selected = sq
	case from == rules.NoSquare:
		c.DropPremove()
	}
}

// setPremove stores a premove. If that promotes a pawn, it asks now what the pawn becomes,
// so that the question takes none of the player's time.
func (c *Composer) setPremove(p premove) {
	if move, promotes := c.unfinishedPromotion(p.line); promotes {
		p.promotion = c.promotionQuestion(move, c.view.Variant().Promotions(), func(role rules.Role) error {
			c.premove.promotion = nil
			c.premove.line += "=" + string(role.Letter(c.Letters()))
			return nil
		})
		c.Ask(p.promotion)
	}
	c.premove = p
}

// pawnMoveToEdge matches a line that ends in a move to the first or last rank, with no piece's
// letter before or after it. It captures the origin's file and rank, if given, and the target.
var pawnMoveToEdge = regexp.MustCompile(`(?:^|[, ])(?:([a-h])([1-8])?[-x]?)?([a-h][18])[+#]?$`)

// unfinishedPromotion returns the move by which a line takes one of the player's pawns to
// the last rank, if it does so without saying what the pawn becomes.
func (c *Composer) unfinishedPromotion(line string) (rules.Move, bool) {
	parts := pawnMoveToEdge.FindStringSubmatch(line)
	if parts == nil {
		return rules.Move{}, false
	}
	file, rank, target := parts[1], parts[2], parts[3]
	to, _ := rules.ParseSquare(target)
	if file == "" {
		file = target[:1]
	}
	for from := range c.OwnPieces().All() {
		name := from.String()
		isNamed := strings.HasPrefix(name, file+rank)
		if isNamed && c.view.At(from).Role == rules.Pawn && c.premoveTargets(from).Has(to) {
			return rules.Move{From: from, To: to}, true
		}
	}
	return rules.Move{}, false
}
