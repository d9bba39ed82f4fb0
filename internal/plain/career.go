package plain

import (
	"slices"
	"strings"

	"errant/play/matchup"
	"errant/play/profile"
	"errant/play/review"
	"errant/puzzles"
	"errant/rules"
)

// afterExperience returns a function that asks a newcomer how much chess they know, and then calls do.
func (c *Console) afterExperience(do func() error) func() error {
	return func() error {
		if !c.career.NeedsExperience(c.ctx) {
			return do()
		}
		var labels []string
		for _, experience := range profile.Experiences {
			labels = append(labels, experience.Label)
		}
		chosen, err := c.choose(profile.ExperienceQuestion, labels...)
		if err != nil {
			return err
		}
		c.Warn(c.career.SetExperience(profile.Experiences[chosen]))
		return do()
	}
}

// withVariant returns a function that asks for a variant, and then calls do with it.
func (c *Console) withVariant(do func(rules.Variant) error) func() error {
	return func() error {
		variant, err := c.chooseVariant(rules.Games()...)
		if err != nil {
			return err
		}
		return do(variant)
	}
}

// chooseFromLadder reads out the ladder of computer opponents, and asks whom to play.
func (c *Console) chooseFromLadder(variant rules.Variant) error {
	standing := c.career.Standing(variant)
	c.say("%s", standing.Headline())
	var names []string
	for _, rung := range standing.Ladder {
		names = append(names, string(rung.Opponent))
		c.say("%s: %s. %s", withDetail(rung.Title(), standing.Status(rung)), rung.Tally, rung.Opponent.Description())
	}
	chosen, err := c.chooseWithDefault(slices.Index(standing.Ladder, standing.Next()), "Against whom?", append(names, "Back")...)
	if err != nil || chosen == len(names) {
		return err
	}
	return c.playFromForm(matchup.AgainstComputer(variant, c.Settings, c.career).Against(standing.Ladder[chosen].Opponent))
}

// readCareer reads out the user's ratings and results.
func (c *Console) readCareer() error {
	for _, line := range c.career.Report(c.ctx, rules.Games()...) {
		if line != "" {
			c.say("%s", line)
		}
	}
	return nil
}

// sayStakes says how the game can change the user's career, unless it has been said already.
func (g *game) sayStakes() {
	if stakes := g.session.Stakes().Text; stakes != "" && stakes != g.stakes {
		g.stakes = stakes
		g.say("%s", stakes)
	}
}

// sayResult says how the finished game changed the user's career, if it counted.
func (g *game) sayResult() {
	result := g.session.Result()
	if result == nil {
		return
	}
	g.say("%s", result.Text)
	g.Warn(g.session.CareerWarning())
	if result.Advice != "" {
		g.say("%s Type next to play %s, review to hear what went wrong, or mistakes to practise it.", result.Advice, result.Next.Opponent)
	}
}

// review reads out the summary of the finished game, and then its mistakes and gambles.
func (g *game) review() error {
	return g.session.Review(func(r *review.Review) {
		summary, _ := r.Summary() // The review is complete.
		g.say("%s", strings.TrimSpace(summary.Text(g.pieceLetters())))
		for _, verdict := range r.Verdicts() {
			if verdict.DeservesComment() {
				g.say("%s", strings.TrimSpace(review.Describe(verdict, g.pieceLetters())))
			}
		}
	})
}

// practise runs some puzzles, and then returns to the game.
func (g *game) practise(title string, list []puzzles.Puzzle) error {
	err := g.PuzzleList(title, list)
	if err == nil {
		g.sayStatus()
	}
	return err
}
