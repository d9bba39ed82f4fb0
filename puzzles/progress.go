package puzzles

import (
	"math/rand/v2"
	"path/filepath"
	"slices"
	"time"

	"errant/rules"
	"errant/saves"
	"errant/saves/jsonfile"
)

// Progress is a player's ratings and results in all the games. Every change is
// saved at once, and merges with those of other running copies. A method that
// cannot save returns the reason, and its change still holds in memory.
//
// A Progress is not safe for concurrent use.
type Progress struct {
	// StartRating is how hard a player's first puzzles are. Zero starts with the easiest.
	StartRating int

	file *jsonfile.File[progressFile]
	// skipped are the puzzles that were offered in this run and not tried, and inStreaks
	// those offered in streaks. Neither is offered again while there are others.
	skipped, inStreaks idSet
	recent             map[rules.Variant]*recentPuzzles
	now                func() time.Time
	random             *rand.Rand
}

// ProgressPath returns where the user's progress is stored.
func ProgressPath() string { return filepath.Join(saves.DataDir(), "progress.json") }

// OpenProgress reads the progress file at path, which need not exist. With an
// empty path nothing is stored. The Progress is usable even with an error: it
// then starts empty, and leaves a damaged or newer file as it is.
func OpenProgress(path string) (*Progress, error) {
	p := &Progress{
		file: progressFormat.At(path), skipped: idSet{}, inStreaks: idSet{}, recent: map[rules.Variant]*recentPuzzles{},
		now: time.Now, random: rand.New(rand.NewPCG(rand.Uint64(), 0)),
	}
	return p, p.file.Load()
}

func (p *Progress) game(v rules.Variant) *gameHistory { return p.file.Value.game(v) }

// change edits a game's history, and saves it.
func (p *Progress) change(v rules.Variant, edit func(*gameHistory)) error {
	return p.file.Change(func(f *progressFile) {
		f.Version = progressVersion
		edit(f.game(v))
	})
}

// Record notes how a puzzle went, and returns the change of the rating. Only a
// first try at a rated puzzle, solved or failed without hints, changes it.
func (p *Progress) Record(puzzle Puzzle, result Result) (change int, err error) {
	now := p.now().UTC()
	delete(p.skipped, puzzle.ID)
	score := 0.0
	if result == Solved {
		score = 1
	}
	err = p.change(puzzle.Variant, func(game *gameHistory) {
		before := game.Rating.Points()
		tried := game.Tries[puzzle.ID]
		if tried.Count == 0 && puzzle.Rating > 0 && result != Hinted {
			if game.run() >= longRun { // The rating seems to be too low, so it must be free to move.
				game.Rating.Deviation = max(game.Rating.Deviation, runDeviation)
			}
			game.Rating = game.Rating.After(puzzle.Rating, score).AtLeast(game.Rating.Value - maxLoss)
			game.Ratings = append(game.Ratings, game.Rating.Points())
		}
		game.Tries[puzzle.ID] = tried.afterTry(now, result == Solved)
		game.Latest = lastN(append(game.Latest, puzzle.ID), recentCount)
		change = game.Rating.Points() - before
	})
	return change, err
}

// RecordStreak notes that so many puzzles were solved in a row.
func (p *Progress) RecordStreak(v rules.Variant, length int) error {
	return p.change(v, func(game *gameHistory) { game.BestStreak = max(game.BestStreak, length) })
}

// RecordRush notes that a puzzle was met in a rush, which has so many solved.
func (p *Progress) RecordRush(puzzle Puzzle, solved int) error {
	return p.change(puzzle.Variant, func(game *gameHistory) {
		game.BestRush = max(game.BestRush, solved)
		if !slices.Contains(game.Rushed, puzzle.ID) {
			game.Rushed = append(game.Rushed, puzzle.ID)
		}
	})
}

