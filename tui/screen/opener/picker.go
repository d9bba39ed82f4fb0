// Package opener has the screens that open a record: the file picker and the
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
	"errant/tui/terminal"
	"errant/tui/ui"
	"errant/tui/widget/typedpath"
)

var parentFolder = file{name: "..", isFolder: true}

// Picker finds a file by browsing or typing. It lists the folder that the typed
// path leads to, filtered by the path's last part.
type Picker struct {
	env   *ui.Env
	base  string // where a relative path starts
	path  *ui.Field
	list  ui.List
	shown []file // the files that match the typed name

	folder string // the folder that was listed last, with the result in files and err
	files  []file
	err    error
}

type file struct {
	name     string
	isFolder bool
}

// NewPicker returns a picker in the working directory.
func NewPicker(env *ui.Env) *Picker {
	base, _ := filepath.Abs(".") // If that folder is gone, listing it will say so.
	s := &Picker{env: env, base: base, path: ui.NewField(typedpath.MaxLength)}
	s.path.Placeholder = "type a name or a path, or drop a file here"
	return s
}

// Init implements ui.Starter.
func (s *Picker) Init() tea.Cmd {
	s.refresh()
	return nil
}

// PasteRule implements ui.PasteCollector.
func (s *Picker) PasteRule() terminal.PasteRule { return terminal.PasteIfManyLines }

// Update implements ui.Screen.
func (s *Picker) Update(msg tea.Msg) tea.Cmd {
	pasted, isPaste := ui.PastedText(msg)
	switch {
	case ui.Is(msg, ui.Back):
		s.env.Pop()
	case ui.Is(msg, ui.TypeGameKey):
		s.env.Open(ui.Paste{})
	case isPaste && !s.isExistingPath(pasted) && strings.ContainsAny(strings.TrimSpace(pasted), " \n"):
		s.env.Open(ui.Paste{Text: pasted})
	case ui.Is(msg, ui.Next):
		s.complete()
	case ui.Is(msg, ui.Backspace) && s.path.Value() == "":
		s.choose(parentFolder)
	default:
		if changed := s.path.Update(msg); changed {
			s.refresh()
		} else if chosen := s.list.Update(msg); chosen {
			s.choose(s.shown[s.list.Cursor])
		}
	}
	return nil
}

// isExistingPath tells a file that was dropped on the terminal from a pasted game.
func (s *Picker) isExistingPath(pasted string) bool {
	_, err := os.Stat(typedpath.Resolve(s.base, pasted))
	return err == nil
}

// choose opens a file, or goes into a folder.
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

// complete fills in the name under the cursor, or goes into it if it is a folder.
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

// refresh updates the list after the typed path has changed.
func (s *Picker) refresh() {
	folder, typedName := typedpath.Split(s.base, s.path.Value())
	if folder != s.folder {
		s.folder = folder
		s.files, s.err = listFolder(folder)
	}
	s.shown = slices.DeleteFunc(slices.Clone(s.files), func(f file) bool {
		hidden := f.name[0] == '.' && f != parentFolder && !strings.HasPrefix(typedName, ".")
		return hidden || !strings.Contains(strings.ToLower(f.name), strings.ToLower(typedName))
	})
	s.list.Len = len(s.shown)
	s.list.Cursor = max(slices.IndexFunc(s.shown, func(f file) bool { return f.name == typedName }), 0)
}

// listFolder lists a folder: its parent first, then folders, then files that
// look like game records, then the rest.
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
			files = append(files, file{name: entry.Name(), isFolder: mode.IsDir()})
		}
	}
	slices.SortFunc(files, func(a, b file) int {
		return cmp.Or(a.sortGroup()-b.sortGroup(), cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)))
	})
	if filepath.Dir(folder) != folder {
		files = slices.Insert(files, 0, parentFolder)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return files, err
}

func (f file) sortGroup() int {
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
	body := c.Page("Open a game file", ui.Enter.As("open"), ui.TypeGameKey, ui.Next.As("complete"), ui.Backspace.As("up"), ui.Back)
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
			return ui.Item{Label: text.Line(f.name) + string(filepath.Separator)}
		}
		return ui.Item{Label: text.Line(s.shown[i].name)}
	}
	s.list.Draw(c, body)
}
