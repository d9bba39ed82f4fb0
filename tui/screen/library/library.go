// Package library is the screen that lists games: the saved ones, to continue,
// view, export or delete, or those of a file. It shows only what anyone may know of a game.
package library

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"errant/play/library"
	"errant/play/study"
	"errant/rules/text"
	"errant/tui/terminal"
	"errant/tui/ui"
)

// Screen is the library.
type Screen struct {
	env   *ui.Env
	games gameList
	shown []*game // those that match the tab and the search
	list  ui.List

	source *library.Source // nil for the saved games
	reader *sourceReader   // nil unless the source is being read

	stage     library.Stage // the open tab
	search    *ui.Field
	searching bool // Keys go to the search field.
}

// New returns the screen of a library.
func New(env *ui.Env, games *library.Library) *Screen {
	s := &Screen{env: env, games: gameList{env: env, library: games}, search: ui.NewField(text.MaxName)}
	s.search.Placeholder = "a name, game, result or date"
	s.list.Preview = true
	return s
}

// Init implements ui.Starter.
func (s *Screen) Init() tea.Cmd {
	if s.source != nil {
		return s.readSource()
	}
	return s.games.list(batchSize)
}

// Close implements ui.Closer. The jobs only read, so it does not wait for them.
func (s *Screen) Close() {
	s.stopReading()
	s.games.background.Cancel()
}

// PasteRule implements ui.PasteCollector.
func (s *Screen) PasteRule() terminal.PasteRule {
	if s.searching {
		return terminal.NeverPaste
	}
	return terminal.PasteIfSeveralKeys
}

// Update implements ui.Screen.
func (s *Screen) Update(msg tea.Msg) tea.Cmd {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case ui.ShownMsg:
		if s.source == nil {
			return s.games.list(noLimit)
		}
	case sourceBatchMsg:
		cmd = s.addSourceBatch(msg)
		s.refilter()
	case listedMsg:
		s.games.setListing(msg)
		s.refilter()
	case batchMsg:
		cmd = s.games.storeBatch(msg)
		s.refilter()
	case library.Stage: // a click on a tab
		s.stage = msg
		s.refilter()
	default:
		s.handleInput(msg)
	}
	firstVisible := max(s.list.Cursor-s.env.Height, 0)
	return tea.Batch(cmd, s.games.readMore(s.shown[firstVisible:]))
}

func (s *Screen) handleInput(msg tea.Msg) {
	if s.searching && s.handleSearchKey(msg) {
		return
	}
	pasted, isPaste := ui.PastedText(msg)
	switch {
	case ui.Is(msg, ui.Back) && s.search.Value() != "":
		s.clearSearch()
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, ui.Next, ui.Previous), !s.searching && ui.Is(msg, ui.Left, ui.Right):
		s.switchTab(msg)
	case isPaste:
		s.env.Open(ui.Paste{Text: pasted})
	case ui.Is(msg, ui.FindKey):
		s.searching = true
	case ui.Is(msg, ui.OpenFileKey) && !s.searching:
		s.env.Open(ui.PickFile{})
	default:
		if chosen := s.list.Update(msg); chosen {
			s.open(s.selected(), true)
		} else if s.selected() != nil && !s.searching {
			s.handleGameKey(msg, s.selected())
		}
	}
}

// handleSearchKey reports whether the search field used the message.
func (s *Screen) handleSearchKey(msg tea.Msg) bool {
	switch {
	case ui.Is(msg, ui.Back):
		s.clearSearch()
		return true
	case ui.Is(msg, ui.Enter):
		s.searching = false
		return true
	}
	changed := s.search.Update(msg)
	if changed {
		s.refilter()
		s.list.Cursor = 0
	}
	return changed
}

func (s *Screen) clearSearch() {
	s.searching = false
	s.search.Set("")
	s.refilter()
}

// tabCount returns the number of tabs. The last is for studies, which a file does not have.
func (s *Screen) tabCount() library.Stage {
	if s.source != nil {
		return library.Studies
	}
	return library.Stages
}

func (s *Screen) switchTab(msg tea.Msg) {
	step := 1
	if ui.Is(msg, ui.Previous, ui.Left) {
		step = -1
	}
	s.stage = library.Stage(ui.Cycle(int(s.stage), step, int(s.tabCount())))
	s.refilter()
}

// handleGameKey handles the keys that act on the selected game.
func (s *Screen) handleGameKey(msg tea.Msg, g *game) {
	switch {
	case ui.Is(msg, ui.ViewKey):
		s.open(g, false)
	case ui.Is(msg, ui.ExportKey):
		s.openReplay(g, func(replay *study.Replay) ui.Route { return ui.Export{Replay: replay, Position: replay.Position()} })
	case ui.Is(msg, ui.VariantKey) && s.source != nil:
		s.askVariant()
	case ui.Is(msg, ui.Delete) && s.source == nil:
		question := "Delete this game?"
		if g.Chapters > 1 {
			question = "Delete this study, with its " + g.Progress() + "?"
		}
		s.env.Ask(ui.Confirm(question, g.Name()+"\nThis cannot be undone.", "Delete", func() tea.Cmd {
			if err := s.games.library.Delete(g); err != nil {
				s.env.Tell("Not deleted", ui.Sentence(err.Error()))
			}
			return s.games.list(noLimit)
		}))
	}
}

// open shows a game, or continues it if resume is true and it is unfinished.
func (s *Screen) open(g *game, resume bool) {
	if !g.Known {
		*g = g.Read()
	}
	switch {
	case s.source != nil:
		s.openFromSource(g, s.env.Open)
	case g.IsStudy && g.Err == nil:
		s.openReplay(g, func(replay *study.Replay) ui.Route { return ui.Study{Replay: replay, ListsChapters: true} })
	case resume && g.CanResume():
		s.env.Open(ui.Resume{Path: g.Path})
	default:
		s.env.Open(ui.OpenFile{Path: g.Path})
	}
}

// openReplay reads a game in full, and opens the screen that routeFor names.
func (s *Screen) openReplay(g *game, routeFor func(*study.Replay) ui.Route) {
	replay, err := g.Open()
	if err != nil {
		s.env.Tell("Cannot open", ui.Sentence(err.Error()))
		return
	}
	s.env.Open(routeFor(replay))
}

func (s *Screen) selected() *game {
	if s.list.Cursor < len(s.shown) {
		return s.shown[s.list.Cursor]
	}
	return nil
}

// refilter recomputes which games are shown. A cursor on the first row stays
// there, and any other follows its game if that is still shown.
func (s *Screen) refilter() {
	selected := s.selected()
	s.shown = library.Filter(s.games.all, s.stage, s.search.Value())
	s.list.Len = len(s.shown)
	isSelected := func(g *game) bool { return selected != nil && g.Path == selected.Path && g.Number == selected.Number }
	if at := slices.IndexFunc(s.shown, isSelected); at >= 0 && s.list.Cursor > 0 {
		s.list.Cursor = at
	}
	s.list.Cursor = max(min(s.list.Cursor, len(s.shown)-1), 0)
}
