package opener

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"errant/rules"
	"errant/tui/internal/ui"
	"errant/tui/internal/ui/uitest"
)

// lastRoute waits for a screen to open another, and returns its route.
func lastRoute[R ui.Route](d *uitest.Driver) (route R) {
	d.Until("a route", func() (found bool) {
		if len(d.Routes) > 0 {
			route, found = d.Routes[len(d.Routes)-1].(R)
		}
		return found
	})
	return route
}

func showText(t *testing.T, text string) *uitest.Driver {
	env := uitest.NewEnv()
	return uitest.Show(t, env, NewContents(env, ui.OpenFile{Text: []byte(text)}))
}

func inFolderWith(t *testing.T, names ...string) string {
	t.Chdir(t.TempDir())
	for _, name := range names {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte("1. e4 Gc6 {kept} 1-0"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	folder, _ := filepath.Abs(".")
	return folder
}

func TestOneGameGoesStraightToTheStudy(t *testing.T) {
	inFolderWith(t, "one.pgn")
	env := uitest.NewEnv()
	view := lastRoute[ui.Study](uitest.Show(t, env, NewContents(env, ui.OpenFile{Path: "one.pgn"})))
	if view.Replay.Path != "one.pgn" || !strings.Contains(view.Replay.PGN(), "{kept}") {
		t.Errorf("opened %+v", view)
	}
}

func TestSeveralGamesAreListedWithTheBadOnes(t *testing.T) {
	d := showText(t, "1. e5 *\n"+strings.Repeat("1. e4 *\n", 2*feedSize)+`[White "Ada"] 1. d4 1-0`)
	d.Until("the end of the file", func() bool { return d.Shows("1 of 514") && !d.Shows("reading") })
	d.Want(`1. ✗ Line 1, White's move 1, "e5"`, "2. White - Black")
	d.Press("end", "enter")
	if view := lastRoute[ui.Study](d); view.Replay.Summary().Players[rules.White].Name != "Ada" || view.Replay.Path != "" {
		t.Errorf("opened %+v", view)
	}
}

func TestAsksWhatTheTextDoesNotSay(t *testing.T) {
	d := showText(t, "1. g4 d5 2. Kg2")
	d.Wait("What does K stand for?")
	d.Click("Commoner")
	if got := lastRoute[ui.Study](d).Replay.PGN(); !strings.Contains(got, "2. Mg2") {
		t.Errorf("read it as %s", got)
	}

	d = showText(t, "1. Nf3 e5 2. f4")
	d.Wait("✗")
	d.Press("r")
	d.Click("ghostrider")
	if got := lastRoute[ui.Study](d).Replay.Summary().Variant; got != rules.Ghostrider {
		t.Errorf("read it as %s", got)
	}
}

func TestPickerBrowsesAndFilters(t *testing.T) {
	folder := inFolderWith(t, "b.pgn", "a.jpg", ".hidden", "club/my game.txt")
	env := uitest.NewEnv()
	d := uitest.Show(t, env, NewPicker(env))
	d.Want(filepath.FromSlash("../ club/ b.pgn a.jpg"))
	d.WantNo(".hidden")
	for _, way := range []func(){
		func() { d.Type("club/GAME\n") },
		func() { d.Paste("'" + filepath.Join(folder, "club", "my game.txt") + "' "); d.Press("enter") },
		func() { d.Type("cl"); d.Press("tab"); d.Click("my game") },
	} {
		d.Routes = nil
		way()
		if got := lastRoute[ui.OpenFile](d).Path; got != filepath.Join(folder, "club", "my game.txt") {
			t.Errorf("opened %s", got)
		}
		d.Press("esc", "ctrl+u")
	}
	d.Press("backspace")
	d.Want("b.pgn")
	d.Paste("1. e4 e5")
	if got := lastRoute[ui.Paste](d).Text; got != "1. e4 e5" {
		t.Errorf("passed on %q", got)
	}
}

func TestAFileNameStaysText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no name can hold an escape")
	}
	inFolderWith(t, "a\x1b]0;title\a.pgn")
	env := uitest.NewEnv()
	if d := uitest.Show(t, env, NewPicker(env)); !strings.Contains(d.Frame(), "a]0;title.pgn") {
		t.Errorf("got %q", d.Frame())
	}
}

func TestPasteTellsAPositionFromAGame(t *testing.T) {
	env := uitest.NewEnv()
	d := uitest.Show(t, env, NewPaste(env))
	d.Paste("7k/8/8/8/8/8/M7/K7 b\n")
	if got := lastRoute[ui.Edit](d).Setup; got.Variant != rules.Knightmate || got.Turn != rules.Black {
		t.Errorf("got %s of %s", got.FEN(), got.Variant)
	}
	d.Press("esc", "ctrl+u")
	d.Type("1. e4\ne55")
	d.Press("backspace", "ctrl+d")
	if got := string(lastRoute[ui.OpenFile](d).Text); got != "1. e4\ne5" {
		t.Errorf("got %q", got)
	}
}
