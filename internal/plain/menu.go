package plain

import (
	"cmp"
	"errors"
	"fmt"

	"errant/play/library"
	"errant/play/matchup"
	"errant/play/rulebook"
	"errant/rules"
)

// Menu offers a saved game, a new one and the puzzles, until the user quits.
func (c *Console) Menu() error {
	for {
		labels := []string{"New game", "Puzzles", "Rules", "Quit"}
		actions := []func() error{c.newGame, c.ChoosePuzzles, c.chooseRules, func() error { return errQuit }}
		newest, found, damaged := library.New(c.Profile).Newest()
		for _, err := range damaged {
			c.Warn(err)
		}
		if found {
			labels = append([]string{fmt.Sprintf("Continue %s at move %d", newest.Variant.Title(), newest.MoveNumber)}, labels...)
			actions = append([]func() error{func() error { return c.Resume(newest.Path) }}, actions...)
		}
		labels, actions = c.addToday(labels, actions)
		labels, actions = c.addPost(labels, actions)
		chosen, err := c.choose("Menu.", labels...)
		if err == nil {
			err = actions[chosen]()
		}
		if errors.Is(err, errQuit) {
			return err
		}
		if err != nil && !errors.Is(err, errLeave) {
			c.refuse(err)
		}
	}
}

// Resume continues a saved game.
func (c *Console) Resume(path string) error {
	return c.playOpened(library.New(c.Profile).Resume(path))
}

func (c *Console) playOpened(match matchup.Match, notes []error, err error) error {
	if err != nil {
		return err
	}
	for _, note := range notes {
		c.Warn(note)
	}
	return c.Play(match)
}

func (c *Console) chooseVariant(variants ...rules.Variant) (rules.Variant, error) {
	titles := make([]string, len(variants))
	for i, variant := range variants {
		titles[i] = variant.Title()
	}
	chosen, err := c.choose("Which game?", titles...)
	if err != nil {
		return 0, err
	}
	return variants[chosen], nil
}

func (c *Console) chooseRules() error {
	variant, err := c.chooseVariant(rules.Games()...)
	if err == nil {
		c.readPage(rulebook.Page(variant))
	}
	return err
}

func (c *Console) newGame() error {
	return c.fillIn(matchup.NewGame(rules.Games()[0].Start(), c.Settings).Recorded(c.career))
}

// playOn starts a new game from the end of another.
func (c *Console) playOn(from matchup.Match) error {
	return c.fillIn(matchup.PlayOn(from, c.Settings).Recorded(c.career))
}

// fillIn asks the questions of a form, and plays its game.
func (c *Console) fillIn(form *matchup.Form) error {
	for rows := form.Spoken().Rows; ; {
		for _, row := range rows {
			if err := c.askRow(row); err != nil {
				return err
			}
			form.Adapt()
		}
		match, err := form.Match()
		wrong, isWrong := errors.AsType[matchup.RowError](err)
		if !isWrong {
			return c.Play(match)
		}
		c.refuse(wrong)
		rows = []*matchup.Row{wrong.Row}
	}
}

func (c *Console) askRow(row *matchup.Row) (err error) {
	switch {
	case row.Hidden && row.Instead != "":
		c.say("%s", row.Instead)
	case row.Hidden || row.Question == "":
	case row.Options != nil:
		row.Chosen, err = c.chooseOr(row.Chosen, row.Question, row.Options...)
	case row.Usual != "":
		c.say("%s An empty line takes %s.", row.Question, row.Usual)
		row.Text, err = c.read(nil)
		row.Text = cmp.Or(row.Text, row.Usual)
	default:
		c.say("%s", row.Question)
		row.Text, err = c.read(nil)
	}
	return err
}
