package safefile

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

var (
	// ErrLocked means that another program holds the lock of a file.
	ErrLocked = errors.New("in use by another running copy")
	// ErrChanged means that a file does not hold what its writer last saw in it.
	ErrChanged = errors.New("another program has changed the file")
)

const (
	lockTimeout    = 10 * time.Second
	lockRetryDelay = 5 * time.Millisecond

	lockSuffix = ".lock"
	tempSuffix = ".tmp"
)

// A Lock is the sole right to write one file, among programs that ask for it.
// The system releases it when its holder dies.
//
// Some network and shared folders have no locks. There a Lock excludes nobody,
// which is better than saving nothing.
type Lock struct {
	path     string
	lockFile *flock.Flock // nil where the folder has no locks
}

// tryLock is a variable so that a test can simulate a folder with no locks.
var tryLock = (*flock.Flock).TryLock

// TryLock takes the lock of the file at path, which need not exist, or fails
// at once with ErrLocked.
func TryLock(path string) (*Lock, error) {
	target, err := prepareTarget(path)
	if err != nil {
		return nil, err
	}
	return lockTarget(target)
}

// lockTarget is TryLock for a path whose folder exists and whose links have been followed.
func lockTarget(path string) (*Lock, error) {
	for {
		// Every write replaces the file itself, so a separate file is locked.
		lockFile := flock.New(hiddenSibling(path, lockSuffix))
		held, err := tryLock(lockFile)
		switch {
		case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK):
			_ = os.Remove(lockFile.Path())
			return &Lock{path: path}, nil
		case err != nil:
			return nil, fileError("write", path, err)
		case !held:
			return nil, fileError("write", path, ErrLocked)
		case !wasDeleted(lockFile):
			return &Lock{path: path, lockFile: lockFile}, nil
		}
		lockFile.Close()
	}
}

// wasDeleted reports whether the last holder deleted lockFile after we opened it
// and before we locked it. Such a lock excludes nobody.
func wasDeleted(lockFile *flock.Flock) bool {
	opened, err := lockFile.Stat()
	if err != nil {
		return false
	}
	current, err := os.Stat(lockFile.Path())
	return err != nil || !os.SameFile(opened, current)
}

func waitForLock(path string) (*Lock, error) {
	deadline := time.Now().Add(lockTimeout)
	for {
		lock, err := TryLock(path)
		if !errors.Is(err, ErrLocked) || time.Now().After(deadline) {
			return lock, err
		}
		time.Sleep(lockRetryDelay)
	}
}

// Replace writes the file as [Write] does, provided that it still holds old or is
// missing. Otherwise it fails with ErrChanged: the lock does not keep out editors,
// or programs that sync folders.
func (l *Lock) Replace(old, data []byte) error {
	if len(data) > MaxSize {
		return fileError("write", l.path, errTooLarge)
	}
	temp, err := l.createTemp()
	if err != nil {
		return fileError("write", l.path, err)
	}
	// The comparison follows the slow write, to leave the least time for a change.
	return replace(l.path, temp, data, func() error { return l.checkUnchanged(old) })
}

// Remove deletes the file, provided that it still holds old. Otherwise it fails
// with ErrChanged. A missing file is not an error.
func (l *Lock) Remove(old []byte) error {
	err := l.checkUnchanged(old)
	if err == nil {
		err = retryWhileBusy(func() error { return os.Remove(l.path) }, isBusy)
	}
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return fileError("delete", l.path, err)
	}
	return nil
}

// checkUnchanged treats a file that cannot be read as changed, since its content is unknown.
func (l *Lock) checkUnchanged(old []byte) error {
	current, err := Read(l.path)
	if err != nil || current != nil && !bytes.Equal(current, old) {
		return ErrChanged
	}
	return nil
}

// createTemp uses the same name every time, which the lock makes safe, so that
// crashes do not leave a pile of files.
func (l *Lock) createTemp() (*os.File, error) {
	if l.lockFile == nil {
		return createUniqueTemp(l.path)
	}
	return os.OpenFile(hiddenSibling(l.path, tempSuffix), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, fileMode)
}

// Release gives up the lock and deletes its hidden files. It may be called twice.
func (l *Lock) Release() {
	if l.lockFile == nil || !l.lockFile.Locked() {
		return
	}
	_ = os.Remove(hiddenSibling(l.path, tempSuffix))
	if runtime.GOOS == "windows" {
		// Windows cannot delete an open file, so this cannot delete the next holder's.
		l.lockFile.Close()
		_ = os.Remove(l.lockFile.Path())
		return
	}
	_ = os.Remove(l.lockFile.Path())
	l.lockFile.Close()
}
