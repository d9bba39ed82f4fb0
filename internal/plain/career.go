package plain

import (
	"fmt"
	"slices"
	"strings"

	"errant/ai"
	"errant/play/matchup"
	"errant/play/review"
	"errant/puzzles"
	"errant/rules"
)

// addToday says what matters today, and adds it to the menu. It comes last there,
// so that the other choices keep the numbers that scripts know them by.
func (c *Console) addToday(labels []string, actions []func() error) ([]string, []func() error) {
	c.career.CatchUp(c.ctx)
	c.Warn(c.career.Warning())
	today := c.career.Today()
	c.say("Today in %s: your next opponent is %s, and the daily puzzle is %s.", today.Variant.Title(), today.Next().Title(), today.DailyStatus())
	return append(labels, "Next opponent", "Daily puzzle", "Someone at my level", "Ladder", "Your record"), append(actions,
		func() error { return c.challenge(today.Variant, today.Next().Opponent) },
		func() error { return c.PuzzleList(today.Daily()) },
		c.inAGame(func(variant rules.Variant) error { return c.challenge(variant, matchup.Even) }),
		c.inAGame(c.climb),
		c.readRecord)
}

// inAGame asks which game first.
func (c *Console) inAGame(do func(rules.Variant) error) func() error {
	return func() error {
		variant, err := c.chooseVariant(rules.Games()...)
		if err != nil {
			return err
		}
		return do(variant)
	}
}

func (c *Console) challenge(variant rules.Variant, opponent ai.Opponent) error {
	return c.fillIn(matchup.NewGame(variant.Start(), c.Settings).Recorded(c.career).Against(opponent))
}

// climb reads out a ladder, and asks whom to play.
func (c *Console) climb(variant rules.Variant) error {
	standing := c.career.Standing(variant)
	c.say("%s", standing.Headline())
	var names []string
	for _, rung := range standing.Ladder {
		names = append(names, string(rung.Opponent))
		c.say("%s: %s. %s", strings.TrimSuffix(rung.Title()+", "+standing.Status(rung), ", "), rung.Tally, rung.Opponent.Description())
	}
	chosen, err := c.chooseOr(slices.Index(standing.Ladder, standing.Next()), "Against whom?", append(names, "Back")...)
	if err != nil || chosen == len(names) {
		return err
	}
	return c.challenge(variant, standing.Ladder[chosen].Opponent)
}

func (c *Console) readRecord() error {
	for _, line := range c.career.Report(c.ctx, rules.Games()...) {
		if line != "" {
			c.say("%s", line)
		}
	}
	return nil
}

// sayStakes says what the game will do to the record, whenever that changes.
func (g *game) sayStakes() {
	if stakes := g.session.Stakes().Text; stakes != "" && stakes != g.stakes {
		g.stakes = stakes
		g.say("%s", stakes)
	}
}

func (g *game) sayResult() {
	result := g.session.Result()
	if result == nil {
		return
	}
	g.say("%s", result.Text)
	if g.Warn(g.session.Unrecorded()); result.Advice != "" {
		g.say("%s Type next to play %s, review to hear what went wrong, or mistakes to practise it.", result.Advice, result.Next.Opponent)
	}
}

func (g *game) review() error {
	return g.session.Review(func(r *review.Review) {
		for _, verdict := range r.Verdicts() {
			if verdict.IsMarked() {
				g.say("%s %s", verdict.Label(g.letters()), verdict.Judgement())
			}
		}
		g.say("%s", strings.TrimSpace(fmt.Sprint(r.Summary(rules.White), " ", r.Summary(rules.Black))))
	})
}

func (g *game) practise(title string, list []puzzles.Puzzle) error {
	err := g.PuzzleList(title, list)
	if err == nil {
		g.sayWhatIsDue()
	}
	return err
}
