package tui

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/plain"
	"errant/internal/testkit/gametest"
	"errant/play/matchup"
	"errant/play/profile"
	"errant/rules"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// A script is lines, separated by semicolons, to be typed into both front ends.
type script struct {
	// screen and dialogue start the same thing, each in its own front end.
	screen   func() ui.Route
	dialogue func(*plain.Console) error
	lines    string
}

// alike fails the test unless a script leaves the same files behind on the full
// screen and in plain mode. It returns their contents.
func (s script) alike(t *testing.T) string {
	t.Helper()
	onScreen, inPlain := filesAfter(t, s.onScreen), filesAfter(t, s.inPlain)
	if onScreen != inPlain {
		t.Errorf("the full screen leaves:\n%s\nand plain mode:\n%s", onScreen, inPlain)
	}
	return onScreen
}

// timestamp matches the times in a progress file, which depend on how long the user waits.
var timestamp = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+Z`)

// gameID matches a game's random identity, in its own file and in the record.
var gameID = regexp.MustCompile(`(ErrantGame |"id":)"[a-z0-9]{16}"`)

// filesAfter runs a front end for a new user, on a fake clock.
func filesAfter(t *testing.T, run func(*testing.T)) string {
	t.Helper()
	home := t.TempDir()
	t.Setenv("ERRANT_HOME", home)
	synctest.Test(t, run)
	var files []string
	err := filepath.WalkDir(home, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(path)
		if bytes.Contains(content, []byte("[%sealed")) {
			content = unsealed(t, content)
		}
		files = append(files, gameID.ReplaceAllString(timestamp.ReplaceAllString(string(content), "TIME"), "${1}ID"))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	slices.Sort(files)
	return strings.Join(files, "\n")
}

// unsealed returns the true record in the file of a running Ghostrider game.
func unsealed(t *testing.T, file []byte) []byte {
	t.Helper()
	var plain bytes.Buffer
	record, err := saves.ReadAsReferee(file)
	if err == nil {
		err = saves.Write(&plain, record)
	}
	if err != nil {
		t.Fatal(err)
	}
	return plain.Bytes()
}

func (s script) onScreen(t *testing.T) {
	t.Cleanup(func() { time.Sleep(time.Minute) }) // for the last ticks
	app := New()
	app.start = s.screen()
	root, err := app.newRoot(app.newEnv(t.Context()))
	if err != nil {
		t.Fatal(err)
	}
	d := uitest.Drive(t, root)
	// The user waits for the computer, and for any line that plays by itself.
	wait := func() {
		for range 12 {
			time.Sleep(time.Second / 2)
			synctest.Wait()
			d.Drain()
		}
	}
	for line := range strings.SplitSeq(s.lines, ";") {
		wait()
		d.Type(line + "\n")
	}
	wait()
}

func (s script) inPlain(t *testing.T) {
	var said strings.Builder
	options := plain.Options{In: strings.NewReader(strings.ReplaceAll(s.lines, ";", "\n")), Out: &said, Profile: profile.Load()}
	if err := plain.Run(t.Context(), options, s.dialogue); err != nil {
		t.Fatalf("%v after:\n%s", err, &said)
	}
}

func TestBothFrontEndsSaveTheSameGames(t *testing.T) {
	const computer = 1 // Black's level
	for _, c := range []struct {
		name             string
		variant          rules.Variant
		fen              string
		level            int
		lines, wantSaved string
	}{
		{"undo after the event", rules.PeacefulEvent, "", 0, "e4;e5;event;undo;d5", "1. e4 d5 *"},
		{"undo of a step, then of a turn", rules.Peaceful, "", 0, "Nf3, e4;Nf6, e5;Nc3;undo;undo;Nc6;Nh6, d5", "1. Nf3,e4 Nh6,d5 *"},
		{"moves in words", rules.Peaceful, "", 0, "knight to f3;pawn e2 to e4", "1. Nf3,e4 *"},
		{"a step that ends the game", rules.Peaceful, "n3k3/8/8/8/8/8/2N2q2/7K w", 0, "Nd4;no;Nb4;maybe;yes", "1. Nb4= 1/2-1/2"},
		{"a promotion", rules.Knightmate, "4k3/P7/8/8/8/8/8/4K3 w", 0, "a8;knight;commoner", "1. a8=M *"},
		{"a question passed over", rules.Knightmate, "", 0, "resign;e4;yes;e5", "1. e4 e5 *"},
		{"a draw declined, then agreed", rules.Knightmate, "", 0, "e4;draw;d4;no;draw;e5;draw;accept", "1. e4 e5 1/2-1/2"},
		{"a rematch", rules.Knightmate, "", 0, "e4;resign;y;rematch;d4", "1. d4 *"},
		{"undo against the computer", rules.Knightmate, "", computer, "e4;undo;d4;draw;a3", "1. d4 "},
		{"a reveal on request", rules.Ghostrider, "4r2k/8/8/8/8/8/P7/4K1N1 w", computer, "Ge2;no;Ge2;yes", "1. Ge2,G@e2 "},
		{"a refusal and a claim", rules.Ghostrider, "", computer, "exd3;reveal g1;claim f3", "{[%try exd3]} {[%reveal g1]}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			match := func() matchup.Match {
				record := saves.NewRecord(gametest.New(t, c.variant, c.fen))
				record.Players[rules.Black].Level, record.Seed = c.level, 1
				return matchup.MatchOf(record, nil)
			}
			saved := script{
				screen:   func() ui.Route { return ui.Play{Match: match()} },
				dialogue: func(c *plain.Console) error { return c.Play(match()) },
				lines:    c.lines,
			}.alike(t)
			if !strings.Contains(saved, c.wantSaved) {
				t.Errorf("no %q in:\n%s", c.wantSaved, saved)
			}
		})
	}
}
