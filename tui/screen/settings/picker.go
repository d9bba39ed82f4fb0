package settings

import (
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/saves"
	"errant/themes"
	"errant/tui/terminal"
	"errant/tui/ui"
)

var (
	keepKey   = ui.Enter.As("keep")
	cancelKey = ui.Back.As("cancel")
)

// A picker lists the themes, and previews the one under the cursor until it is kept or cancelled.
type picker struct {
	env      *ui.Env
	original string // the theme to go back to
	list     *ui.List
	themes   []*themes.Theme
	problems []error
}

func newPicker(env *ui.Env) *picker {
	p := &picker{env: env, original: env.Settings.Theme}
	p.list = &ui.List{Preview: true, Item: func(i int) ui.Item { return ui.Item{Label: p.themes[i].Name} }}
	p.load()
	return p
}

// load reads the themes again, so that one can be edited beside its preview.
func (p *picker) load() {
	p.themes, p.problems = p.env.Themes().List()
	current := slices.IndexFunc(p.themes, func(t *themes.Theme) bool {
		return strings.EqualFold(t.Name, p.env.Settings.Theme)
	})
	p.list.Len = len(p.themes)
	p.list.Cursor = max(current, 0)
}

// PasteRule implements ui.PasteCollector.
func (p *picker) PasteRule() terminal.PasteRule { return terminal.PasteIfSeveralKeys }

func (p *picker) Update(msg tea.Msg) tea.Cmd {
	cursor := p.list.Cursor
	chosen := p.list.Update(msg)
	switch {
	case chosen:
		name := p.themes[p.list.Cursor].Name
		p.env.Pop()
		if err := p.env.ChangeSettings(func(s *saves.Settings) { s.Theme = name }); err != nil {
			p.env.Tell("Not saved", ui.Sentence(err.Error()))
		}
	case ui.Is(msg, cancelKey):
		p.preview(p.original)
		p.env.Pop()
	case ui.Is(msg, ui.ReloadKey):
		p.load()
		p.preview(p.env.Settings.Theme)
	case cursor != p.list.Cursor:
		p.preview(p.themes[p.list.Cursor].Name)
	}
	return nil
}

// preview applies a theme without saving the setting.
func (p *picker) preview(name string) {
	p.env.Settings.Theme = name
	_ = p.env.Restyle() // A theme that cannot be read is already in p.problems.
}

func (p *picker) Draw(c *ui.Canvas) {
	const narrowWindow, narrowList, noteLines = 64, 11, 3
	listWidth := columnWidth
	isNarrow := c.Bounds().W < narrowWindow
	if isNarrow {
		listWidth = narrowList
	}
	reload := ui.ReloadKey.If(p.env.Settings.ThemesDir() != "")
	body := drawPage(c, p.env, "Themes", listWidth, keepKey, reload, cancelKey)
	note, style := p.themes[p.list.Cursor].Description, c.Styles.Muted
	if len(p.problems) > 0 {
		note, style = "✗ "+p.problems[0].Error(), c.Styles.Error
	}
	if isNarrow { // The note goes under both the list and the board.
		body.W = c.Bounds().W - 2*body.X
		c.Text(body.CutBottom(noteLines), style, note)
		p.list.Draw(c, body.CutLeft(listWidth))
		return
	}
	p.list.Draw(c, body.CutTop(min(p.list.Len, body.H-noteLines-1)))
	body.CutTop(1)
	body.CutLeft(2)
	c.Text(body, style, note)
}
