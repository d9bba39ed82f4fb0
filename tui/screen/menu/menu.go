// Package menu is the home screen.
package menu

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/career"
	"errant/play/library"
	"errant/rules"
	"errant/tui/ui"
)

// An option is a row of the menu.
type option struct {
	label, detail, about string
	route                func() ui.Route // nil quits
}

func to(route ui.Route) func() ui.Route { return func() ui.Route { return route } }

// Screen is the menu.
type Screen struct {
	ui.Background
	env    *ui.Env
	games  *library.Library
	career *career.Career
	today  career.Today // with no Standing until it has been read

	// options are today's, and from firstOther on the rest.
	options     []*option
	firstOther  int
	next, daily *option
	list        *ui.List
	usual       string // the label of the option that the cursor last started on
	inColumns   bool   // as last drawn

	warnings []error // what could not be loaded at start-up
	damaged  []error // a saved game that Continue has passed over
}

// rowClicked is a click on the option with this index, in either column.
type rowClicked int

var quitKey = ui.Bind("q", "quit")

// New returns the menu.
func New(env *ui.Env, games *library.Library, record *career.Career, warnings []error) *Screen {
	s := &Screen{env: env, games: games, career: record, warnings: warnings, list: &ui.List{}}
	s.list.Item = func(i int) ui.Item { return ui.Item{Label: s.options[i].label, Detail: s.options[i].detail} }
	s.load()
	return s
}

func (s *Screen) load() {
	game, found, damaged := s.games.Newest()
	s.damaged = damaged[:min(len(damaged), 1)] // the library shows the others
	s.options = s.withPost(s.todays(game, found))
	s.firstOther = len(s.options)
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

	usual := 0
	if s.options[0] == s.next && !s.career.Exists() { // A newcomer has first to choose a game.
		usual = s.firstOther
	}
	if label := s.options[usual].label; label != s.usual {
		s.usual, s.list.Cursor = label, usual
	}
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
	switch chosen := s.steer(msg); {
	case chosen && s.options[s.list.Cursor].route == nil:
		s.env.Quit()
	case chosen:
		s.env.Open(s.options[s.list.Cursor].route())
	}
	return s.hear(msg)
}

// steer moves the cursor, and reports whether its option was chosen.
func (s *Screen) steer(msg tea.Msg) (chosen bool) {
	_, _, missed := ui.Click(msg)
	switch row, clicked := msg.(rowClicked); {
	case clicked:
		s.list.Cursor = min(int(row), s.list.Len-1)
		return true
	case !s.inColumns:
	case missed:
		return false
	case ui.Is(msg, ui.Left) && s.list.Cursor >= s.firstOther:
		s.list.Cursor = 0
	case ui.Is(msg, ui.Right) && s.list.Cursor < s.firstOther:
		s.list.Cursor = s.firstOther
	}
	return s.list.Update(msg)
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const width, listWidth, todayWidth, othersWidth, aboutLines = 64, 38, 32, 24, 2
	all := c.Bounds()
	all = all.Centre(min(width, all.W-2), all.H)
	c.CentredHelp(all.CutBottom(1), ui.Tip("↑↓", "move"), ui.Enter, quitKey)
	for _, warning := range slices.Concat(s.warnings, s.damaged, []error{s.career.Warning()}) {
		if warning != nil {
			text := "! " + ui.Sentence(warning.Error())
			c.Text(all.CutBottom(min(len(ui.Wrap(text, all.W)), all.H/4)), c.Styles.Warning, text)
		}
	}

	rows := s.list.Len - s.firstOther
	if s.inColumns = all.W >= todayWidth+othersWidth+2 && all.H > rows+aboutLines; !s.inColumns {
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
	body = body.Centre(todayWidth+othersWidth+2, body.H)
	s.drawToday(c, body.CutLeft(todayWidth))
	body.CutLeft(2)
	for i := range rows {
		s.drawRow(c, body.Row(i), s.firstOther+i)
	}
}

func (s *Screen) drawRow(c *ui.Canvas, line ui.Rect, i int) {
	c.Lines(line, ui.Item{Label: s.options[i].label}.Render(c.Styles, line.W, i == s.list.Cursor))
	c.OnClick(line, rowClicked(i))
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
		emblems = append(emblems, game.Start().Board[game.Description().Emblem])
	}
	knights := s.env.Look.LargePieces(portraitLines, emblems...)
	if knights != nil && room > len(lines)+len(knights)+1 {
		lines = append(append(lines, knights...), "")
	}
	return lines
}
