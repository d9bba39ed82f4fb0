package career

import (
	"os"
	"slices"
	"time"

	"errant/puzzles"
	"errant/rules"
)

// Today is what the menu suggests, in the game that was played last.
type Today struct {
	*Standing
	// DailyDone is set once the game's daily puzzle has been tried today.
	DailyDone bool
}

// Daily returns the title and the puzzle.
func (t Today) Daily() (string, []puzzles.Puzzle) {
	return "Daily puzzle", []puzzles.Puzzle{puzzles.Daily(t.Variant, time.Now())}
}

// DailyStatus says whether it is done.
func (t Today) DailyStatus() string {
	if t.DailyDone {
		return "done"
	}
	return "not tried yet"
}

// Begun reports whether the user has a record, without reading it.
func (c *Career) Begun() bool {
	_, err := os.Stat(c.user.RecordPath)
	return err == nil
}

// Today looks at the record as it has been loaded, and at the progress in the puzzles.
func (c *Career) Today() Today {
	today := Today{Standing: c.Standing(c.Latest())}
	// Most days the file's date answers, and spares reading all the puzzles.
	info, err := os.Stat(c.user.ProgressPath)
	if err == nil && !info.ModTime().Before(time.Now().AddDate(0, 0, -1)) {
		progress, _ := puzzles.OpenProgress(c.user.ProgressPath) // the trainer reports its faults
		today.DailyDone = progress.Standing(today.Variant).DailyDone
	}
	return today
}

// Latest is the game that was last played against the computer, or else the usual one.
func (c *Career) Latest() rules.Variant {
	c.mu.Lock()
	defer c.mu.Unlock()
	games := rules.Games()
	for _, g := range slices.Backward(c.file.Value.Games) {
		if i := slices.IndexFunc(games, func(v rules.Variant) bool { return v.String() == g.Variant }); i >= 0 && g.Computer != "" {
			return games[i]
		}
	}
	return games[max(slices.Index(games, c.defaultVariant), 0)]
}
