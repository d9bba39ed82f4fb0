// Package opener has the screens that bring a record in: the file picker and the
// paste box.
package opener

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"errant/rules/text"
	"errant/tui/ui"
	"errant/tui/widget/typedpath"
)

const (
	separator = string(filepath.Separator)
	parent    = ".."
)

var (
	completeKey = ui.Bind("tab", "complete")
	pasteKey    = ui.Bind("ctrl+p", "paste text")
)

// Picker finds a file by browsing or typing. It lists the folder that the typed
// path leads to, narrowed by the path's last part.
type Picker struct {
	env   *ui.Env
	base  string // where a relative path starts
	path  *ui.Field
	list  ui.List
	shown []file

	folder string // the one that files and err are of
	files  []file
	err    error
}

type file struct {
	name     string
	isFolder bool
}

// NewPicker returns a picker in the working directory.
func NewPicker(env *ui.Env) *Picker {
	base, _ := filepath.Abs(".") // if that is gone, listing it will say so
	s := &Picker{env: env, base: base, path: ui.NewField(typedpath.MaxLength)}
	s.path.Placeholder = "type a name or a path, or drop a file here"
	return s
}

// Init implements ui.Screen.
func (s *Picker) Init() tea.Cmd {
	s.refresh()
	return nil
}

// Gathers implements ui.Gatherer.
func (s *Picker) Gathers() ui.Gathering { return ui.ManyLines }

// Update implements ui.Screen.
func (s *Picker) Update(msg tea.Msg) tea.Cmd {
	switch k, _ := msg.(tea.KeyMsg); {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, pasteKey):
		s.env.Open(ui.Paste{})
	case k.Paste && !s.namesFile(string(k.Runes)) && strings.ContainsAny(strings.TrimSpace(string(k.Runes)), " \n"):
		s.env.Open(ui.Paste{Text: string(k.Runes)})
	case ui.Is(msg, completeKey):
		s.complete()
	case k.Type == tea.KeyBackspace && s.path.Value() == "":
		s.choose(file{parent, true})
	case s.path.Update(msg):
		s.refresh()
	case s.list.Update(msg):
		s.choose(s.shown[s.list.Cursor])
	}
	return nil
}

// namesFile tells a file that was dropped on the terminal from a pasted game.
func (s *Picker) namesFile(pasted string) bool {
	_, err := os.Stat(typedpath.Resolve(s.base, pasted))
	return err == nil
}

func (s *Picker) choose(f file) {
	path := filepath.Join(s.folder, f.name)
	if !f.isFolder {
		s.env.Open(ui.OpenFile{Path: path})
		return
	}
	s.base = path
	s.path.Set("")
	s.refresh()
}

func (s *Picker) complete() {
	if len(s.shown) == 0 {
		return
	}
	if f := s.shown[s.list.Cursor]; f.isFolder {
		s.choose(f)
	} else {
		s.base = s.folder
		s.path.Set(f.name)
		s.refresh()
	}
}

func (s *Picker) refresh() {
	folder, part := typedpath.Split(s.base, s.path.Value())
	if folder != s.folder {
		s.folder = folder
		s.files, s.err = listFolder(folder)
	}
	s.shown = slices.DeleteFunc(slices.Clone(s.files), func(f file) bool {
		hidden := f.name[0] == '.' && f.name != parent && !strings.HasPrefix(part, ".")
		return hidden || !strings.Contains(strings.ToLower(f.name), strings.ToLower(part))
	})
	s.list.Len = len(s.shown)
	s.list.Cursor = max(slices.IndexFunc(s.shown, func(f file) bool { return f.name == part }), 0)
}

// listFolder puts the way up first, then folders, then what looks like a record.
func listFolder(folder string) ([]file, error) {
	entries, err := os.ReadDir(folder)
	var files []file
	for _, entry := range entries {
		mode := entry.Type()
		if mode&fs.ModeSymlink != 0 {
			if target, err := os.Stat(filepath.Join(folder, entry.Name())); err == nil {
				mode = target.Mode()
			}
		}
		if mode.IsDir() || mode.IsRegular() {
			files = append(files, file{entry.Name(), mode.IsDir()})
		}
	}
	slices.SortFunc(files, func(a, b file) int {
		return cmp.Or(a.rank()-b.rank(), cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	if filepath.Dir(folder) != folder {
		files = slices.Insert(files, 0, file{parent, true})
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return files, err
}

func (f file) rank() int {
	switch {
	case f.isFolder:
		return 0
	case slices.Contains([]string{".pgn", ".txt", ".fen"}, strings.ToLower(filepath.Ext(f.name))):
		return 1
	}
	return 2
}

// Draw implements ui.Screen.
func (s *Picker) Draw(c *ui.Canvas) {
	body := c.Page("Open a record", ui.Bind("enter", "open"), pasteKey, completeKey, ui.Bind("backspace", "up"), ui.Back)
	c.Lines(body.CutTop(1), c.Styles.Muted.Render(typedpath.Tail(s.folder, body.W)))
	line := body.CutTop(2)
	c.Lines(line.CutLeft(2), c.Styles.Accent.Render(">"))
	s.path.Draw(c, line, true)
	switch {
	case s.err != nil:
		c.Text(body.CutTop(2), c.Styles.Error, "✗ "+ui.Sentence(s.err.Error()))
	case len(s.shown) == 0:
		c.Text(body, c.Styles.Muted, "  Nothing here has that in its name.")
	}
	s.list.Item = func(i int) ui.Item {
		if f := s.shown[i]; f.isFolder {
			return ui.Item{Label: text.Line(f.name) + separator}
		}
		return ui.Item{Label: text.Line(s.shown[i].name)}
	}
	s.list.Draw(c, body)
}
