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

	// maxSize bounds Read, which is meant for settings and the like.
	maxSize = 16 << 20
)

// Read returns the content of a small file, or nil if there is no such file.
func Read(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, failure("read", path, err)
	}
	defer file.Close()

	data, err := io.ReadAll(io.LimitReader(file, maxSize+1))
	if err == nil && len(data) > maxSize {
		err = fmt.Errorf("it is larger than %d MB", maxSize>>20)
	}
	if err != nil {
		return nil, failure("read", path, err)
	}
	return data, nil
}

// Write replaces the file at path, and returns once the data is on the disk.
// It creates missing folders, keeps an existing file's permissions, and writes
// through a symbolic link. A new file is private to its owner.
func Write(path string, data []byte) error {
	path = resolve(path)
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return failure("write", path, err)
	}
	draft, err := os.CreateTemp(filepath.Dir(path), ".*.tmp")
	if err != nil {
		return failure("write", path, err)
	}
	return replace(path, draft, data)
}

// Update rewrites a small file under its lock, so that changes made by several
// programs merge. The change is given the present content, nil if the file is
// missing. If it fails, the file is left alone and its error is returned as is.
func Update(path string, change func(old []byte) ([]byte, error)) error {
	lock, err := waitForLock(path)
	if err != nil {
		return err
	}
	defer lock.Release()

	old, err := Read(path)
	if err != nil {
		return err
	}
	data, err := change(old)
	if err != nil {
		return err
	}
	return lock.Write(data)
}

// replace fills draft, closes it, and renames it to path.
func replace(path string, draft *os.File, data []byte) error {
	if info, err := os.Stat(path); err == nil {
		_ = draft.Chmod(info.Mode().Perm()) // some file systems have no permissions
	}
	_, err := draft.Write(data)
	if err == nil {
		err = draft.Sync()
	}
	if closeErr := draft.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name())
		return failure("write", path, err)
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a rename survive a power cut. Windows and some network file
// systems cannot do this, and the file is whole either way, so it never fails.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		folder.Close()
	}
}

// resolve follows symbolic links, which a rename would otherwise replace.
func resolve(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}

// beside names a hidden companion of the file at path.
func beside(path, suffix string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+suffix)
}

// failure names the file that the user knows, and not a lock or a draft. The
// cause comes first, since a screen may have room for little else.
func failure(verb, path string, err error) error {
	switch cause := err.(type) { //nolint:errorlint // only the outermost wrapper names a file
	case *fs.PathError:
		err = cause.Err
	case *os.LinkError:
		err = cause.Err
	}
	return fmt.Errorf("%w: cannot %s %s", err, verb, path)
}
