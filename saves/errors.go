package saves

import (
	"fmt"
	"strconv"

	"errant/saves/jsonfile"
	"errant/saves/pgn"
)

// ErrNewerFormat means that a file was written by a later release.
var ErrNewerFormat = jsonfile.ErrNewerFormat

// checkVersion accepts the format versions from 1 to newest.
func checkVersion(written string, newest int) error {
	version, err := strconv.Atoi(written)
	if err != nil || version < 1 {
		return fmt.Errorf("%s is not a format version", excerpt(written))
	}
	return jsonfile.CheckVersion(version, newest)
}

// excerpt quotes a piece of a file for a message.
func excerpt(s string) string { return pgn.Excerpt(s) }

// tagError puts a tag and its line before an error, which may be nil.
func tagError(tag pgn.Tag, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d, %s %s: %w", tag.Line, tag.Name, excerpt(tag.Value), err)
}
