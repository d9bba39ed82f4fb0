package safefile

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gofrs/flock"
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
	if err := second.Replace(nil, []byte("mine")); err != nil {
		t.Fatal(err)
	}
	second.Release()
	mustHold(t, path, "mine")
}

func TestConcurrentUpdatesMerge(t *testing.T) {
	const programs, each = 6, 5
	path := filepath.Join(t.TempDir(), "file")
	var group sync.WaitGroup
	for range programs {
		group.Go(func() {
			for range each {
				if err := Update(path, func(old []byte) ([]byte, error) { return append(old, 'x'), nil }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	mustHold(t, path, strings.Repeat("x", programs*each))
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

// writers are the two ways to write a file.
var writers = map[string]func(path string, data []byte) error{
	"Write": Write,
	"Update": func(path string, data []byte) error {
		return Update(path, func([]byte) ([]byte, error) { return data, nil })
	},
}

func TestALinkIsNeverReplaced(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	for name, write := range writers {
		t.Chdir(t.TempDir())
		if err := errors.Join(
			os.Mkdir("dotfiles", 0o700), os.Mkdir("config", 0o700),
			os.Symlink("../dotfiles/file", "config/second"), os.Symlink("config/second", "dangling"),
			os.Symlink("unplugged/file", "astray"), os.Symlink("circle", "circle"),
		); err != nil {
			t.Fatal(err)
		}
		for link, want := range map[string]string{"dangling": "<nil>", "astray": "unplugged/file, whose folder is missing", "circle": "circle:"} {
			if err := write(link, []byte("new")); !strings.Contains(fmt.Sprint(err), want) {
				t.Errorf("%s to %s: got %v, want %s", name, link, err, want)
			}
			if _, err := os.Readlink(link); err != nil {
				t.Errorf("%s replaced the link %s", name, link)
			}
		}
		mustHold(t, "dotfiles/file", "new")
	}
}

func TestAReadOnlyFileIsLeftAlone(t *testing.T) {
	for name, write := range writers {
		path := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(path, []byte("old"), 0o444); err != nil {
			t.Fatal(err)
		}
		if err := write(path, []byte("new")); !errors.Is(err, errReadOnly) {
			t.Errorf("%s gave %v", name, err)
		}
		mustHold(t, path, "old")
	}
}

func TestFilesAreSavedWhereThereAreNoLocks(t *testing.T) {
	defer func(system func(*flock.Flock) (bool, error)) { tryLock = system }(tryLock)
	for _, cause := range []syscall.Errno{syscall.ENOLCK, syscall.ENOSYS, syscall.ENOTSUP} {
		tryLock = func(marker *flock.Flock) (bool, error) {
			return false, errors.Join(os.WriteFile(marker.Path(), nil, fileMode), cause)
		}
		path := filepath.Join(t.TempDir(), "file")
		if err := writers["Update"](path, []byte("new")); err != nil {
			t.Errorf("where locking fails with %q: %v", cause, err)
		}
		mustHold(t, path, "new")
	}
}

func mustCreate(t *testing.T, path, content string, age time.Duration) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	modified := time.Now().Add(-age)
	if err := os.Chtimes(path, modified, modified); err != nil {
		t.Fatal(err)
	}
}

func TestUpdateStartsAgainIfTheFileIsSyncedMeanwhile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	err := Update(path, func(old []byte) ([]byte, error) {
		if old == nil {
			mustCreate(t, path, "synced", 0)
		}
		return append(old, " and ours"...), nil
	})
	if err != nil {
		t.Fatal(err)
	}
	mustHold(t, path, "synced and ours")
}

func TestUpdateWritesNothingThatReadRefuses(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	mustCreate(t, path, "old", 0)
	if err := writers["Update"](path, make([]byte, MaxSize+1)); !errors.Is(err, errTooLarge) {
		t.Errorf("got %v", err)
	}
	mustHold(t, path, "old")
}

func TestLeftoversOfKilledProgramsAreRemoved(t *testing.T) {
	dir := t.TempDir()
	running, err := TryLock(filepath.Join(dir, "running.pgn"))
	if err != nil {
		t.Fatal(err)
	}
	defer running.Release()
	for _, name := range []string{".killed.pgn.lock", ".killed.pgn.tmp", ".record.json.tmp", ".123.tmp", ".errant-1.tmp", ".notes.tmp", "killed.pgn"} {
		mustCreate(t, filepath.Join(dir, name), "", time.Hour)
	}
	for _, name := range []string{".running.pgn.tmp", ".errant-2.tmp"} {
		mustCreate(t, filepath.Join(dir, name), "", 0)
	}
	RemoveLeftovers(dir)
	var left []string
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		left = append(left, entry.Name())
	}
	if want := ".errant-2.tmp .notes.tmp .running.pgn.lock .running.pgn.tmp killed.pgn"; strings.Join(left, " ") != want {
		t.Errorf("the folder holds %v, want %s", left, want)
	}
}

func TestWriteRemovesWhatAKilledWriteLeft(t *testing.T) {
	path := filepath.Join(t.TempDir(), "export.pgn")
	mustCreate(t, filepath.Join(filepath.Dir(path), ".errant-1.tmp"), "half", time.Hour)
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	mustHold(t, path, "new")
}

func TestABusyFileIsRetriedForAWhile(t *testing.T) {
	errBusy := errors.New("busy")
	for _, c := range []struct {
		openFor time.Duration
		want    error
	}{{openFor: time.Second, want: nil}, {openFor: time.Minute, want: errBusy}} {
		synctest.Test(t, func(t *testing.T) {
			start := time.Now()
			rename := func() error {
				if time.Since(start) < c.openFor {
					return errBusy
				}
				return nil
			}
			err := retryWhileBusy(rename, func(err error) bool { return errors.Is(err, errBusy) })
			if !errors.Is(err, c.want) || time.Since(start) > 2*busyTimeout {
				t.Errorf("a file that is open for %v gives %v after %v", c.openFor, err, time.Since(start))
			}
		})
	}
}

// Only on Windows does an open file stand in the way of a rename.
func TestAFileIsReplacedOnceItsReaderClosesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	mustCreate(t, path, "old", 0)
	reader, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	time.AfterFunc(50*time.Millisecond, func() { reader.Close() })
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	mustHold(t, path, "new")
}
