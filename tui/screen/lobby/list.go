package lobby

import (
	"cmp"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/club"
	"errant/rules/text"
	"errant/tui/ui"
)

// A page is what a list shows at one moment.
type page struct {
	title string
	// heading is drawn above the rows, and empty in their place if there are none.
	heading, empty string
	rows           []row
	// change is nil if the page never goes out of date.
	change club.Change
}

// A row is one line of a page.
type row struct {
	// key keeps the cursor on its row while others come and go. The default is the label.
	key   any
	label string
	// detail may be nil. It is called for each frame, so it can suit the window's width.
	detail func() string
	// note is shown under the list while the row has the cursor.
	note string
	// verb says what choose does. That may return a screen to open.
	verb   string
	choose func() (ui.Screen, error)
}

func (r row) identity() any { return cmp.Or(r.key, any(r.label)) }

func fixed(detail string) func() string { return func() string { return detail } }

// actionRow returns a row that opens a screen.
func actionRow(label string, open func() ui.Screen) row {
	return row{label: label, verb: "choose", choose: func() (ui.Screen, error) { return open(), nil }}
}

// A list is a screen of rows from the club, which it reloads as they change.
type list struct {
	*lobby
	// load returns the page. Its argument is the text to find, in a list that can be searched.
	load     func(find string) (page, error)
	interval time.Duration
	// closesOnChoice has the screen that a row opens replace the list.
	closesOnChoice bool
	// search is nil unless the list can be searched.
	search    *ui.Field
	searching bool
	// extraKeys go in the help line, for a screen that embeds the list.
	extraKeys []ui.Binding

	page    page
	err     error
	rows    ui.List
	watcher watcher
}

func (l *lobby) newList(load func(find string) (page, error)) *list {
	s := &list{lobby: l, load: load, interval: listInterval}
	s.rows.Item = func(i int) ui.Item {
		r := s.page.rows[i]
		if r.detail == nil {
			return ui.Item{Label: r.label}
		}
		return ui.Item{Label: r.label, Detail: r.detail()}
	}
	return s
}

// allowSearch lets the guest type a name to find.
func (s *list) allowSearch() {
	s.search = ui.NewField(text.MaxName)
	s.search.Placeholder = "a name"
}

func (s *list) Init() tea.Cmd { return s.refresh() }

func (s *list) Close() { s.watcher.stop() }

func (s *list) refresh() tea.Cmd {
	find := ""
	if s.search != nil {
		find = s.search.Value()
	}
	selected, hadRows := s.selected()
	s.page, s.err = s.load(find)
	if hadRows {
		s.rows.Cursor = max(slices.IndexFunc(s.page.rows, func(r row) bool { return r.identity() == selected.identity() }), 0)
	}
	s.rows.Len = len(s.page.rows)
	if s.page.change == nil {
		return nil
	}
	return s.watcher.watch(s.env, s.page.change, s.interval)
}

func (s *list) selected() (row, bool) {
	if s.rows.Cursor >= len(s.page.rows) {
		return row{}, false
	}
	return s.page.rows[s.rows.Cursor], true
}

func (s *list) Update(msg tea.Msg) tea.Cmd {
	switch {
	case s.watcher.woke(msg), msg == ui.ShownMsg{}:
		return s.refresh()
	case s.searching && ui.Is(msg, ui.Back) && s.search.Value() != "":
		s.search.Set("")
		return s.refresh()
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case s.search != nil && ui.Is(msg, ui.FindKey) && !s.searching:
		s.searching = true
	case s.searching && s.search.Update(msg):
		cmd := s.refresh()
		s.rows.Cursor = 0
		return cmd
	default:
		if chosen := s.rows.Update(msg); chosen {
			s.choose()
		}
	}
	return nil
}

func (s *list) choose() {
	chosen, _ := s.selected()
	screen, err := chosen.choose()
	switch {
	case err != nil:
		s.env.Tell(s.page.title, ui.Sentence(err.Error()))
	case screen == nil:
	case s.closesOnChoice:
		s.env.Replace(screen)
	default:
		s.watcher.stop()
		s.env.Push(screen)
	}
}

// confirm asks before a change to the club, and says so if that fails. The screen that
// asks is then told to read the club again.
func (l *lobby) confirm(question, consequence, button string, change func() error) {
	l.env.Ask(ui.Confirm(question, consequence, button, func() tea.Cmd {
		if err := change(); err != nil {
			l.env.Tell("Nothing has changed", ui.Sentence(err.Error()))
		}
		return func() tea.Msg { return ui.ShownMsg{} }
	}))
}

func (s *list) Draw(c *ui.Canvas) {
	const noteLines = 3
	selected, hasRows := s.selected()
	keys := []ui.Binding{ui.UpDown.If(hasRows), ui.Enter.As(selected.verb), ui.FindKey.If(s.search != nil && !s.searching)}
	body := c.Page(s.page.title, slices.Concat(keys, s.extraKeys, []ui.Binding{ui.Back})...)
	if s.searching {
		line := body.CutTop(2).Row(0)
		line.CutLeft(c.Put(line.X, line.Y, c.Styles.Accent.Render("Find ")))
		s.search.Draw(c, line, true)
	}
	if s.page.heading != "" {
		body.CutTop(c.Text(body, c.Styles.Plain, s.page.heading) + 1)
	}
	switch {
	case s.err != nil:
		c.Text(body, c.Styles.Warning, ui.Sentence(s.err.Error()))
	case !hasRows:
		c.Text(body, c.Styles.Muted, s.page.empty)
	default:
		if slices.ContainsFunc(s.page.rows, func(r row) bool { return r.note != "" }) && body.H > 2*noteLines {
			c.Text(body.CutBottom(noteLines), c.Styles.Muted, selected.note)
		}
		s.rows.Draw(c, body)
	}
}
