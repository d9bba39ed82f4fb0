package compose

import (
	"fmt"
	"slices"

	"errant/rules"
	"errant/rules/text"
)

// askPromotion asks which of some actions is meant, when they differ in what the pawn becomes.
func (c *Composer) askPromotion(options []rules.Action) {
	waysTo := func(role rules.Role) []rules.Action {
		return slices.DeleteFunc(slices.Clone(options), func(a rules.Action) bool { return a.Move.Promotion != role })
	}
	roles := slices.DeleteFunc(slices.Clone(c.view.Variant().Promotions()), func(role rules.Role) bool { return len(waysTo(role)) == 0 })
	q := c.promotionQuestion(options[0].Move, roles, func(role rules.Role) error { return c.choose(waysTo(role)) })
	c.askAbout(options[0].Move, q)
}

// promotionQuestion asks what the pawn of a move becomes. It offers the first piece on the
// move's target, and the others in a line from there towards the middle of the board.
func (c *Composer) promotionQuestion(move rules.Move, roles []rules.Role, promote func(rules.Role) error) *Question {
	q := &Question{Advice: "name the piece, or its letter", About: move}
	inwards := move.From.Rank() - move.To.Rank()
	var names []string
	for i, role := range roles {
		names = append(names, role.String())
		q.Squares = append(q.Squares, rules.SquareAt(move.To.File(), move.To.Rank()+i*inwards))
		q.Answers = append(q.Answers, Answer{
			Label: role.String(),
			Role:  role,
			Words: []string{string(role.Letter(rules.EngineLetters)), string(role.Letter(rules.InventorLetters))},
			Do:    func() error { return promote(role) },
		})
	}
	q.Text = c.wording(fmt.Sprintf("Promote on %s to:", move.To), "Promote to "+text.List(names, "or")+"?")
	return q
}
