package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"errant/saves/safefile"
)

// Export writes a file of the user's own. It fails with fs.ErrExist where it would
// replace one unasked.
func (l *Library) Export(path, content string, replace bool) error {
	_, unnamed := os.Lstat(path) // a link that leads nowhere has the name too
	info, err := os.Stat(path)
	switch {
	case unnamed != nil:
		return createFile(path, content)
	case err == nil && !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file: add a name", path)
	case l.holds(path):
		return errors.New("that is one of your saved games: choose another name")
	case !replace:
		return fs.ErrExist
	}
	return safefile.Write(path, []byte(content))
}

// createFile claims the name first, which also gives the file the user's usual
// permissions, and fails on a mistyped folder instead of making it.
func createFile(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%w: cannot write %s", failure.Err, path)
	}
	file.Close()
	if err = safefile.Write(path, []byte(content)); err != nil {
		_ = os.Remove(path)
	}
	return err
}
