package plain

import (
	"errors"
	"fmt"
	"strconv"

	"errant/ai"
	"errant/internal/play/matchup"
	"errant/rules"
	"errant/saves"
)

// Menu offers a saved game, a new one and the puzzles, until the user quits.
func (c *Console) Menu() error {
	for {
		labels := []string{"New game", "Puzzles", "Rules", "Quit"}
		actions := []func() error{c.newGame, c.ChoosePuzzles, c.chooseRules, func() error { return errQuit }}
		newest, found, damaged := c.Games.Newest()
		for _, err := range damaged {
			c.Warn(err)
		}
		if found {
			labels = append([]string{fmt.Sprintf("Continue %s at move %d", newest.Variant.Title(), newest.MoveNumber)}, labels...)
			actions = append([]func() error{func() error { return c.Resume(newest.Path) }}, actions...)
		}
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
	record, file, err := c.Games.Resume(path)
	if err != nil {
		return err
	}
	return c.Play(record, file)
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
	variant, err := c.chooseVariant(rules.Peaceful, rules.Knightmate, rules.Ghostrider)
	if err == nil {
		c.readRules(variant)
	}
	return err
}

func (c *Console) newGame() error {
	variant, err := c.chooseVariant(rules.Peaceful, rules.Knightmate, rules.Ghostrider, rules.PeacefulEvent)
	if err != nil {
		return err
	}
	choices := matchup.Choices{Opponent: matchup.Computer, Name: c.Settings.Name, Guest: c.Settings.Guest, Seed: matchup.NewSeed()}
	if !variant.Hidden() {
		opponent, err := c.choose("Against whom?", "The computer", "A friend at this keyboard")
		if err != nil {
			return err
		}
		choices.Opponent = matchup.Opponents()[opponent]
	}
	if choices.Opponent == matchup.Computer {
		if err := c.askSideAndLevel(&choices); err != nil {
			return err
		}
	}
	err = c.ask("Which clock? Minutes plus seconds for each turn, as in 10+5, or an empty line for none.", func(answer string) (err error) {
		if answer != "" && answer != "none" {
			choices.Control, err = saves.ParseTimeControl(answer)
		}
		return err
	})
	if err != nil {
		return err
	}
	game, err := rules.NewGame(variant.Start())
	if err != nil {
		return err
	}
	return c.Play(choices.Record(game), nil)
}

func (c *Console) askSideAndLevel(choices *matchup.Choices) error {
	side, err := c.choose("Which side?", "White", "Black", "Random")
	if err != nil {
		return err
	}
	choices.Side, choices.Level = matchup.Sides()[side], ai.DefaultLevel
	question := fmt.Sprintf("Which level, from %d to %d? An empty line takes %d.", ai.MinLevel, ai.MaxLevel, ai.DefaultLevel)
	return c.ask(question, func(answer string) error {
		if answer == "" {
			return nil
		}
		n, err := strconv.Atoi(answer)
		if err != nil || n < int(ai.MinLevel) || n > int(ai.MaxLevel) {
			return errors.New("that is not a level")
		}
		choices.Level = ai.Level(n)
		return nil
	})
}
