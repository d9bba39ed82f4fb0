// Package safefile writes files so that a crash leaves either the old content
// or the new, and so that two running programs do not undo each other's work.
package safefile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const (
	fileMode   = 0o600
	folderMode = 0o700

	// MaxSize is the most bytes that Read accepts. A Lock refuses to write more,
	// so that what it has written can always be read again.
	MaxSize = 64 << 20
)

var (
	errReadOnly = errors.New("the file is read-only")
	errTooLarge = fmt.Errorf("it is larger than %d MB", MaxSize>>20)
)

// Read returns the content of a file, or nil if there is no such file.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, fileError("read", path, err)
	}
	defer file.Close()

	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, fileError("read", path, err)
	}
	if len(data) > MaxSize {
		return nil, fileError("read", path, errTooLarge)
	}
	return data, nil
}

// Write replaces the file at path, and returns once the data is on the disk.
// It creates missing folders, keeps an existing file's permissions, and writes
// through a symbolic link. A new file is private to its owner, and a read-only
// one is refused.
func Write(path string, data []byte) error {
	path, err := prepareTarget(path)
	if err != nil {
		return err
	}
	removeAbandonedTemps(filepath.Dir(path))
	temp, err := createUniqueTemp(path)
	if err != nil {
		return fileError("write", path, err)
	}
	return replace(path, temp, data, nil)
}

// Update rewrites a file under its lock, so that changes made by several
// programs merge. The function change receives the present content, or nil if
// the file is missing. If it fails, the file is left alone and its error is
// returned as is. It is called again if a program that takes no lock, such as
// one that syncs folders, changes the file meanwhile.
func Update(path string, change func(old []byte) ([]byte, error)) error {
	lock, err := waitForLock(path)
	if err != nil {
		return err
	}
	defer lock.Release()

	const maxAttempts = 3
	for attempt := 1; ; attempt++ {
		old, err := Read(path)
		if err != nil {
			return err
		}
		data, err := change(old)
		if err != nil {
			return err
		}
		err = lock.Replace(old, data)
		if !errors.Is(err, ErrChanged) || attempt == maxAttempts {
			return err
		}
	}
}

// replace writes data to temp, closes it and renames it to path. If lastCheck is
// not nil, it is called just before the rename, and its error cancels the rename.
func replace(path string, temp *os.File, data []byte, lastCheck func() error) error {
	if info, err := os.Stat(path); err == nil {
		_ = temp.Chmod(info.Mode().Perm()) // some file systems have no permissions
	}
	err := writeAndClose(temp, data)
	if err == nil && lastCheck != nil {
		err = lastCheck()
	}
	if err == nil {
		err = retryWhileBusy(func() error { return os.Rename(temp.Name(), path) }, isBusy)
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return fileError("write", path, err)
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// writeAndClose returns once data is on the disk. It closes the file in any case.
func writeAndClose(file *os.File, data []byte) error {
	_, err := file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	closeErr := file.Close()
	if err != nil {
		return err
	}
	return closeErr
}

// syncFolder makes a rename survive a power cut. Windows and some network file
// systems cannot do this, and the file is whole either way, so it never fails.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// prepareTarget creates the folder of path, and returns the file that a write to
// path must replace. A rename alone would replace a symbolic link instead of its
// target, and would replace a read-only file.
func prepareTarget(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return "", fileError("write", path, err)
	}
	target, err := followLinks(path)
	if err != nil {
		return "", fileError("write", path, err)
	}
	if isReadOnly(target) {
		return "", fileError("write", path, errReadOnly)
	}
	return target, nil
}

// followLinks follows symbolic links, even to a file that does not exist yet. It
// creates no folder for that file, whose disk may just be unplugged.
func followLinks(path string) (string, error) {
	const maxLinks = 40
	for range maxLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", fmt.Errorf("it links to %s, whose folder is missing", path)
		}
		link, err := os.Readlink(filepath.Join(folder, name))
		if err != nil {
			return filepath.Join(folder, name), nil //nolint:nilerr // the file is not a link
		}
		path = link
		if !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link // Join would remove a ".." that follows a link
		}
	}
	return "", errors.New("its symbolic links go round in a circle")
}

// isReadOnly checks the mode bits as well as opening the file, because the system
// lets root write any file.
func isReadOnly(path string) bool {
	const anyWriteBit = 0o222
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return info.Mode().Perm()&anyWriteBit == 0 || errors.Is(err, fs.ErrPermission)
}

// hiddenSibling returns the path of a hidden file in the same folder as path:
// "dir/.name" followed by suffix.
func hiddenSibling(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// fileError returns an error that names the file which the user knows, and not
// its lock or temporary file. The cause comes first, since a screen may have room
// for little else.
func fileError(verb, path string, err error) error {
	switch cause := err.(type) { //nolint:errorlint // only the outermost wrapper names a file
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("%w: cannot %s %s", err, verb, path)
}
