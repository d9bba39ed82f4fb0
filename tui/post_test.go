package tui

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"errant/rules"
	"errant/tui/ui"
	"errant/tui/ui/uitest"
)

// atHome starts the interface for a new user, on a route or else the menu.
func atHome(t *testing.T, name string, start ui.Route) *uitest.Driver {
	t.Setenv("ERRANT_HOME", t.TempDir())
	app := New()
	env := app.newEnv(t.Context())
	env.Settings.Name, app.start = name, start
	root, err := app.newRoot(env)
	if err != nil {
		t.Fatal(err)
	}
	return uitest.Drive(t, root)
}

// letter is the first of the n-th game by post, with an offer and a long message.
func (s *testHome) letter(n int) string {
	const letter = `[White "%s"] [Variant "knightmate"] [ErrantGame "abcdefg%c"] 1. e4 {White offers a draw. White writes: "%s"} *`
	return fmt.Sprintf(letter, strings.NewReplacer(`"`, "", `\`, "").Replace(s.names[1]), 'a'+n, strings.Repeat("So long. ", 22))
}

func (s *testHome) withLetters(n int) *testHome {
	for i := range n {
		s.show(ui.Paste{Text: s.letter(i)}).Root.Close()
	}
	return s
}

// saveLetter saves the letter that is shown, and returns it as mail would bring it.
func saveLetter(t *testing.T, d *uitest.Driver) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "letter.pgn")
	d.Click("File")
	d.Press("ctrl+u")
	d.Paste(path)
	d.Press("enter")
	letter, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err, d.Text())
	}
	return "Hello,\n\n> " + strings.ReplaceAll(string(letter), "\n", "\n> ") + "\nresign\ny\n"
}

func TestTwoPeoplePlayByPost(t *testing.T) {
	start, _, _ := rules.ReadFEN(rules.Knightmate, strings.Replace(rules.Knightmate.Start().FEN(), "PPPPPPPP", "1PPPPPPP", 1))
	ann, bob := atHome(t, "Ann", ui.NewGame{Setup: start}), atHome(t, "Bob", nil)
	ann.Click("Against")
	ann.Press("left")
	ann.Want("A friend by post")
	ann.WantNo("Clock")
	ann.Click("You play")
	ann.Press("right", "enter")
	ann.Want("Your letter to White")
	invitation := saveLetter(t, ann)

	bob.PasteUnmarked(invitation)
	bob.Want("by post", "Black · Ann", "Your move")
	bob.Type("e4\n")
	bob.Click("Message")
	bob.Type("Good luck")
	bob.Press("down", "right")
	first := saveLetter(t, bob)
	bob.Press("esc")
	bob.Want("Waiting for Ann")
	bob.Type("undo\n")
	bob.Want("Your letter has been sent")
	bob.Press("enter")
	bob.Paste(strings.TrimSuffix(first, "\nresign\ny\n"))
	bob.Want("your own letter", "Hello,")
	bob.Press("esc")
	bob.Want("Waiting for Ann")

	ann.Paste(first) // while still at her own letter
	ann.Want(`Bob writes: "Good luck"`, "Bob offers a draw")
	ann.Type("menu\n")
	ann.Wait("Your move: Bob")
	ann.Click("Your move: Bob")
	ann.Type("e5\n")
	second := saveLetter(t, ann)

	bob.Paste(strings.Replace(second, "1. e4", "1. d4", 1))
	bob.Want("White's move 1")
	bob.Press("enter")
	bob.PasteUnmarked(second)
	bob.Want("e5", "Your move")
	bob.Type("resign\ny\n")
	bob.Press("esc")
	bob.Type("menu\n")
	bob.Wait("To send: Ann")
	bob.Click("To send: Ann")
	ann.Paste(saveLetter(t, bob))
	ann.Want("Black wins by resignation")
	ann.WantNo("Rematch")
}

func TestTheScreenShowsAnUnclearReplyAndAsks(t *testing.T) {
	const first = "[White \"Bob\"]\n[Variant \"knightmate\"]\n[ErrantGame \"abcdefgh\"]\n1. e4 g6 2. d4 a6 3. a3 *"
	ann := atHome(t, "Ann", ui.Paste{Text: first})
	ann.Type("Kg7\n")
	ann.Want("Which goes to g7?", "royal knight e8", "commoner g8")
	ann.Click("commoner g8")
	quotedLetter, _, _ := strings.Cut(saveLetter(t, ann), "\nresign")

	ann.Paste("Draw? I play h3, not\nf4.\n" + strings.TrimPrefix(quotedLetter, "Hello,\n"))
	ann.Want("Draw? I play h3, not", "What does Bob's reply mean?", "Play h3", "Play f4")
	ann.Press("enter") // it only gives an answer the focus
	ann.Type("h3\n")
	ann.Want("also offer a draw?")
	ann.Type("y\n")
	ann.Want("Bob offers a draw", "h3")
}

func TestTheMenuWarnsOfADamagedGameByPost(t *testing.T) {
	ann := atHome(t, "Ann", ui.Paste{Text: "[ErrantGame \"abcdefgh\"]\n1. e4 *"})
	if err := os.WriteFile(filepath.Join(os.Getenv("ERRANT_HOME"), "post", "b.pgn"), []byte("1. e9"), 0o600); err != nil {
		t.Fatal(err)
	}
	ann.Type("menu\n")
	ann.Want("Your move: White", "e9")
}
