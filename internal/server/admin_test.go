//go:build unix

package server_test

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestHostsCommandsWhileTheServerRuns(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	must(t, os.CopyFS(filepath.Join(home, "server"), os.DirFS(releaseFolder)))
	wantRefusal := func(want string, args ...string) {
		t.Helper()
		output, err := serveCommand(t, home, nil, args...).CombinedOutput()
		if err == nil || !strings.Contains(string(output), want) {
			t.Errorf("serve %v gave %v:\n%s", args, err, output)
		}
	}
	wantRefusal("there is no database", "export")
	p := startProcess(t, home)
	defer p.end(syscall.SIGTERM)

	exported := admin(t, home, "export")
	if games := strings.Count(exported, "[Result "); games != 4 || strings.Contains(exported, "Qh5") {
		t.Errorf("%d games were exported:\n%s", games, exported)
	}
	wantNoSecrets(t, exported, withRematches)
	wantIn(t, admin(t, home, "export", "--codes"), `[ErrantCode "`+withRematches+`"]`+"\n"+`[ErrantNumber "2"]`)

	restored := t.TempDir()
	backup := filepath.Join(restored, "server", "errant.db")
	must(t, os.Mkdir(filepath.Dir(backup), 0o700))
	admin(t, home, "backup", backup)
	wantRefusal("exists already", "backup", backup)

	wantRefusal("game 1: alice v bob, 0-1\ngame 2: bob v alice, 1/2-1/2", "strike", withRematches)
	wantRefusal("no result counts", "strike", withPending)
	wantRefusal("not a game's code", "strike", "' OR 1")
	wantIn(t, admin(t, home, "strike", withRematches, "--game", "1"), "Struck game 1: alice v bob, 0-1")
	wantIn(t, p.do(bob, "ratings"), "1500 ±290  0 won, 1 drawn, 0 lost")
	wantIn(t, p.do(bob, "pgn "+withRematches), "0-1")
	admin(t, home, "strike", strings.ToLower(withRematches))
	if ratings := p.do(bob, "ratings"); strings.Contains(ratings, "Knightmate") {
		t.Errorf("with both results struck, the ratings are:\n%s", ratings)
	}

	fromBackup := startProcess(t, restored)
	defer fromBackup.end(syscall.SIGTERM)
	wantIn(t, fromBackup.do(bob, "ratings"), "1577 ±260  1 won, 1 drawn, 0 lost")
	wantIn(t, fromBackup.do(bob, "show "+withPending), "passes over")
}
