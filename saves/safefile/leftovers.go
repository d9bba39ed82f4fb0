package safefile

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"
)

// A write with no lock uses a temporary file with a random name. No write takes
// as long as abandonedAfter, so an older one was left by a killed program.
const (
	uniqueTempPrefix = ".errant-"
	abandonedAfter   = time.Minute
)

var (
	// lockFileName matches the hidden files of a Lock, and captures the name of the locked file.
	lockFileName = regexp.MustCompile(`^\.(.+\.(?i:pgn|json|toml))\.(?:lock|tmp)$`)
	// unprefixedTempName matches the random names that earlier releases used.
	unprefixedTempName = regexp.MustCompile(`^\.[0-9]+\.tmp$`)
)

func createUniqueTemp(target string) (*os.File, error) {
	return os.CreateTemp(filepath.Dir(target), uniqueTempPrefix+"*"+tempSuffix)
}

// RemoveLeftovers deletes the temporary files and lock files that killed programs
// have left in one of errant's own folders. Those of running programs stay.
func RemoveLeftovers(dir string) {
	for _, name := range hiddenNames(dir) {
		if isUniqueTemp(name) || unprefixedTempName.MatchString(name) {
			removeIfAbandoned(filepath.Join(dir, name))
			continue
		}
		match := lockFileName.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		// The lock is free only if its holder is gone. Releasing it deletes its files.
		if lock, err := lockTarget(filepath.Join(dir, match[1])); err == nil {
			lock.Release()
		}
	}
}

// removeAbandonedTemps deletes what killed calls of Write have left in a folder.
// The folder may be any of the user's, so only names with errant's prefix are touched.
func removeAbandonedTemps(dir string) {
	for _, name := range hiddenNames(dir) {
		if isUniqueTemp(name) {
			removeIfAbandoned(filepath.Join(dir, name))
		}
	}
}

func isUniqueTemp(name string) bool {
	return strings.HasPrefix(name, uniqueTempPrefix) && strings.HasSuffix(name, tempSuffix)
}

func removeIfAbandoned(path string) {
	if info, err := os.Lstat(path); err == nil && time.Since(info.ModTime()) > abandonedAfter {
		_ = os.Remove(path) // the next run tries again
	}
}

// hiddenNames lists the names in a folder that begin with a dot. A folder that
// cannot be read has none.
func hiddenNames(dir string) []string {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(-1) // unlike os.ReadDir, this does not sort thousands of names
	var hidden []string
	for _, name := range names {
		if strings.HasPrefix(name, ".") {
			hidden = append(hidden, name)
		}
	}
	return hidden
}
