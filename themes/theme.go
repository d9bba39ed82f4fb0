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
	// Marks asks that the board say in characters all that it says in colour.
	Marks  bool
	colors [TrueColor + 1][slotCount]Color
}

// Default returns the theme that a new player sees.
func Default() *Theme {
	theme, _ := builtin(defaultName)
	return theme
}

// Find returns the named theme: the user's own from dir, or else a built-in
// one. An empty name means the default, and an empty dir has no themes.
// When it returns an error it returns a built-in theme too, to carry on with.
func Find(name, dir string) (*Theme, error) {
	name = strings.ToLower(cmp.Or(name, defaultName))
	fallback, isBuiltin := builtin(name)
	if !isBuiltin {
		fallback = Default()
	}
	paths, err := userFiles(dir)
	if path, ok := paths[name]; ok {
		theme, err := readFile(path)
		return cmp.Or(theme, fallback), err
	}
	if !isBuiltin && err == nil {
		err = fmt.Errorf("there is no theme called %q", name)
	}
	return fallback, err
}

// List returns the built-in themes and those in dir, the default first and the
// rest by name, and an error for each file that could not be used.
func List(dir string) ([]*Theme, []error) {
	var problems []error
	byName := map[string]*Theme{}
	for _, name := range builtinNames() {
		byName[name], _ = builtin(name)
	}
	paths, err := userFiles(dir)
	if err != nil {
		problems = append(problems, err)
	}
	for _, name := range slices.Sorted(maps.Keys(paths)) {
		if theme, err := readFile(paths[name]); err != nil {
			problems = append(problems, err)
		} else {
			byName[name] = theme
		}
	}
	list := []*Theme{byName[defaultName]}
	delete(byName, defaultName)
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		list = append(list, byName[name])
	}
	return list, problems
}

func builtinNames() []string {
	paths, _ := fs.Glob(builtinFiles, "builtin/*")
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = nameOf(path)
	}
	return names
}

func builtin(name string) (*Theme, bool) {
	data, err := builtinFiles.ReadFile("builtin/" + name + extension)
	if err != nil {
		return nil, false
	}
	f, err := decodeFile(data)
	if err != nil {
		panic(fmt.Sprintf("built-in theme %s: %v", name, err))
	}
	return f.over(&Theme{}, name), true
}

// userFiles returns the path of each theme in dir, by name.
func userFiles(dir string) (map[string]string, error) {
	if dir == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("cannot list your themes: %w", err)
	}
	paths := map[string]string{}
	for _, entry := range entries {
		// Editors and file managers leave hidden files beside the real ones.
		if name := entry.Name(); strings.EqualFold(filepath.Ext(name), extension) && name[0] != '.' {
			paths[nameOf(name)] = filepath.Join(dir, name)
		}
	}
	return paths, nil
}

func readFile(path string) (*Theme, error) {
	const maxSize = 1 << 20
	name := filepath.Base(path)
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > maxSize) {
		return nil, fmt.Errorf("%s: a theme must be a small text file", text.Line(name))
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, errors.New(text.Line(err.Error()))
	}
	theme, err := parse(nameOf(name), data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", text.Line(name), err)
	}
	return theme, nil
}

func nameOf(path string) string {
	return text.Line(strings.TrimSuffix(strings.ToLower(filepath.Base(path)), extension))
}
