// Package ptytest builds the real errant binary and drives it as a user would,
// through a pseudo-terminal whose screen a test can read.
package ptytest

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"

	"github.com/gofrs/flock"
)

// Binary returns the path of an up-to-date build of the command.
func Binary(t testing.TB) string {
	t.Helper()
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// build builds the command once. The tests of all packages share one binary
// in the cache folder, so that it is linked once for each change to the source.
var build = sync.OnceValues(func() (string, error) {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		return "", fmt.Errorf("finding the module: %w", err)
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	dir := filepath.Join(cache, "errant-test", fmt.Sprintf("%.6x", sha256.Sum256(module)))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(dir, "lock"))
	if err := lock.Lock(); err != nil {
		return "", err
	}
	defer lock.Close()
	path := filepath.Join(dir, "errant")
	// With the search's profile, every package would be compiled a second time.
	if out, err := exec.Command("go", "build", "-buildvcs=false", "-pgo=off", "-o", path, "errant").CombinedOutput(); err != nil {
		return "", fmt.Errorf("building errant: %w\n%s", err, out)
	}
	return path, nil
})
