package terminal

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestOnlyGNUScreenGetsTheClipboardInChunks(t *testing.T) {
	game := strings.Repeat("1. e4 e5 ", 40)
	whole := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(game)) + "\a"
	for _, c := range []struct {
		where   string
		env     map[string]string
		chunked bool
	}{
		{"tmux", map[string]string{"TERM": "screen-256color", "TMUX": "socket,1,0"}, false},
		{"ssh from tmux", map[string]string{"TERM": "screen-256color"}, false},
		{"Screen", map[string]string{"TERM": "screen", "STY": "1.pts-0"}, true},
		{"ssh from Screen", map[string]string{"TERM": "screen.xterm-256color"}, true},
	} {
		if got := copySequence(game, func(name string) string { return c.env[name] }); (got != whole) != c.chunked {
			t.Errorf("%s gets %q", c.where, got)
		}
	}
}

func TestClipExeIsGivenOnlyASCII(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows itself does not use clip.exe")
	}
	const accented = `[White "Zoë"]`
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	t.Setenv("SSH_CONNECTION", "")
	t.Setenv("TERM", "xterm")
	t.Setenv("STY", "")
	if !canUseSystemClipboard(accented) {
		t.Error("the system's clipboard is avoided outside WSL")
	}
	if err := os.WriteFile(filepath.Join(dir, "clip.exe"), nil, 0o700); err != nil {
		t.Fatal(err)
	}
	if !canUseSystemClipboard("1. e4") || canUseSystemClipboard(accented) {
		t.Fatal("clip.exe should be used for ASCII, and only for that")
	}
	var output strings.Builder
	confirmed := Copy(&output, accented)
	if want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte(accented)) + "\a"; confirmed || output.String() != want {
		t.Errorf("sent %q (confirmed: %v), want %q", &output, confirmed, want)
	}
}
