package export

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"errant/play/library"
	"errant/play/profile"
	"errant/play/study"
	"errant/saves"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

func show(t *testing.T, env *ui.Env, user *profile.Profile, moves string) *uitest.Driver {
	t.Chdir(t.TempDir())
	record, err := saves.First(saves.Read(strings.NewReader(moves), saves.ReadOptions{}))
	if err != nil {
		t.Fatal(err)
	}
	replay := study.NewReplay(record)
	return uitest.Show(t, env, New(env, library.New(user), ui.Export{Replay: replay, Position: replay.Position()}))
}

func saveAs(d *uitest.Driver, name string) {
	d.Click("File")
	d.Press("ctrl+u")
	d.Type(name + "\n")
}

func wantFile(t *testing.T, path, want string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil || !strings.Contains(string(data), want) {
		t.Errorf("%s holds %q, %v; want %s", path, data, err, want)
	}
	return string(data)
}

func TestSavesBothFormatsAndAsksBeforeReplacing(t *testing.T) {
	d := show(t, uitest.NewEnv(), profile.Guest(), "1. e4 e5")
	saveAs(d, "mine.pgn")
	d.Want("✓ Saved as")
	wantFile(t, "mine.pgn", "1. e4 e5 *")
	d.Press("up", "right", "enter")
	wantFile(t, "mine.fen", "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq")

	saveAs(d, "mine.pgn")
	d.Want("Replace the file?")
	d.Press("enter")
	wantFile(t, "mine.pgn", "1. e4 e5 *")
	d.Press("enter", "y")
	wantFile(t, "mine.pgn", "RNBQKBNR w")
}

func TestSavesAPageAndDiagrams(t *testing.T) {
	d := show(t, uitest.NewEnv(), profile.Guest(), "1. e4 {The best by test.} e5")
	d.Press("right", "right")
	d.Want("as a web page", "opens in any browser")
	d.WantNo("clipboard")
	saveAs(d, "mine.html")
	wantFile(t, "mine.html", ">The best by test.</p>")
	d.Press("enter")
	d.Want("Replace the file?")
	d.WantNo("would be lost")
	d.Press("y", "up", "right", "enter")
	wantFile(t, "mine.png", "\x89PNG")
	d.Press("right", "enter")
	wantFile(t, "mine.svg", "black pawn: e5, a7")
}

func TestSaysWhyAFileCannotBeWritten(t *testing.T) {
	user := profile.Guest()
	user.Games = saves.NewStore(t.TempDir())
	game := filepath.Join(user.Games.Dir(), "game.pgn")
	if err := os.WriteFile(game, []byte("the whole truth"), 0o600); err != nil {
		t.Fatal(err)
	}
	d := show(t, uitest.NewEnv(), user, "1. e4 Gc6")
	for name, want := range map[string]string{"missing/x.pgn": "cannot write", "": "add a name", game: "one of your saved games"} {
		saveAs(d, name)
		d.Want("✗", want)
	}
	wantFile(t, game, "the whole truth")
}

func TestAnUnfinishedGhostriderGameKeepsItsSecrets(t *testing.T) {
	d := show(t, uitest.NewEnv(), profile.Guest(), "1. e4 Gc6 {to c6}")
	d.Want("only what both players have heard")
	saveAs(d, "x.pgn")
	if got := wantFile(t, "x.pgn", "a ghost moves"); strings.Contains(got, "c6") {
		t.Errorf("the file gives a ghost away:\n%s", got)
	}
}

func TestCopiesThroughTheTerminalOverSSH(t *testing.T) {
	t.Setenv("SSH_CONNECTION", "set")
	t.Setenv("TERM", "xterm")
	var terminal strings.Builder
	env := uitest.NewEnv()
	env.Renderer = lipgloss.NewRenderer(&terminal)
	d := show(t, env, profile.Guest(), "k7/8/8/8/8/8/7R/K7 w")
	d.Press("right")
	d.Click("Copy to the clipboard")
	d.Wait("Sent to the terminal's clipboard")
	if want := "\x1b]52;c;" + base64.StdEncoding.EncodeToString([]byte("k7/8/8/8/8/8/7R/K7 w - - 0 1")); !strings.HasPrefix(terminal.String(), want) {
		t.Errorf("sent %q", terminal.String())
	}
}

func TestOffersTheLettersOnScreen(t *testing.T) {
	d := show(t, uitest.NewEnv(), profile.Guest(), "1. b3 b6 2. Mb2")
	d.Resize(80, 40)
	d.Want("2. Mb2")
	d.Click("The engines'")
	d.Want("as on screen", "2. Kb2")
	saveAs(d, "x.pgn")
	record, err := saves.First(saves.ReadFile("x.pgn", saves.ReadOptions{}))
	if err != nil || record.Game.Entry(2).Text != "Mb2" {
		t.Errorf("it is not read back: %v", err)
	}
	show(t, uitest.NewEnv(), profile.Guest(), "1. e4 e5").WantNo("Letters")
}
