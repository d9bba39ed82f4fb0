package career

import (
	"os"
	"slices"
	"time"

	"errant/puzzles"
	"errant/rules"
	"errant/rules/text"
)

// Today is what the menu suggests, in the variant that was played last.
type Today struct {
	*Standing
	// IsNewcomer is true for a user who has not said how much chess they know, and has not
	// finished a game against the computer. No opponent should be promised to them yet.
	IsNewcomer bool
	// DailyDone is set once the variant's daily puzzle has been tried today.
	DailyDone bool
	// FurtherLessons counts those that were put off until after a first game, once that
	// has been played by a user who took the other lessons.
	FurtherLessons int
}

// NextOpponent says whom the next game is against. It is empty for a newcomer.
func (t Today) NextOpponent() string {
	if t.IsNewcomer {
		return ""
	}
	return "against " + string(t.Next().Opponent)
}

// DailyStatus says whether the daily puzzle has been tried. It is empty for a newcomer.
func (t Today) DailyStatus() string {
	switch {
	case t.IsNewcomer:
		return ""
	case t.DailyDone:
		return "daily puzzle done"
	default:
		return "new daily puzzle"
	}
}

// LessonsStatus says how many further lessons there are, if any.
func (t Today) LessonsStatus() string {
	if t.FurtherLessons == 0 {
		return ""
	}
	return text.Count(t.FurtherLessons, "further lesson")
}

// Today returns the menu's suggestions, from the record as last loaded and from the
// progress in the puzzles.
func (c *Career) Today() Today {
	today := Today{Standing: c.Standing(c.Latest())}
	progress, _ := puzzles.OpenProgress(c.user.ProgressPath) // The trainer reports a damaged file.
	today.IsNewcomer = !today.experience.Known() && !c.hasPlayedComputer()
	if today.Tally.Games() > 0 {
		today.FurtherLessons = progress.FurtherLessons(today.Variant)
	}
	// A file that is more than a day old cannot hold today's puzzle. Checking that first
	// usually avoids loading all the puzzles.
	info, err := os.Stat(c.user.ProgressPath)
	if err == nil && !info.ModTime().Before(time.Now().AddDate(0, 0, -1)) {
		today.DailyDone = progress.Standing(today.Variant).DailyDone
	}
	return today
}

// Latest returns the variant that was last finished against the computer, or else the
// one in the settings.
func (c *Career) Latest() rules.Variant {
	c.mu.Lock()
	defer c.mu.Unlock()
	variants := rules.Games()
	for _, g := range slices.Backward(c.file.Value.Games) {
		i := slices.IndexFunc(variants, func(v rules.Variant) bool { return v.String() == g.Variant })
		if i >= 0 && g.Computer != "" {
			return variants[i]
		}
	}
	if last := c.user.Settings.LastGame(); slices.Contains(variants, last) {
		return last
	}
	return variants[0]
}
