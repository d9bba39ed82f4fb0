package safefile

import (
	"io/fs"
	"os"
	"path/filepath"
)

// Rewrite is Write for a file that one program replaces again and again. Where
// two files can trade names, the one that it replaces stays as a hidden spare and
// takes the next content. That halves the cost, much of which is in making and
// freeing files. A reader must therefore not linger over two rewrites.
//
// Call [DropSpare] when done, and before going on after a crash.
func Rewrite(path string, data []byte) error {
	info, err := os.Lstat(path)
	if err != nil || !info.Mode().IsRegular() || info.Mode().Perm()&0o200 == 0 {
		return Write(path, data)
	}
	spare := spareOf(path)
	if err = overwrite(spare, data, info.Mode().Perm()); err == nil && exchange(spare, path) != nil {
		err = os.Rename(spare, path)
	}
	if err != nil {
		DropSpare(path)
		return fileError("write", path, err)
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// DropSpare tidies away what [Rewrite] keeps beside a file.
func DropSpare(path string) { _ = os.Remove(spareOf(path)) } // there may be none

func spareOf(path string) string { return hiddenSibling(path, ".spare") }

// overwrite does not empty the file first, so that it keeps its place on the disk.
func overwrite(path string, data []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, mode)
	if err != nil {
		return err
	}
	defer file.Close() // Sync reports what it would
	old, err := file.Stat()
	if err != nil {
		return err
	}
	if old.Mode().Perm() != mode {
		_ = file.Chmod(mode) // some file systems have no permissions
	}
	if _, err = file.Write(data); err == nil && old.Size() > int64(len(data)) {
		err = file.Truncate(int64(len(data)))
	}
	if err != nil {
		return err
	}
	return file.Sync()
}
