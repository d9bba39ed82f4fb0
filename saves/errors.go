package saves

import (
	"fmt"
	"strconv"

	"errant/rules/text"
	"errant/saves/jsonfile"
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

// excerpt quotes a piece of a file for an error message.
func excerpt(s string) string {
	const longest = 60
	return `"` + text.Shorten(text.Line(s), longest) + `"`
}
