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

var errReadOnly = errors.New("the file is read-only")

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
// through a symbolic link. A new file is private to its owner, and a read-only
// one is refused.
func Write(path string, data []byte) error {
	path, err := prepare(path)
	if err != nil {
		return err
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

// prepare returns the file that a write to path must replace, if it may. A rename
// alone would replace a symbolic link itself, and ask no permission of the file.
func prepare(path string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return "", failure("write", path, err)
	}
	target, err := resolve(path)
	if err == nil && isReadOnly(target) {
		err = errReadOnly
	}
	if err != nil {
		return "", failure("write", path, err)
	}
	return target, nil
}

// resolve follows symbolic links, the last of them even to a file that is not
// there yet. It makes no folder for that file, whose disk may just be unplugged.
func resolve(path string) (string, error) {
	const mostLinks = 40
	for range mostLinks {
		folder, name := filepath.Split(path)
		folder, err := filepath.EvalSymlinks(folder + ".")
		if err != nil {
			return "", fmt.Errorf("it links to %s, whose folder is missing", path)
		}
		link, err := os.Readlink(filepath.Join(folder, name))
		if err != nil {
			return filepath.Join(folder, name), nil //nolint:nilerr // it is no link
		}
		if path = link; !filepath.IsAbs(link) {
			path = folder + string(filepath.Separator) + link // Join would fold a ".." that follows a link
		}
	}
	return "", errors.New("its symbolic links go round in a circle")
}

// isReadOnly looks at the mode as well as asking the system, which lets root write anything.
func isReadOnly(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		file.Close()
	}
	return info.Mode().Perm()&0o222 == 0 || errors.Is(err, fs.ErrPermission)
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
