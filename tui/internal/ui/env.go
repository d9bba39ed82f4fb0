package ui

import (
	"context"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"errant/puzzles"
	"errant/saves"
	"errant/themes"
	"errant/tui/internal/widget/boardview"
)

// Env is what the screens of one terminal share. Screens keep the pointer and
// read it as they draw, so that a new size or theme shows at once.
type Env struct {
	// Context ends with the program or the connection.
	Context  context.Context
	Renderer *lipgloss.Renderer
	// Terminal is what was detected, before the settings have their say.
	Terminal      themes.Terminal
	Width, Height int
	// Remote is set over SSH, where there are no stores.
	Remote bool
	// CanSuspend lets Ctrl+Z stop the whole process.
	CanSuspend bool

	// Games is nil where games are not kept.
	Games *saves.Store
	// LastGame is the game that was played last, for the parting message.
	LastGame SavedGame
	// SettingsPath is empty where settings are not kept.
	SettingsPath string
	// ProgressPath is empty where progress in the puzzles is not kept.
	ProgressPath string
	// ProgressWarning says why progress is not being saved, if it is not.
	ProgressWarning error
	// Warnings are what could not be loaded at start-up, for the menu to show.
	Warnings []error

	// Apply and Change set these.
	Settings saves.Settings
	Styles   Styles
	Look     *boardview.Look
	ASCII    bool

	progress *puzzles.Progress
	moves    []func(*Root) tea.Cmd
}

// SavedGame says where a game is saved: nowhere if Path is empty.
type SavedGame struct {
	Path string
	Over bool
	// Warning says why the file may lack the last moves.
	Warning string
}

// NewEnv returns an Env with the default settings and no stores.
func NewEnv(r *lipgloss.Renderer, terminal themes.Terminal) *Env {
	e := &Env{Context: context.Background(), Renderer: r, Terminal: terminal}
	_ = e.Apply(saves.DefaultSettings()) // the default theme is built in
	return e
}

// Navigation takes effect as soon as the current Init or Update returns. Were
// it a command, keys typed ahead could reach the screen that is leaving.
func (e *Env) later(move func(*Root) tea.Cmd) { e.moves = append(e.moves, move) }

// Push covers the top screen with s.
func (e *Env) Push(s Screen) { e.later(func(r *Root) tea.Cmd { return r.push(s) }) }

// Pop closes the top screen. Below the last one lies the home screen.
func (e *Env) Pop() { e.later((*Root).back) }

// Replace closes the top screen and shows s in its place.
func (e *Env) Replace(s Screen) {
	e.later(func(r *Root) tea.Cmd {
		r.drop()
		return r.push(s)
	})
}

// Home closes every screen above the home screen.
func (e *Env) Home() { e.later((*Root).home) }

// Open covers the top screen with the one that the route names. If that cannot
// be opened, a dialog says why.
func (e *Env) Open(route Route) { e.later(func(r *Root) tea.Cmd { return r.open(route, false) }) }

// Redirect is Open in place of the top screen.
func (e *Env) Redirect(route Route) { e.later(func(r *Root) tea.Cmd { return r.open(route, true) }) }

// Quit ends the program.
func (e *Env) Quit() { e.later((*Root).quit) }

// Ask shows a dialog over the top screen until one of its buttons is pressed.
func (e *Env) Ask(d *Dialog) {
	e.later(func(r *Root) tea.Cmd {
		r.top().dialog = d
		return nil
	})
}

// Tell shows a message over the top screen until it is dismissed.
func (e *Env) Tell(title, text string) { e.Ask(Notice(title, text)) }
