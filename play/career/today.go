package career

import (
	"os"
	"slices"
	"time"

	"errant/puzzles"
	"errant/rules"
)

// Today is what the menu suggests, in the variant that was played last.
type Today struct {
	*Standing
	// DailyDone is set once the variant's daily puzzle has been tried today.
	DailyDone bool
}

// Daily returns the daily puzzle as a titled list, for the trainer.
func (t Today) Daily() (string, []puzzles.Puzzle) {
	return "Daily puzzle", []puzzles.Puzzle{puzzles.Daily(t.Variant, time.Now())}
}

// DailyStatus says in words whether the daily puzzle has been tried.
func (t Today) DailyStatus() string {
	if t.DailyDone {
		return "done"
	}
	return "not tried yet"
}

// Exists reports whether the record's file exists, without reading it.
func (c *Career) Exists() bool {
	_, err := os.Stat(c.user.RecordPath)
	return err == nil
}

// Today returns the menu's suggestions, from the record as last loaded and from the
// progress in the puzzles.
func (c *Career) Today() Today {
	today := Today{Standing: c.Standing(c.Latest())}
	// A file that is more than a day old cannot hold today's puzzle. Checking that first
	// usually avoids loading all the puzzles.
	info, err := os.Stat(c.user.ProgressPath)
	if err == nil && !info.ModTime().Before(time.Now().AddDate(0, 0, -1)) {
		progress, _ := puzzles.OpenProgress(c.user.ProgressPath) // the trainer reports a damaged file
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
	if slices.Contains(variants, c.defaultVariant) {
		return c.defaultVariant
	}
	return variants[0]
}
