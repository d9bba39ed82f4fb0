// Package trainer is the screens of the puzzles, lessons and endgame drills.
//
// The menus choose a course, which is a supply of exercises. One board screen
// plays any course; the judging is all in package puzzles.
package trainer

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/puzzles"
	"errant/rules"
	"errant/tui/internal/ui"
)

// Menu is the trainer's first screen, with a tab for each game.
type Menu struct {
	chooser
	game int // in puzzles.Games
}

// pickGame is a click on a tab.
type pickGame int

// NewMenu returns the menu, open at a game.
func NewMenu(env *ui.Env, variant rules.Variant) *Menu {
	m := &Menu{game: max(slices.Index(puzzles.Games(), variant), 0)}
	m.chooser = newChooser(env, "Puzzles and lessons", m.rows)
	return m
}

func (m *Menu) variant() rules.Variant { return puzzles.Games()[m.game] }

func (m *Menu) rows() []row {
	env, variant := m.env, m.variant()
	standing := env.Progress().Standing(variant)
	play := func(c course) func() { return func() { env.Push(newBoard(env, c)) } }
	daily := "not tried yet"
	if standing.DailyDone {
		daily = "done"
	}
	rows := []row{
		{"Puzzles", fmt.Sprint("your rating ", standing.Rating),
			"Chosen near your rating. Those that you miss come back later.", play(&rated{env: env, variant: variant})},
		{"Daily puzzle", daily, "The same for everyone, and a new one each day.",
			play(&listed{env: env, title: "Daily puzzle", puzzles: []puzzles.Puzzle{puzzles.Daily(variant, time.Now())}})},
		{"By theme", "", "Practise one idea at a time.", func() { env.Push(newThemes(env, variant)) }},
		{"Streak", fmt.Sprint("best ", standing.BestStreak),
			"They get harder until you miss one. No hints, and one skip.", play(&streak{env: env, variant: variant})},
	}
	if n := len(standing.Missed); n > 0 {
		rows = append(rows, row{"Missed puzzles", strconv.Itoa(n), "Try them again now, without waiting for them to come back.",
			play(&listed{env: env, title: "Missed puzzles", puzzles: standing.Missed})})
	}
	if n := len(standing.Kept); n > 0 {
		rows = append(rows, row{"From your games", strconv.Itoa(n), "The mistakes that you kept from reviews.",
			play(&listed{env: env, title: "From your games", puzzles: standing.Kept})})
	}
	if len(puzzles.Drills(variant)) > 0 {
		rows = append(rows, row{"Endgame drills", "", "Mate a lone royal knight that defends perfectly.",
			func() { env.Push(newDrills(env, variant)) }})
	}
	return append(rows,
		row{"Lessons", fmt.Sprintf("%d of %d", len(standing.LessonsDone), len(puzzles.Lessons(variant))),
			"From orthodox chess to a first game, in five minutes.", func() { env.Push(NewLessons(env, variant)) }},
		row{"Progress", "", "Your rating over time, and how you do in each theme.",
			func() { env.Push(&report{env: env, variant: variant}) }},
	)
}

// Update implements ui.Screen.
func (m *Menu) Update(msg tea.Msg) tea.Cmd {
	games := len(puzzles.Games())
	switch picked, clicked := msg.(pickGame); {
	case clicked:
		m.game = int(picked)
	case ui.Is(msg, ui.Left, ui.Previous):
		m.game = (m.game + games - 1) % games
	case ui.Is(msg, ui.Right, ui.Next):
		m.game = (m.game + 1) % games
	default:
		return m.chooser.Update(msg)
	}
	m.load()
	return nil
}

// Draw implements ui.Screen.
func (m *Menu) Draw(c *ui.Canvas) {
	body := c.Page(m.title, ui.Tip("←→", "game"), ui.Tip("↑↓", "move"), ui.Enter, ui.Back)
	var tabs []ui.Button
	for i, variant := range puzzles.Games() {
		tabs = append(tabs, ui.Button{Label: variant.Title(), Msg: pickGame(i)})
	}
	if ui.ButtonsHeight(body.W, tabs...) > 1 {
		next := pickGame((m.game + 1) % len(tabs))
		c.Buttons(body.CutTop(2), 0, ui.Button{Label: "← " + m.variant().Title() + " →", Msg: next})
	} else {
		c.Buttons(body.CutTop(2), m.game, tabs...)
	}
	m.drawRows(c, body)
}

func newThemes(env *ui.Env, variant rules.Variant) ui.Screen {
	return new(newChooser(env, variant.Title()+" · themes", func() (rows []row) {
		for _, theme := range puzzles.Themes(variant) {
			_, tried, all := env.Progress().Tally(variant, theme)
			rows = append(rows, row{theme.Title(), fmt.Sprintf("%d of %d", tried, all), theme.About(),
				func() { env.Push(newBoard(env, &rated{env: env, variant: variant, theme: theme})) }})
		}
		return rows
	}))
}

func newDrills(env *ui.Env, variant rules.Variant) ui.Screen {
	return new(newChooser(env, variant.Title()+" · endgame drills", func() (rows []row) {
		for _, drill := range puzzles.Drills(variant) {
			rows = append(rows, row{drill.Title, fmt.Sprintf("up to %d moves", drill.Longest),
				"A random won position. Any move that keeps the win is allowed.",
				func() { env.Push(newBoard(env, drilled{drill})) }})
		}
		return rows
	}))
}
