// Package menu is the home screen.
package menu

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/play/library"
	"errant/tui/screen/post"
	"errant/tui/terminal"
	"errant/tui/ui"
)

// Screen is the menu.
type Screen struct {
	ui.Background
	env    *ui.Env
	games  *library.Library
	career *career.Career
	today  career.Today // Its Standing is nil until the results have been read.

	main  page
	shown *page // main, or the group or question that covers it
	// The main page has these rows of running games before and after its fixed ones.
	due, waiting []option

	warnings []error // what could not be loaded at start-up
	damaged  []error // a damaged save that Continue has skipped, or a problem with a game by post
}

// New returns the menu.
func New(env *ui.Env, games *library.Library, results *career.Career, warnings []error) *Screen {
	s := &Screen{env: env, games: games, career: results, warnings: warnings}
	s.loadGames()
	return s
}

// loadGames lists the running games, and shows the main page.
func (s *Screen) loadGames() {
	game, found, damaged := s.games.Newest()
	byPost, postWarnings := s.games.ByPost()
	damaged = append(damaged, postWarnings...)
	s.damaged = damaged[:min(len(damaged), 1)] // The library shows the others.
	duePost, otherPost := post.MenuRows(byPost)
	s.due = s.postOptions(duePost)
	s.waiting = s.postOptions(otherPost)
	if found {
		where := game.Variant.Title() + ", " + library.Progress(game)
		s.due = append(s.due, option{
			label: "Continue", detail: where,
			about: where + ": " + library.Players(game.Players) + ".",
			do:    s.opens(ui.Resume{Path: game.Path}),
		})
	}
	s.fillMainPage()
	s.shown = &s.main
}

func (s *Screen) postOptions(rows []post.Row) []option {
	var options []option
	for _, row := range rows {
		options = append(options, option{label: row.Label, detail: row.Detail, about: row.About, do: s.opens(row.Route)})
	}
	return options
}

// fillMainPage builds the main page. The cursor stays on its option, unless another has become the first.
func (s *Screen) fillMainPage() {
	before := s.main
	s.main = page{rows: slices.Concat(s.due, s.playOptions(), s.waiting), bar: s.barOptions()}
	if len(before.rows) > 0 && before.rows[0].label == s.main.rows[0].label {
		label := before.selected().label
		s.main.cursor = max(slices.IndexFunc(s.main.options(), func(o option) bool { return o.label == label }), 0)
	}
}

// PasteRule implements ui.PasteCollector.
func (s *Screen) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	if _, shown := msg.(ui.ShownMsg); shown {
		s.loadGames()
	}
	if pasted, ok := ui.PastedText(msg); ok {
		s.env.Open(ui.Paste{Text: pasted})
	}
	if ui.Is(msg, ui.QuitKey) {
		s.env.Quit()
	}
	if ui.Is(msg, ui.Back) {
		s.showMainPage()
	}
	if chosen := s.shown.update(msg); chosen {
		s.shown.selected().do()
	}
	return s.updateToday(msg)
}

func (s *Screen) showMainPage() { s.shown = &s.main }

// showPage covers the main page with these options, and one that leads back.
func (s *Screen) showPage(title string, options ...option) {
	s.shown = &page{title: title, rows: append(options, option{label: "Back", do: s.showMainPage})}
}

// opens returns an [option]'s function that opens a route.
func (s *Screen) opens(route ui.Route) func() { return func() { s.env.Open(route) } }