// RecordIntroduction notes that a theme's example was finished.
func (p *Progress) RecordIntroduction(v rules.Variant, theme Theme) error {
	return p.change(v, func(game *gameHistory) {
		if !slices.Contains(game.Introduced, theme) {
			game.Introduced = append(game.Introduced, theme)
		}
	})
}

// RecordOffer notes that a game's lessons have been offered.
func (p *Progress) RecordOffer(v rules.Variant) error {
	return p.change(v, func(game *gameHistory) { game.LessonsOffered = true })
}

// RecordLesson notes that a lesson was finished.
func (p *Progress) RecordLesson(lesson Lesson) error {
	return p.change(lesson.variant, func(game *gameHistory) {
		game.LessonsOffered = true
		if !slices.Contains(game.LessonsDone, lesson.ID) {
			game.LessonsDone = append(game.LessonsDone, lesson.ID)
		}
	})
}

// AddOwn adds a puzzle of the player's own, such as one from [FromMistake], to
// those that are set again later. Adding one twice does nothing.
func (p *Progress) AddOwn(puzzle Puzzle) error {
	now := p.now().UTC()
	return p.change(puzzle.Variant, func(game *gameHistory) {
		if !slices.ContainsFunc(game.Own, func(own Puzzle) bool { return own.ID == puzzle.ID }) {
			game.Own = append(game.Own, puzzle)
			game.Tries[puzzle.ID] = tryHistory{}.afterTry(now, false)
		}
	})
}

// FurtherLessons counts the [Lesson.Further] lessons that are not done. It is zero for
// a player who has finished no lesson of the game.
func (p *Progress) FurtherLessons(v rules.Variant) (count int) {
	done := p.game(v).LessonsDone
	if len(done) == 0 {
		return 0
	}
	for _, lesson := range Lessons(v) {
		if lesson.Further && !slices.Contains(done, lesson.ID) {
			count++
		}
	}
	return count
}

// Standing is a player's progress in one game.
type Standing struct {
	Rating int
	// Ratings is the rating at the start, and after each rated puzzle.
	Ratings []int
	// Difficulty is how far above the rating the player has asked the puzzles to be.
	Difficulty int
	BestStreak int
	BestRush   int
	// DailyDone tells whether today's puzzle has been tried today.
	DailyDone      bool
	LessonsOffered bool
	LessonsDone    []string // by ID
	Introduced     []Theme
	// Missed are the puzzles that will come back, the soonest first.
	Missed []Puzzle
	// Own are the puzzles that were made from the player's mistakes.
	Own []Puzzle
}

// Standing returns the progress in a game.
func (p *Progress) Standing(v rules.Variant) Standing {
	game := p.game(v)
	now := p.now()
	dailyTried := game.Tries[Daily(v, now).ID].Last.In(now.Location())
	return Standing{
		Rating:         game.Rating.Points(),
		Ratings:        append([]int{firstRating}, game.Ratings...),
		Difficulty:     game.difficulty(),
		BestStreak:     game.BestStreak,
		BestRush:       game.BestRush,
		DailyDone:      dailyTried.Format(time.DateOnly) == now.Format(time.DateOnly),
		LessonsOffered: game.LessonsOffered,
		LessonsDone:    slices.Clone(game.LessonsDone),
		Introduced:     slices.Clone(game.Introduced),
		Missed:         game.missed(append(All(v), game.Own...)),
		Own:            slices.Clone(game.Own),
	}
}

// CountPuzzles counts the puzzles of a theme, or with "" of the whole game: those
// solved at the first try, those tried, and all that have been or may yet be set.
func (p *Progress) CountPuzzles(v rules.Variant, theme Theme) (solved, tried, all int) {
	game := p.game(v)
	for _, puzzle := range withTheme(All(v), theme) {
		t, ok := game.Tries[puzzle.ID]
		if ok || puzzle.isChoosable() {
			all++
		}
		if ok {
			tried++
		}
		if t.Solved {
			solved++
		}
	}
	return solved, tried, all
}
