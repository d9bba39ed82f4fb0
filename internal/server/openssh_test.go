//go:build unix

package server_test

import (
	"net"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// TestCorrespondenceThroughOpenSSH plays Ghostrider to mate, with a refusal, a
// block and a pending move on the way, and kills the server after every command.
func TestCorrespondenceThroughOpenSSH(t *testing.T) {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("OpenSSH's client is not installed")
	}
	t.Parallel()
	home, keys := t.TempDir(), t.TempDir()
	for _, name := range []string{"alice", "bob"} {
		must(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", filepath.Join(keys, name)).Run())
	}
	ssh := func(name, command string) string {
		t.Helper()
		p := startProcess(t, home)
		defer p.end(syscall.SIGKILL)
		host, port, err := net.SplitHostPort(p.address)
		must(t, err)
		client := exec.Command("ssh", "-F", "none", "-i", filepath.Join(keys, name), "-p", port, "-l", name,
			"-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR",
			"-o", "HostKeyAlias=errant", "-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile="+filepath.Join(keys, "known"),
			host, command)
		output, err := client.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %s: %v\n%s", name, command, err, output)
		}
		return string(output)
	}

	code := strings.TrimSpace(ssh("alice", "new ghostrider --days 3"))
	for _, step := range []struct{ who, command, want string }{
		{"bob", "accept CODE", "their turn, 3d 0h left"},
		{"alice", "move CODE f3", "pawn f2 to f3"},
		{"bob", "move CODE e5", ""},
		{"alice", "move CODE Gh3", ""},
		{"bob", "move CODE a6", ""},
		{"alice", "move CODE Gg5", ""},
		{"bob", "move CODE Qh4", "Waiting for White"},
		{"alice", "games", "your move, 3d 0h left"},
		{"alice", "move CODE block g5", "Waiting for Black"},
		{"bob", "move CODE a5", ""},
		{"alice", "move CODE Ge4", ""},
		{"bob", "move CODE e4", "Your move"},
		{"bob", "move CODE a4", "Waiting for White"},
		{"alice", "move CODE Gg5", ""},
		{"bob", "move CODE b6", ""},
		{"alice", "move CODE g4", ""},
		{"bob", "move CODE Qh4", "Waiting for White"},
		{"bob", "games", "their turn, 3d 0h left"},
		{"alice", "show CODE", "Type block g5 or allow"},
		{"alice", "move CODE allow", "Black wins by checkmate"},
		{"bob", "pgn CODE", "Qh4# 0-1"},
		{"bob", "ratings", "1 won, 0 drawn, 0 lost"},
	} {
		wantIn(t, ssh(step.who, strings.Replace(step.command, "CODE", code, 1)), step.want)
	}
}
