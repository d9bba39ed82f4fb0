// Package typedpath understands a path as it is typed or dropped into a
// terminal, where no shell has expanded it.
package typedpath

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"errant/rules/text"
)

// MaxLength is the most characters that a field for a path needs.
const MaxLength = 1024

// Resolve returns the file that a typed path names, starting from base. It
// expands ~, and removes the quotes or backslashes that protect a dropped path.
func Resolve(base, typed string) string {
	folder, name := Split(base, typed)
	return filepath.Join(folder, name)
}

// Split is like Resolve, but separates the folder from the last name, which is empty if
// the path ends in a separator.
func Split(base, typed string) (folder, name string) {
	path := unquote(strings.TrimSpace(typed))
	startsAtHome := path == "~" || len(path) > 1 && path[0] == '~' && os.IsPathSeparator(path[1])
	if home, err := os.UserHomeDir(); err == nil && startsAtHome {
		path = home + string(filepath.Separator) + path[1:]
	}
	folder, name = filepath.Split(path)
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(base, folder)
	}
	return filepath.Clean(folder), name
}

// unquote removes surrounding quotes, or else backslash escapes where backslash is not a separator.
func unquote(path string) string {
	if n := len(path); n > 1 && path[0] == path[n-1] && (path[0] == '\'' || path[0] == '"') {
		return path[1 : n-1]
	}
	if filepath.Separator == '\\' || !strings.Contains(path, `\`) {
		return path
	}
	return regexp.MustCompile(`\\(.)`).ReplaceAllString(path, "$1")
}

// Tail fits a path to a width by dropping its start, which matters least.
func Tail(path string, width int) string {
	path = text.Line(path)
	if overflow := ansi.StringWidth(path) - width; overflow > 0 {
		return ansi.TruncateLeft(path, overflow+1, "…")
	}
	return path
}
