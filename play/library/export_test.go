package library

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"errant/play/profile"
)

func TestAnExportGoesThroughADanglingLinkOnceAsked(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Symlink("target", "link"); err != nil {
		t.Skip(err)
	}
	l := New(profile.Guest())
	if err := l.Export("link", "1. e4", false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("unasked, got %v", err)
	}
	err := l.Export("link", "1. e4", true)
	if data, _ := os.ReadFile("target"); err != nil || string(data) != "1. e4" {
		t.Errorf("the target holds %q, after %v", data, err)
	}
}
