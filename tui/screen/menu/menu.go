// Package menu is the home screen.
package menu

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/play/library"
	"errant/rules"
	"errant/tui/screen/post"
	"errant/tui/terminal"
	"errant/tui/ui"
)

// An option is a row of the menu.
type option struct {
	label, detail string
	about         string          // shown below the menu while the cursor is here
	route         func() ui.Route // nil for Quit
}

// to returns the route function of an option that always leads to the same screen.
func to(route ui.Route) func() ui.Route { return func() ui.Route { return route } }

func postOptions(rows []post.Row) []*option {
	var options []*option
	for _, row := range rows {
		options = append(options, &option{label: row.Label, detail: row.Detail, about: row.About, route: to(row.Route)})
	}
	return options
}

// Screen is the menu.
type Screen struct {
	ui.Background
	env    *ui.Env
	games  *library.Library
	career *career.Career
	today  career.Today // Its Standing is nil until the record has been read.

	// The first todayCount options change from day to day, such as Continue and
	// the daily puzzle. A wide window shows them in a column of their own.
	options                   []*option
	todayCount                int
	nextOpponent, dailyPuzzle *option
	list                      *ui.List
	defaultLabel              string // The cursor returns to the default option only when that changes.
	inColumns                 bool   // as last drawn

	warnings []error // what could not be loaded at start-up
	damaged  []error // a damaged save that Continue has skipped, or a problem with a game by post
}

// rowClickedMsg is a click on the option with this index, in either column.
type rowClickedMsg int

// New returns the menu.
func New(env *ui.Env, games *library.Library, record *career.Career, warnings []error) *Screen {
	s := &Screen{env: env, games: games, career: record, warnings: warnings, list: &ui.List{}}
	s.list.Item = func(i int) ui.Item { return ui.Item{Label: s.options[i].label, Detail: s.options[i].detail} }
	s.load()
	return s
}

// load builds the options, some of which depend on the saved games.
func (s *Screen) load() {
	game, found, damaged := s.games.Newest()
	byPost, postWarnings := s.games.ByPost()
	damaged = append(damaged, postWarnings...)
	s.damaged = damaged[:min(len(damaged), 1)] // The library shows the others.
	duePost, otherPost := post.MenuRows(byPost)
	s.options = slices.Concat(postOptions(duePost), s.todaysOptions(game, found), postOptions(otherPost))
	s.todayCount = len(s.options)
	add := func(label, about string, route ui.Route) {
		s.options = append(s.options, &option{label: label, about: about, route: to(route)})
	}
	for _, variant := range rules.Games() {
		add(variant.Title(), variant.Goal(), ui.NewGame{Setup: variant.Start()})
	}
	first := rules.Games()[0]
	add("Puzzles and lessons", "Learn each game in five minutes, and train with rated puzzles.", ui.Trainer{Variant: first})
	add("Ladder", "Meet the opponents, see whom you have beaten, or play someone at your level.", ui.Ladder{})
	add("Your record", "Your rating over time, your results and your commonest mistake.", ui.Progress{})
	add("Saved games", "Continue, view, export or delete a game.", ui.Library{})
	add("Open a record", "From a file, or pasted from a magazine, a forum or another program.", ui.PickFile{})
	add("Board editor", "Set up a position to play, analyse or export.", ui.Edit{Setup: first.Start()})
	add("Rules", "How each game is played, with diagrams.", ui.Rules{Variant: first})
	add("Settings", "Themes, pieces, colours and letters.", ui.Settings{})
	s.options = append(s.options, &option{label: "Quit", about: "Games are saved after every move."})
	s.list.Len = len(s.options)

	defaultRow := 0
	if s.options[0] == s.nextOpponent && !s.career.Exists() { // A new player must choose a game first.
		defaultRow = s.todayCount
	}
	if label := s.options[defaultRow].label; label != s.defaultLabel {
		s.defaultLabel = label
		s.list.Cursor = defaultRow
	}
}

