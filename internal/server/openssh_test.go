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

// An openSSH runs the real client, with a key for each of some names.
type openSSH struct{ dir string }

func newOpenSSH(t *testing.T, names ...string) openSSH {
	if _, err := exec.LookPath("ssh"); err != nil {
		t.Skip("OpenSSH's client is not installed")
	}
	o := openSSH{dir: t.TempDir()}
	for _, name := range names {
		must(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", filepath.Join(o.dir, name)).Run())
	}
	return o
}

func (o openSSH) command(address, name string, words ...string) *exec.Cmd {
	host, port, _ := net.SplitHostPort(address) // The server has printed it.
	options := []string{
		"-F", "none", "-i", filepath.Join(o.dir, name), "-p", port, "-l", name,
		"-o", "IdentitiesOnly=yes", "-o", "IdentityAgent=none", "-o", "BatchMode=yes", "-o", "LogLevel=ERROR",
		"-o", "KexAlgorithms=curve25519-sha256",
		"-o", "HostKeyAlias=errant", "-o", "StrictHostKeyChecking=accept-new", "-o", "UserKnownHostsFile=" + filepath.Join(o.dir, "known"),
		host,
	}
	return exec.Command("ssh", append(options, words...)...)
}

// TestCorrespondenceThroughOpenSSH plays Ghostrider to mate, with a refusal, a
// block and a pending move on the way, and kills the server after every command.
func TestCorrespondenceThroughOpenSSH(t *testing.T) {
	client := newOpenSSH(t, "alice", "bob")
	t.Parallel()
	home := t.TempDir()
	ssh := func(name, command string) string {
		t.Helper()
		p := startProcess(t, home)
		defer p.end(syscall.SIGKILL)
		output, err := client.command(p.address, name, command).CombinedOutput()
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
