package opener

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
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
