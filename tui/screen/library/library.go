// Package library is the screen that lists games: the saved ones, to continue,
// view, export or delete, or those of a file. It shows only what anyone may know of a game.
package library

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/play/study"
	"errant/rules/text"
	"errant/tui/ui"
)

var (
	resumeKey = ui.Bind("enter", "continue")
	openKey   = ui.Bind("enter", "view")
	viewKey   = ui.Bind("v", "view")
	findKey   = ui.Bind("/", "find")
	exportKey = ui.Bind("e", "export")
	deleteKey = ui.Bind("d", "delete", "delete")
	fileKey   = ui.Bind("o", "open a file")
	rereadKey = ui.Bind("r", "read as another game")
	stageKey  = ui.Bind("tab", "next tab")
)

// Screen is the library.
type Screen struct {
	env   *ui.Env
	shelf shelf
	shown []*game
	list  ui.List

	source *library.Source // nil for the saved games
	feed   *feed           // nil unless the source is being read

	stage   library.Stage
	search  *ui.Field
	finding bool // keys go to the search field
}

// New returns the screen of a library.
func New(env *ui.Env, games *library.Library) *Screen {
	s := &Screen{env: env, shelf: shelf{library: games}, search: ui.NewField(text.MaxName)}
	s.search.Placeholder = "a name, game, result or date"
	s.list.Preview = true
	return s
}

// Init implements ui.Screen.
func (s *Screen) Init() tea.Cmd {
	if s.source != nil {
		return s.readSource()
	}
	return s.shelf.list(batchSize)
}

// Gathers implements ui.Gatherer.
func (s *Screen) Gathers() ui.Gathering {
	if s.finding {
		return ui.NoText
	}
	return ui.AnyText
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case ui.ShownMsg:
		if s.source == nil {
			return s.shelf.list(all)
		}
	case fedMsg:
		cmd = s.takeFed(msg)
		s.refilter()
	case listedMsg:
		s.shelf.restock(msg)
		s.refilter()
	case batchMsg:
		cmd = s.shelf.take(msg)
		s.refilter()
	case library.Stage:
		s.stage = msg
		s.refilter()
	default:
		s.input(msg)
	}
	return tea.Batch(cmd, s.shelf.readMore(s.shown[max(s.list.Cursor-s.env.Height, 0):]))
}

func (s *Screen) input(msg tea.Msg) {
	switch k, _ := msg.(tea.KeyMsg); {
	case ui.Is(msg, ui.Back) && (s.finding || s.search.Value() != ""):
		s.finding = false
		s.search.Set("")
		s.refilter()
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, stageKey, ui.Previous), !s.finding && ui.Is(msg, ui.Left, ui.Right):
		s.turnStage(msg)
	case s.finding && ui.Is(msg, ui.Enter):
		s.finding = false
	case s.finding && s.search.Update(msg):
		s.refilter()
		s.list.Cursor = 0
	case k.Paste:
		s.env.Open(ui.Paste{Text: string(k.Runes)})
	case ui.Is(msg, findKey):
		s.finding = true
	case ui.Is(msg, fileKey) && !s.finding:
		s.env.Open(ui.PickFile{})
	case s.list.Update(msg):
		s.open(s.selected(), true)
	case s.selected() != nil && !s.finding:
		s.command(msg, s.selected())
	}
}

// stages is the number of tabs. A file has no studies.
func (s *Screen) stages() library.Stage {
	if s.source != nil {
		return library.Studies
	}
	return library.Stages
}

func (s *Screen) turnStage(msg tea.Msg) {
	step := library.Stage(1)
	if ui.Is(msg, ui.Previous, ui.Left) {
		step = s.stages() - 1
	}
	s.stage = (s.stage + step) % s.stages()
	s.refilter()
}

func (s *Screen) command(msg tea.Msg, g *game) {
	switch {
	case ui.Is(msg, viewKey):
		s.open(g, false)
	case ui.Is(msg, exportKey):
		s.show(g, func(replay *study.Replay) ui.Route { return ui.Export{Replay: replay, Position: replay.Position()} })
	case ui.Is(msg, rereadKey) && s.source != nil:
		s.askHowToRead()
	case ui.Is(msg, deleteKey) && s.source == nil:
		s.env.Ask(ui.Confirm("Delete this game?", g.Name()+"\nThis cannot be undone.", "Delete", func() tea.Cmd {
			if err := s.shelf.library.Delete(g); err != nil {
				s.env.Tell("Not deleted", ui.Sentence(err.Error()))
			}
			return s.shelf.list(all)
		}))
	}
}

func (s *Screen) open(g *game, resume bool) {
	if !g.Known {
		*g = g.Read()
	}
	switch {
	case s.source != nil:
		s.choose(g, s.env.Open)
	case g.IsStudy && g.Err == nil:
		s.show(g, func(replay *study.Replay) ui.Route { return ui.Study{Replay: replay} })
	case resume && g.CanResume():
		s.env.Open(ui.Resume{Path: g.Path})
	default:
		s.env.Open(ui.OpenFile{Path: g.Path})
	}
}

// show reads a game for another screen.
func (s *Screen) show(g *game, on func(*study.Replay) ui.Route) {
	if replay, err := g.Open(); err != nil {
		s.env.Tell("Cannot open", ui.Sentence(err.Error()))
	} else {
		s.env.Open(on(replay))
	}
}

