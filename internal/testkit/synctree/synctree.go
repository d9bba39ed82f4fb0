// Package synctree copies folders in tests as people sync them between machines.
package synctree

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// BothWays does what "cp -au a/. b" and then "cp -au b/. a" do.
func BothWays(t testing.TB, a, b string) {
	t.Helper()
	if err := copyNewer(a, b); err != nil {
		t.Fatal(err)
	}
	if err := copyNewer(b, a); err != nil {
		t.Fatal(err)
	}
}

// copyNewer copies each file that is missing or older in the folder to, and keeps
// its modification time.
func copyNewer(from, to string) error {
	return fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		target := filepath.Join(to, name)
		if entry.IsDir() {
			return os.MkdirAll(target, 0o700)
		}
		source, err := entry.Info()
		if err != nil {
			return err
		}
		if existing, err := os.Stat(target); err == nil && !source.ModTime().After(existing.ModTime()) {
			return nil
		}
		content, err := os.ReadFile(filepath.Join(from, name))
		if err != nil {
			return err
		}
		if err := os.WriteFile(target, content, 0o600); err != nil {
			return err
		}
		return os.Chtimes(target, source.ModTime(), source.ModTime())
	})
}
