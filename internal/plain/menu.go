package plain

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"errant/play/library"
	"errant/play/matchup"
	"errant/play/rulebook"
	"errant/rules"
)

// A menuItem is one choice of the main menu.
type menuItem struct {
	label string
	do    func() error
}

// Menu runs the main menu until the user quits.
func (c *Console) Menu() error {
	for {
		items := c.menuItems()
		var labels []string
		for _, item := range items {
			labels = append(labels, item.label)
		}
		chosen, err := c.choose("Menu.", labels...)
		if err == nil {
			err = items[chosen].do()
		}
		if errors.Is(err, errQuit) {
			return err
		}
		if err != nil && !errors.Is(err, errLeave) {
			c.sayError(err)
		}
	}
}

// menuItems returns the items of the menu, and warns of any damaged file.
func (c *Console) menuItems() []menuItem {
	newest, found, damaged := library.New(c.Profile).Newest()
	for _, err := range damaged {
		c.Warn(err)
	}
	var items []menuItem
	if found {
		label := fmt.Sprintf("Continue %s at move %d", newest.Variant.Title(), newest.MoveNumber)
		items = append(items, menuItem{label: label, do: func() error { return c.Resume(newest.Path) }})
	}
	c.career.CatchUp(c.ctx)
	c.Warn(c.career.Warning())
	today := c.career.Today()
	items = append(items,
		menuItem{label: withDetail("Play the computer", today.NextOpponent()), do: c.afterExperience(c.playComputer)},
		menuItem{label: "Play a friend", do: c.playFriend},
		menuItem{label: withDetail("Puzzles", today.DailyStatus()), do: c.afterExperience(c.ChoosePuzzles)},
		menuItem{label: withDetail("Lessons", today.LessonsStatus()), do: c.withVariant(c.takeLessons)},
		menuItem{label: "Rules", do: c.withVariant(c.readRules)},
		menuItem{label: "Results", do: c.readCareer},
		menuItem{label: "Opponents", do: c.afterExperience(c.withVariant(c.chooseFromLadder))})
	items = append(items, c.postItems()...)
	items = append(items, menuItem{label: "Studies", do: c.chooseStudy})
	return append(items, menuItem{label: "Quit", do: func() error { return errQuit }})
}

// withDetail joins an option's label and its detail, which may be empty.
func withDetail(label, detail string) string { return strings.TrimSuffix(label+", "+detail, ", ") }

// Resume continues a saved game.
func (c *Console) Resume(path string) error {
	return c.playOpened(library.New(c.Profile).Resume(path))
}

// playOpened takes the results of opening a game. It says the notes and plays the match, or
// returns the error.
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

func (c *Console) readRules(variant rules.Variant) error {
	c.readPage(rulebook.Page(variant))
	return nil
}

func (c *Console) playComputer() error {
	return c.playFromForm(matchup.AgainstComputer(c.career.Latest(), c.Settings, c.career))
}

func (c *Console) playFriend() error {
	return c.playFromForm(matchup.AgainstFriend(c.Settings, c.career))
}

// playOn starts a new game from the end of another.
func (c *Console) playOn(from matchup.Match) error {
	return c.playFromForm(matchup.PlayOn(from, c.Settings).WithCareer(c.career))
}

// playFromForm asks the questions of a form, and plays its game. It asks a row again until
// its answer is valid.
func (c *Console) playFromForm(form *matchup.Form) error {
	rows := form.Spoken().Rows
	for {
		for _, row := range rows {
			if err := c.askRow(row); err != nil {
				return err
			}
			form.Adapt()
		}
		match, err := form.Match()
		rowErr, isRowErr := errors.AsType[matchup.RowError](err)
		if !isRowErr {
			return c.Play(match)
		}
		c.sayError(rowErr)
		rows = []*matchup.Row{rowErr.Row}
	}
}

// askRow asks the question of one row, if it has one, and stores the answer in the row.
func (c *Console) askRow(row *matchup.Row) (err error) {
	switch {
	case row.Hidden && row.HiddenReason != "":
		c.say("%s", row.HiddenReason)
	case row.Hidden || row.Question == "":
	case row.Options != nil:
		row.Chosen, err = c.chooseWithDefault(row.Chosen, row.Question, row.Options...)
	case row.Default != "":
		c.say("%s An empty line takes %s.", row.Question, row.Default)
		row.Text, err = c.read(nil)
		row.Text = cmp.Or(row.Text, row.Default)
	default:
		c.say("%s", row.Question)
		row.Text, err = c.read(nil)
	}
	return err
}
