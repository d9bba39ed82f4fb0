package export

import (
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/atotto/clipboard"

	"errant/internal/sys/safefile"
	"errant/saves"
	"errant/tui/internal/ui"
)

// writeFile fails with fs.ErrExist where it would replace a file unasked.
func writeFile(path, content string, replace bool, games *saves.Store) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return createFile(path, content)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a file: add a name", path)
	case games != nil && games.Holds(path):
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

// clipboardOf copies with the system's own tool if there is one. Otherwise it
// asks the terminal, which works through SSH but sends no confirmation.
func clipboardOf(env *ui.Env) func(string) bool {
	terminal := env.Renderer.Output()
	local := !env.Remote && os.Getenv("SSH_CONNECTION") == ""
	return func(text string) bool {
		if local && clipboard.WriteAll(text) == nil {
			return true
		}
		terminal.Copy(text)
		return false
	}
}
