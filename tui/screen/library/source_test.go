package library

import (
	"os"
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

func showText(t *testing.T, text string) *uitest.Driver {
	env := uitest.NewEnv()
	return uitest.Show(t, env, Contents(env, ui.OpenFile{Text: []byte(text)}))
}

func TestOneGameGoesStraightToTheStudy(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("one.pgn", []byte("1. e4 Gc6 {kept} 1-0"), 0o600); err != nil {
		t.Fatal(err)
	}
	env := uitest.NewEnv()
	view := lastRoute[ui.Study](uitest.Show(t, env, Contents(env, ui.OpenFile{Path: "one.pgn"})))
	if view.Replay.Path != "one.pgn" || !strings.Contains(view.Replay.PGN(rules.EngineLetters), "{kept}") {
		t.Errorf("opened %+v", view)
	}
}

func TestSeveralGamesAreListedWithTheBadOnes(t *testing.T) {
	d := showText(t, "1. e5 *\n"+strings.Repeat("1. e4 *\n", 2*maxReadAhead)+`[White "Ada"] 1. d4 1-0`)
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
	if got := lastRoute[ui.Study](d).Replay.PGN(rules.EngineLetters); !strings.Contains(got, "2. Mg2") {
		t.Errorf("read it as %s", got)
	}

	d = showText(t, "1. Nf3 e5 2. f4")
	d.Wait("✗")
	d.Press("w")
	d.Click("ghostrider")
	if got := lastRoute[ui.Study](d).Replay.Summary().Variant; got != rules.Ghostrider {
		t.Errorf("read it as %s", got)
	}
}

func TestNothingCanBeChosenWhileAFileIsReadAgain(t *testing.T) {
	d := showText(t, "1. Nf3 e5 2. f4")
	d.Wait("✗")
	d.Press("w")
	d.Click("ghostrider")
	d.Press("enter")
	if len(d.Routes) > 0 {
		t.Errorf("opened %v", d.Routes)
	}
}

func TestATaggedGameThatReadsBothWaysOffersTheOther(t *testing.T) {
	for button, want := range map[string]string{"Royal knight": "2. Kg2", "Commoner": "2. Mg2"} {
		d := showText(t, `[Variant "knightmate"] 1. g4 d5 2. Kg2`)
		d.Wait("can be read in two ways")
		d.Want("▸Royal knight")
		d.Click(button)
		if got := lastRoute[ui.Study](d).Replay.PGN(rules.EngineLetters); !strings.Contains(got, want) {
			t.Errorf("%s read it as %s", button, got)
		}
	}
}

func TestTheReadersNotesReachTheStudy(t *testing.T) {
	replay := lastRoute[ui.Study](showText(t, `[FEN "4k3/8/8/8/8/8/P7/4K3 w K -"] 1. a3`)).Replay
	if len(replay.Notes) != 1 || !strings.Contains(replay.Notes[0], "castl") {
		t.Errorf("the notes are %q", replay.Notes)
	}
}
