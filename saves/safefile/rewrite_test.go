package safefile

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func mustRewrite(t *testing.T, path, content string) {
	t.Helper()
	if err := Rewrite(path, []byte(content)); err != nil {
		t.Fatal(err)
	}
	if got, err := Read(path); err != nil || string(got) != content {
		t.Fatalf("the file holds %q, %v; want %q", got, err, content)
	}
}

func TestRewriteLeavesNothingOfEarlierContents(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	for _, content := range []string{"the first, and longest", "the second", "third", "", "the last"} {
		mustRewrite(t, path, content)
	}
	DropSpare(path)
	mustHold(t, path, "the last")
}

func TestAFailedRewriteKeepsTheOldContent(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	mustRewrite(t, path, "old")
	if err := os.Mkdir(spareOf(path), folderMode); err != nil {
		t.Fatal(err)
	}
	if err := Rewrite(path, []byte("new")); err == nil {
		t.Error("a folder was taken for a spare")
	}
	mustHold(t, path, "old")
}

func TestRewriteHeedsPermissionsAndLinks(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has neither")
	}
	path, link := filepath.Join(t.TempDir(), "file"), filepath.Join(t.TempDir(), "link")
	mustRewrite(t, path, "first")
	mustRewrite(t, path, "second")
	if err := errors.Join(os.Chmod(path, 0o640), os.Symlink(path, link)); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		mustRewrite(t, path, "shared")
		if info, _ := os.Stat(path); info.Mode().Perm() != 0o640 {
			t.Errorf("the mode is now %v", info.Mode())
		}
	}
	mustRewrite(t, link, "through the link")
	if err := os.Chmod(path, 0o400); err != nil {
		t.Fatal(err)
	}
	if err := Rewrite(path, nil); !errors.Is(err, errReadOnly) {
		t.Errorf("a read-only file gave %v", err)
	}
	DropSpare(path)
	mustHold(t, path, "through the link")
}
