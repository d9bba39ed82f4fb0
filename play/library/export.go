package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"errant/play/publish"
	"errant/rules"
	"errant/rules/text"
	"errant/saves"
	"errant/saves/safefile"
	"errant/themes"
)

// An ExistsError means that an export would replace a file, and the user has not agreed
// to that. It matches [fs.ErrExist], and its text says what would be lost.
type ExistsError struct {
	path string
	game string // the caption of the game in the file, if there is one
}

func (e *ExistsError) Error() string {
	if e.game == "" {
		return text.Line(e.path) + " already exists"
	}
	return fmt.Sprintf("%s already exists, and holds a game that would be lost: %s", text.Line(e.path), e.game)
}

func (e *ExistsError) Unwrap() error { return fs.ErrExist }

// Export writes content to a file that the user has named. If the file exists and replace
// is false, it fails with an [ExistsError]. It never replaces one of errant's own files,
// a file of several games, or the save of a running game with secrets.
func (l *Library) Export(path, content string, replace bool) error {
	if _, err := os.Lstat(path); err != nil { // unlike Stat, it finds a link that leads nowhere
		return createFile(path, content)
	}
	exists := &ExistsError{path: path}
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("%s is not a file: add a name", path)
		}
		if err := l.checkReplaceable(path); err != nil {
			return fmt.Errorf("%w: choose another name", err)
		}
		if record, err := saves.First(saves.ReadFile(path, saves.ReadOptions{})); err == nil && !isPublication(path) {
			exists.game = Players(record.Players) + ", " + Progress(record.Summary())
		}
	}
	if !replace {
		return exists
	}
	return safefile.Write(path, []byte(content))
}

// PublishOptions returns the options for publishing the user's games, with their stored reviews.
func (l *Library) PublishOptions(theme *themes.Theme, letters rules.Letters) publish.Options {
	return publish.Options{Theme: theme, Letters: letters, ReviewsDir: l.reviewsDir}
}

// checkReplaceable says why an export must not replace an existing file, or returns nil.
func (l *Library) checkReplaceable(path string) error {
	if l.holds(path) {
		return errors.New("that is one of your saved games")
	}
	if isProgramFile(path) {
		return errors.New("that is one of errant's own files")
	}
	if isPublication(path) {
		return nil
	}
	count, err := saves.CountGames(path)
	if err != nil {
		return fmt.Errorf("that file cannot be checked for games that would be lost (%w)", err)
	}
	if count > 1 {
		return fmt.Errorf("that file holds %d games, which would be lost", count)
	}
	_, err = saves.First(saves.ReadFile(path, saves.ReadOptions{}))
	if _, running := errors.AsType[*saves.RunningGameError](err); running {
		return errors.New("that is the save of a running game, whose hidden moves would be lost")
	}
	return nil
}

// isPublication reports whether a path leads to a page or a diagram. The games in a page
// are only copies.
func isPublication(path string) bool {
	target, _ := filepath.EvalSymlinks(path) // After a failure it is "", which has no format.
	_, ok := publish.FormatOf(target)
	return ok
}

// isProgramFile reports whether a file is one that errant keeps in its folders, by
// whatever link it is reached. That is anything in their subfolders, and the settings and
// JSON files at the top. Other files at the top are the user's exports.
func isProgramFile(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	if err == nil {
		target, err = filepath.Abs(target)
	}
	if err != nil {
		return false
	}
	folder := filepath.Dir(target)
	if isProgramFolder(folder) {
		extension := filepath.Ext(target)
		return extension == ".toml" || extension == ".json"
	}
	for folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
		if isProgramFolder(folder) {
			return true
		}
	}
	return false
}

// isProgramFolder reports whether a folder is errant's data folder or its settings folder.
func isProgramFolder(folder string) bool {
	info, err := os.Stat(folder)
	if err != nil {
		return false
	}
	for _, home := range []string{saves.DataDir(), saves.ConfigDir()} {
		if homeInfo, err := os.Stat(home); err == nil && os.SameFile(info, homeInfo) {
			return true
		}
	}
	return false
}

// createFile writes a new file. It first creates it empty, which claims the name, gives
// the file the user's usual permissions, and fails on a mistyped folder instead of making it.
func createFile(path, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%w: cannot write %s", failure.Err, path)
	}
	file.Close()
	if err := safefile.Write(path, []byte(content)); err != nil {
		_ = os.Remove(path) // the empty file is of no use
		return err
	}
	return nil
}