// PasteRule implements ui.PasteCollector.
func (s *Screen) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	if _, shown := msg.(ui.ShownMsg); shown {
		s.load()
	}
	if pasted, ok := ui.PastedText(msg); ok {
		s.env.Open(ui.Paste{Text: pasted})
	}
	if ui.Is(msg, ui.QuitKey) {
		s.env.Quit()
	}
	if chosen := s.moveCursor(msg); chosen {
		if route := s.options[s.list.Cursor].route; route != nil {
			s.env.Open(route())
		} else {
			s.env.Quit()
		}
	}
	return s.updateToday(msg)
}

// moveCursor moves the cursor, and reports whether its option was chosen.
func (s *Screen) moveCursor(msg tea.Msg) (chosen bool) {
	_, _, clickedElsewhere := ui.Click(msg)
	row, clicked := msg.(rowClickedMsg)
	switch {
	case clicked:
		s.list.Cursor = min(int(row), s.list.Len-1)
		return true
	case !s.inColumns:
	case clickedElsewhere:
		return false
	case ui.Is(msg, ui.Left) && s.list.Cursor >= s.todayCount:
		s.list.Cursor = 0
	case ui.Is(msg, ui.Right) && s.list.Cursor < s.todayCount:
		s.list.Cursor = s.todayCount
	}
	return s.list.Update(msg)
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const (
		maxWidth                   = 64
		listWidth                  = 38        // in one column
		todayWidth, gap, restWidth = 32, 2, 24 // in two
		aboutLines                 = 2
	)
	all := c.Bounds()
	all = all.Centre(min(maxWidth, all.W-2), all.H)
	c.CentredHelp(all.CutBottom(1), ui.UpDown, ui.Enter, ui.QuitKey)
	for _, warning := range slices.Concat(s.warnings, s.damaged, []error{s.career.Warning()}) {
		if warning != nil {
			c.Warning(&all, all.H/4, warning)
		}
	}

	rows := s.list.Len - s.todayCount
	s.inColumns = all.W >= todayWidth+restWidth+gap && all.H > rows+aboutLines
	if !s.inColumns {
		rows = s.list.Len
	}
	head := s.heading(c, all.H-rows-aboutLines-1)
	body := all.Centre(all.W, len(head)+rows+aboutLines+1)
	c.Centred(body.CutTop(len(head)), head...)
	c.Centred(body.CutBottom(aboutLines), ui.Styled(c.Styles.Muted, ui.Wrap(s.options[s.list.Cursor].about, body.W))...)
	if !s.inColumns {
		s.list.Draw(c, body.Centre(listWidth, body.H))
		return
	}
	body = body.Centre(todayWidth+restWidth+gap, body.H)
	s.drawToday(c, body.CutLeft(todayWidth))
	body.CutLeft(gap)
	for i := range rows {
		s.drawRow(c, body.Row(i), s.todayCount+i)
	}
}

func (s *Screen) drawRow(c *ui.Canvas, line ui.Rect, i int) {
	c.Lines(line, ui.Item{Label: s.options[i].label}.Render(c.Styles, line.W, i == s.list.Cursor))
	c.OnClick(line, rowClickedMsg(i))
}

var logo = []string{
	"                           █  ",
	"▄▀▀▄ █▄▀▀ █▄▀▀ ▀▀▀▄ █▀▀▄ ▀▀█▀▀",
	"█▀▀▀ █    █    ▄▀▀█ █  █   █  ",
	" ▀▀▀ ▀    ▀     ▀▀▀ ▀  ▀    ▀▀",
}

// heading returns the largest title that fits in so many lines.
func (s *Screen) heading(c *ui.Canvas, maxLines int) []string {
	const portraitLines = 4
	name := c.Styles.Title.Render("errant")
	tagline := []string{c.Styles.Muted.Render("three games that reinvent the knight"), ""}
	switch {
	case maxLines < 1+len(tagline):
		return []string{name}
	case maxLines <= len(logo)+len(tagline) || s.env.ASCII:
		return append([]string{name}, tagline...)
	}
	lines := append(ui.Styled(c.Styles.Accent, logo), tagline...)
	var emblems []rules.Piece
	for _, game := range rules.Games() {
		emblems = append(emblems, game.Start().Board[game.Description().Emblem])
	}
	knights := s.env.Look.LargePieces(portraitLines, emblems...)
	if knights != nil && maxLines > len(lines)+len(knights)+1 {
		lines = append(lines, knights...)
		lines = append(lines, "")
	}
	return lines
}
