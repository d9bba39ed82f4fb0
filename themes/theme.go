// Package themes holds the game's colours as data: the built-in themes, the
// user's own, and what each becomes on a terminal with fewer colours.
package themes

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"errant/rules/text"
)

//go:embed builtin/*.toml
var builtinFiles embed.FS

const (
	defaultName = "walnut"
	extension   = ".toml"
)

// Theme is a named set of colours.
type Theme struct {
	Name        string // its file's name, in lower case and without ".toml"
	Description string
	// Marks is true if the board should repeat with characters everything that it shows by colour.
	Marks  bool
	colors [TrueColor + 1][slotCount]Color // by depth; zero where the theme names none
}

// Default returns the theme that a new player sees.
func Default() *Theme {
	theme, _ := builtin(defaultName)
	return theme
}

// Builtin returns the built-in themes, the default first and the rest by name.
func Builtin() []*Theme {
	list, _ := Folder{}.List()
	return list
}

// A Folder is where a user's own themes are. They are offered together with the
// built-in themes, and replace any of the same name. The zero value has none.
type Folder struct {
	Path string
	// Decode turns a file's bytes into text, whatever its encoding and line endings.
	Decode func([]byte) string
}

// Find returns the named theme, or the default if the name is empty. With an
// error it also returns a built-in theme, so that the caller can carry on.
func (f Folder) Find(name string) (*Theme, error) {
	name = strings.ToLower(cmp.Or(name, defaultName))
	fallback, isBuiltin := builtin(name)
	if !isBuiltin {
		fallback = Default()
	}
	paths, err := f.pathsByName()
	if path, ok := paths[name]; ok {
		theme, err := f.read(path)
		if err != nil {
			return fallback, err
		}
		return theme, nil
	}
	if !isBuiltin && err == nil {
		err = fmt.Errorf("there is no theme called %q", name)
	}
	return fallback, err
}

// List returns all the themes, the default first and the rest by name, and an
// error for each file that could not be used.
func (f Folder) List() ([]*Theme, []error) {
	var problems []error
	byName := map[string]*Theme{}
	for _, name := range builtinNames() {
		byName[name], _ = builtin(name)
	}
	paths, err := f.pathsByName()
	if err != nil {
		problems = append(problems, err)
	}
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		theme, err := f.read(paths[name])
		if err != nil {
			problems = append(problems, err)
			continue
		}
		byName[name] = theme
	}
	list := []*Theme{byName[defaultName]}
	delete(byName, defaultName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		list = append(list, byName[name])
	}
	return list, problems
}

// pathsByName returns the path of each theme file in the folder.
func (f Folder) pathsByName() (map[string]string, error) {
	if f.Path == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(f.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list your themes: %w", err)
	}
	paths := map[string]string{}
	for _, entry := range entries {
		// Editors and file managers leave hidden files beside the real ones.
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), extension) && name[0] != '.' {
			paths[themeName(name)] = filepath.Join(f.Path, name)
		}
	}
	return paths, nil
}

func (f Folder) read(path string) (*Theme, error) {
	const maxSize = 1 << 20
	name := filepath.Base(path)
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize) {
		return nil, fmt.Errorf("%s: a theme must be a small text file", text.Line(name))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.New(text.Line(err.Error()))
	}
	theme, err := parseUserTheme(themeName(name), f.Decode(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text.Line(name), err)
	}
	return theme, nil
}

func builtinNames() []string {
	paths, _ := fs.Glob(builtinFiles, "builtin/*")
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = themeName(path)
	}
	return names
}

func builtin(name string) (*Theme, bool) {
	data, err := builtinFiles.ReadFile("builtin/" + name + extension)
	if err != nil {
		return nil, false
	}
	file, err := parseFile(string(data))
	if err != nil {
		panic(fmt.Sprintf("built-in theme %s: %v", name, err))
	}
	return file.applyTo(&Theme{}, name), true
}

// themeName returns the name of the theme in a file, made safe to print.
func themeName(path string) string {
	return text.Line(strings.TrimSuffix(strings.ToLower(filepath.Base(path)), extension))
}
