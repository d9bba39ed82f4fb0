package server_test

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"

	"golang.org/x/crypto/ssh"
)

const releaseFolder = "testdata/release/server"

// The codes of two games in the release's folder.
const (
	withRematches = "V5XB-6VAT" // Knightmate: Bob won, then a draw, and a third game goes on.
	withPending   = "5XAY-HBAH" // Ghostrider: Bob may block Alice's Qh5.
)

func readFiles(t *testing.T, dir string) map[string]string {
	files := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	}))
	return files
}

// wantReleaseAnswers asks a server all that the release was asked about its folder.
func wantReleaseAnswers(t *testing.T, h host) {
	t.Helper()
	data, err := os.ReadFile("testdata/release/carol-cert.pub")
	must(t, err)
	certificate, _, _, _, err := ssh.ParseAuthorizedKey(data)
	must(t, err)
	people := map[string]person{
		"alice": alice,
		"bob":   bob,
		"carol": {name: "carol", certificate: certificate.(*ssh.Certificate)},
		"dave":  {name: "dave", keyless: true},
	}
	answers, err := os.ReadFile("testdata/release/answers.txt")
	must(t, err)
	// Two things are meant to differ. Carol is known by her key, not her certificate,
	// and the game whose room had expired is listed again.
	transcript := strings.ReplaceAll(string(answers), "carol (XUSE)", "carol (fw8Y)")
	expiredGame := regexp.MustCompile(`(?m)^\S+  ghostrider  bob v alice +no clock +you (won|lost)\n`)

	relisted := 0
	for _, exchange := range strings.Split(transcript, "$ ")[1:] {
		question, want, _ := strings.Cut(exchange, "\n")
		name, command, _ := strings.Cut(question, " ")
		got, _ := h.run(people[name], command)
		relisted += len(expiredGame.FindAllString(got, -1))
		if expiredGame.ReplaceAllString(got, "") != want {
			t.Errorf("%s gave:\n%s\nThe release gave:\n%s", question, got, want)
		}
	}
	if relisted != 2 {
		t.Errorf("the expired game was listed for %d players", relisted)
	}
}

func TestTheReleasesFolderOpensWhole(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		must(t, os.CopyFS(dir, os.DirFS(releaseFolder)))
		h, stop := inMemory(t, dir, hourly)
		wantReleaseAnswers(t, h)
		wantIn(t, h.do(carol.withCertificate(t), "games"), "alice v carol")
		wantIn(t, h.do(bob, "move "+withPending+" block g4"), "Waiting for White")
		wantIn(t, h.do(bob, "move "+withRematches+" accept"), "Draw by agreement")
		stop()

		// A second start imports nothing, and the earlier files are as they were.
		h, stop = inMemory(t, dir, hourly)
		wantIn(t, h.do(bob, "games"), "drawn")
		stop()
		files := readFiles(t, dir)
		delete(files, "host_key")
		delete(files, "errant.db")
		if !maps.Equal(files, readFiles(t, releaseFolder)) {
			t.Error("the earlier files have changed")
		}
	})
}
