package safefile

import (
	"errors"
	"os"
	"runtime"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// ErrLocked means that someone else holds the right to write a file.
var ErrLocked = errors.New("in use by another running copy")

const (
	lockPatience = 10 * time.Second
	lockRetry    = 5 * time.Millisecond
)

// A Lock is the sole right to write one file, among programs that ask for it.
// The system releases it when its holder dies.
//
// Some network and shared folders have no locks. There a Lock excludes nobody,
// and the last write wins: that is better than saving nothing.
type Lock struct {
	path   string
	marker *flock.Flock // nil where there are no locks
}

// tryLock is a variable so that a test can stand in for such a folder.
var tryLock = (*flock.Flock).TryLock

// TryLock takes the lock of the file at path, which need not exist, or fails
// at once with ErrLocked.
func TryLock(path string) (*Lock, error) {
	path, err := prepare(path)
	if err != nil {
		return nil, err
	}
	for {
		// The file itself is replaced by every write, so a marker is locked instead.
		marker := flock.New(beside(path, ".lock"))
		held, err := tryLock(marker)
		switch {
		case errors.Is(err, errors.ErrUnsupported), errors.Is(err, syscall.ENOLCK):
			_ = os.Remove(marker.Path())
			return &Lock{path: path}, nil
		case err != nil:
			return nil, failure("write", path, err)
		case !held:
			return nil, failure("write", path, ErrLocked)
		case !removed(marker):
			return &Lock{path: path, marker: marker}, nil
		}
		marker.Close()
	}
}

// removed reports whether the last holder deleted marker between our opening
// and locking it, in which case the lock excludes nobody.
func removed(marker *flock.Flock) bool {
	held, err := marker.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(marker.Path())
	return err != nil || !os.SameFile(held, named)
}

func waitForLock(path string) (*Lock, error) {
	deadline := time.Now().Add(lockPatience)
	for {
		lock, err := TryLock(path)
		if !errors.Is(err, ErrLocked) || time.Now().After(deadline) {
			return lock, err
		}
		time.Sleep(lockRetry)
	}
}

// Write is like the function Write. The lock lets it use one name for its
// drafts, so those that crashes leave behind do not pile up.
func (l *Lock) Write(data []byte) error {
	if l.marker == nil {
		return Write(l.path, data)
	}
	draft, err := os.OpenFile(beside(l.path, ".tmp"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, fileMode)
	if err != nil {
		return failure("write", l.path, err)
	}
	return replace(l.path, draft, data)
}

// Release gives the lock up and tidies away its files. It may be called twice.
func (l *Lock) Release() {
	if l.marker == nil || !l.marker.Locked() {
		return
	}
	_ = os.Remove(beside(l.path, ".tmp"))
	if runtime.GOOS == "windows" {
		// An open file cannot be deleted there, which also keeps the next holder's safe.
		l.marker.Close()
		_ = os.Remove(l.marker.Path())
		return
	}
	_ = os.Remove(l.marker.Path())
	l.marker.Close()
}
