// Package menu is the home screen.
package menu

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/internal/game/catalog"
	"errant/internal/play/library"
	"errant/rules"
	"errant/tui/internal/ui"
)

// An option is a row of the menu.
type option struct {
	label, about string
	route        ui.Route // nil quits
}

// Screen is the menu.
type Screen struct {
	env      *ui.Env
	games    *library.Library
	options  []option
	list     *ui.List
	warnings []error // what could not be loaded at start-up
	damaged  []error // a saved game that Continue has passed over
}

var quitKey = ui.Bind("q", "quit")

// New returns the menu.
func New(env *ui.Env, games *library.Library, warnings []error) *Screen {
	s := &Screen{env: env, games: games, warnings: warnings, list: &ui.List{}}
	s.list.Item = func(i int) ui.Item { return ui.Item{Label: s.options[i].label} }
	s.load()
	return s
}

func (s *Screen) load() {
	var options []option
	game, found, damaged := s.games.Newest()
	if s.damaged = damaged[:min(len(damaged), 1)]; found { // the library shows the others
		options = append(options, option{"Continue", game.Variant.Title() + ", " + library.Progress(game) + ": " + library.Players(game.Players) + ".", ui.Resume{Path: game.Path}})
	}
	for _, variant := range rules.Games() {
		options = append(options, option{variant.Title(), variant.Goal(), ui.NewGame{Setup: variant.Start()}})
	}
	first := rules.Games()[0]
	options = append(options,
		option{"Puzzles and lessons", "Learn each game in five minutes, and train with rated puzzles.", ui.Trainer{Variant: first}},
		option{"Saved games", "Continue, view, export or delete a game.", ui.Library{}},
		option{"Open a record", "From a file, or pasted from a magazine, a forum or another program.", ui.PickFile{}},
		option{"Board editor", "Set up a position to play, analyse or export.", ui.Edit{Setup: first.Start()}},
		option{"Rules", "How each game is played, with diagrams.", ui.Rules{Variant: first}},
		option{"Settings", "Themes, pieces, colours and letters.", ui.Settings{}},
		option{"Quit", "Games are saved after every move.", nil},
	)
	if len(options) != len(s.options) { // Continue has come or gone
		s.list.Cursor = 0
	}
	s.options, s.list.Len = options, len(options)
}

// Gathers implements ui.Gatherer.
func (s *Screen) Gathers() ui.Gathering { return ui.AnyText }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	if _, shown := msg.(ui.ShownMsg); shown {
		s.load()
	}
	if k, ok := msg.(tea.KeyMsg); ok && k.Paste {
		s.env.Open(ui.Paste{Text: string(k.Runes)})
	}
	if ui.Is(msg, quitKey) {
		s.env.Quit()
	}
	switch chosen := s.list.Update(msg); {
	case chosen && s.options[s.list.Cursor].route == nil:
		s.env.Quit()
	case chosen:
		s.env.Open(s.options[s.list.Cursor].route)
	}
	return nil
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const width, listWidth, aboutLines = 64, 28, 2
	all := c.Bounds()
	all = all.Centre(min(width, all.W-2), all.H)
	c.CentredHelp(all.CutBottom(1), ui.Tip("↑↓", "move"), ui.Enter, quitKey)
	for _, warning := range slices.Concat(s.warnings, s.damaged) {
		text := "! " + ui.Sentence(warning.Error())
		c.Text(all.CutBottom(min(len(ui.Wrap(text, all.W)), all.H/4)), c.Styles.Warning, text)
	}

	head := s.heading(c, all.H-s.list.Len-aboutLines-1)
	body := all.Centre(all.W, len(head)+s.list.Len+aboutLines+1)
	c.Centred(body.CutTop(len(head)), head...)
	c.Centred(body.CutBottom(aboutLines), ui.Styled(c.Styles.Muted, ui.Wrap(s.options[s.list.Cursor].about, body.W))...)
	s.list.Draw(c, body.Centre(listWidth, body.H))
}

var logo = []string{
	"                           █  ",
	"▄▀▀▄ █▄▀▀ █▄▀▀ ▀▀▀▄ █▀▀▄ ▀▀█▀▀",
	"█▀▀▀ █    █    ▄▀▀█ █  █   █  ",
	" ▀▀▀ ▀    ▀     ▀▀▀ ▀  ▀    ▀▀",
}

// heading is the largest title that fits in so many lines.
func (s *Screen) heading(c *ui.Canvas, room int) []string {
	const portraitLines = 4
	name := c.Styles.Title.Render("errant")
	tagline := []string{c.Styles.Muted.Render("three games that reinvent the knight"), ""}
	switch {
	case room < 1+len(tagline):
		return []string{name}
	case room <= len(logo)+len(tagline) || s.env.ASCII:
		return append([]string{name}, tagline...)
	}
	lines := append(ui.Styled(c.Styles.Accent, logo), tagline...)
	var emblems []rules.Piece
	for _, game := range rules.Games() {
		emblems = append(emblems, game.Start().Board[catalog.Of(game).Emblem])
	}
	knights := s.env.Look.Portraits(portraitLines, emblems...)
	if knights != nil && room > len(lines)+len(knights)+1 {
		lines = append(append(lines, knights...), "")
	}
	return lines
}
