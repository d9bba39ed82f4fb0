package safefile

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
)

func mustHold(t *testing.T, path, want string) {
	t.Helper()
	if got, err := Read(path); err != nil || string(got) != want {
		t.Errorf("the file holds %q, %v; want %q", got, err, want)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v, want the one file", entries)
	}
}

func TestWriteCreatesAndReplaces(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "folder", "file")
	if data, err := Read(path); data != nil || err != nil {
		t.Fatalf("a missing file gave %q, %v", data, err)
	}
	for _, content := range []string{"the first, and longer", "second"} {
		if err := Write(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
		mustHold(t, path, content)
	}
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege, and permissions differ")
	}
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o640), os.Symlink(target, link), Write(link, []byte("new"))); err != nil {
		t.Fatal(err)
	}
	mustHold(t, target, "new")
	if info, err := os.Stat(target); err != nil || info.Mode().Perm() != 0o640 {
		t.Errorf("the file is now %v, %v", info, err)
	}
}

func TestFailureNamesTheFileAndLeavesNoDraft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "taken")
	if err := os.Mkdir(path, 0o700); err != nil {
		t.Fatal(err)
	}
	err := Write(path, []byte("data"))
	if err == nil || !strings.HasSuffix(err.Error(), "cannot write "+path) {
		t.Errorf("got %v", err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestReadersNeverSeeHalfAFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be replaced")
	}
	const size = 64 << 10
	path := filepath.Join(t.TempDir(), "file")
	done := make(chan struct{})
	go func() {
		defer close(done)
		for i := range byte(20) {
			if err := Write(path, bytes.Repeat([]byte{i}, size)); err != nil {
				t.Error(err)
			}
		}
	}()
	for {
		select {
		case <-done:
			return
		default:
		}
		if data, _ := Read(path); data != nil && (len(data) != size || data[0] != data[size-1]) {
			t.Errorf("read a torn file of %d bytes", len(data))
		}
	}
}

func TestLockExcludesUntilReleased(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	first, err := TryLock(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := TryLock(path); !errors.Is(err, ErrLocked) {
		t.Fatalf("a second lock gave %v", err)
	}
	first.Release()
	second, err := TryLock(path)
	if err != nil {
		t.Fatal(err)
	}
	first.Release()
	if _, err := TryLock(path); !errors.Is(err, ErrLocked) {
		t.Fatalf("releasing the first lock again freed the second: %v", err)
	}
	if err := second.Write([]byte("mine")); err != nil {
		t.Fatal(err)
	}
	second.Release()
	mustHold(t, path, "mine")
}

func TestConcurrentUpdatesMerge(t *testing.T) {
	const writers, each = 6, 5
	path := filepath.Join(t.TempDir(), "file")
	var group sync.WaitGroup
	for range writers {
		group.Go(func() {
			for range each {
				if err := Update(path, func(old []byte) ([]byte, error) { return append(old, 'x'), nil }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	mustHold(t, path, strings.Repeat("x", writers*each))
}

func TestFailedUpdateChangesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := Write(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	refused := errors.New("refused")
	if err := Update(path, func([]byte) ([]byte, error) { return []byte("new"), refused }); !errors.Is(err, refused) {
		t.Errorf("got %v", err)
	}
	mustHold(t, path, "old")
}