func (s *Screen) selected() *game {
	if s.list.Cursor < len(s.shown) {
		return s.shown[s.list.Cursor]
	}
	return nil
}

// refilter keeps the cursor at the top, or else on its game if that is still shown.
func (s *Screen) refilter() {
	selected := s.selected()
	s.shown = library.Filter(s.shelf.games, s.stage, s.search.Value())
	s.list.Len = len(s.shown)
	if at := slices.IndexFunc(s.shown, func(g *game) bool { return selected != nil && g.Path == selected.Path && g.Number == selected.Number }); at >= 0 && s.list.Cursor > 0 {
		s.list.Cursor = at
	}
	s.list.Cursor = max(min(s.list.Cursor, len(s.shown)-1), 0)
}

// Draw implements ui.Screen.
func (s *Screen) Draw(c *ui.Canvas) {
	const roomForKeys, firstKeys = 72, 3
	keys, above := s.keys(), []key.Binding(nil)
	if s.env.Width < roomForKeys && len(keys) > firstKeys+1 {
		above, keys = keys[:firstKeys], keys[firstKeys:]
	}
	body := c.Page(s.title(), keys...)
	if above != nil {
		c.Help(body.CutBottom(1), above...)
	}
	tabs := make([]ui.Button, s.stages())
	for tab := range s.stages() {
		tabs[tab] = ui.Button{Label: tab.String(), Msg: tab}
	}
	c.Buttons(body.CutTop(ui.ButtonsHeight(body.W, tabs...)), int(s.stage), tabs...)
	if line := body.CutTop(1); s.finding || s.search.Value() != "" {
		c.Lines(line.CutLeft(6), c.Styles.Accent.Render("Find:"))
		s.search.Draw(c, line, s.finding)
	}
	if len(s.shown) == 0 {
		c.Text(body.Centre(body.W-4, body.H-2), c.Styles.Muted, s.whyEmpty())
		return
	}
	s.drawDetail(c, body.CutBottom(max(3, body.H/4)), s.selected())
	s.list.Item = func(i int) ui.Item { return s.item(s.shown[i], body.W) }
	s.list.Draw(c, body)
}

func (s *Screen) title() string {
	title := "Pasted text"
	switch {
	case s.source == nil:
		return "Saved games"
	case s.source.Path != "":
		title = text.Line(filepath.Base(s.source.Path))
	}
	if s.feed != nil {
		title += " · reading…"
	}
	return title
}

func (s *Screen) item(g *game, width int) ui.Item {
	const roomForProgress, roomForDate = 60, 72
	item := ui.Item{Label: g.Name()}
	switch {
	case !g.Known:
		item.Label = "…"
	case g.Err != nil && s.source != nil:
		item.Label = s.reason(g)
	case g.Err != nil:
		item = ui.Item{Label: "! " + item.Label, Detail: "damaged "}
	default:
		if item.Detail, _, _ = strings.Cut(g.Variant.Title(), " "); width >= roomForProgress {
			item.Detail = fmt.Sprintf("%-11s %-8s", item.Detail, library.Progress(g.Summary))
		}
	}
	if s.source != nil {
		item.Label = fmt.Sprintf("%d. %s", g.Number, item.Label)
	} else if width >= roomForDate {
		item.Detail += g.Modified.Format("  _2 Jan 2006")
	}
	item.Label = ui.Clip(item.Label, width-ui.Width(item.Detail)-5)
	return item
}

func (s *Screen) drawDetail(c *ui.Canvas, area ui.Rect, g *game) {
	switch {
	case g.Err != nil:
		c.Text(area, c.Styles.Error, s.reason(g))
	case g.Known:
		if s.source == nil {
			c.Lines(area.CutBottom(1), c.Styles.Muted.Render(g.Modified.Format("15:04 · ")+text.Line(filepath.Base(g.Path))))
		}
		lines := ui.Wrap(library.Sentence(g.Summary), area.W)
		c.Lines(area.CutBottom(len(lines)), lines...)
	}
}

// reason leaves out of a game's error as much of the path as is known.
func (s *Screen) reason(g *game) string {
	known := filepath.Dir(g.Path) + string(filepath.Separator)
	if s.source != nil {
		known = text.Line(s.source.Path) + ": "
	}
	return "✗ " + ui.Sentence(text.Line(strings.TrimPrefix(g.Err.Error(), known)))
}

func (s *Screen) whyEmpty() string {
	switch {
	case s.shelf.err != nil:
		return ui.Sentence(s.shelf.err.Error())
	case !s.shelf.listed:
		return ""
	case len(s.shelf.games) == 0:
		return "No games yet. Each game that you play is kept here, move by move."
	case s.shelf.unread > 0:
		return fmt.Sprintf("Looking through %d more games…", s.shelf.unread)
	}
	return "No game matches."
}

func (s *Screen) keys() []key.Binding {
	switch g := s.selected(); {
	case s.finding:
		return []key.Binding{ui.Bind("enter", "done"), stageKey, ui.Bind("esc", "clear")}
	case g == nil:
		return []key.Binding{fileKey, findKey, stageKey, ui.Back}
	case s.source != nil:
		return []key.Binding{openKey, rereadKey, findKey, exportKey, stageKey, ui.Back}
	case g.CanResume():
		return []key.Binding{resumeKey, viewKey, findKey, exportKey, deleteKey, fileKey, stageKey, ui.Back}
	}
	return []key.Binding{openKey, findKey, exportKey, deleteKey, fileKey, stageKey, ui.Back}
}
