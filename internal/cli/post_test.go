package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inHome returns a way to run errant as one player, which checks the exit code.
func inHome(t *testing.T) func(code int, stdin string, args ...string) (stdout, stderr string) {
	home := t.TempDir()
	return func(code int, stdin string, args ...string) (string, string) {
		t.Helper()
		t.Setenv("ERRANT_HOME", home)
		var out, errs strings.Builder
		if got := Run(t.Context(), args, strings.NewReader(stdin), &out, &errs); got != code {
			t.Fatalf("%v ended with %d:\n%s%s", args, got, &out, &errs)
		}
		return out.String(), errs.String()
	}
}

func wantAll(t *testing.T, said string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(said, text) {
			t.Errorf("no %q in:\n%s", text, said)
		}
	}
}

func mailed(letter, earlier string) string {
	return "Hello,\r\n\r\n" + letter + "\r\n-- \r\nMe\r\n> " + strings.ReplaceAll(earlier, "\n", "\r\n> ")
}

func TestPostPlaysToMateBetweenTwoHomes(t *testing.T) {
	ann, bob := inHome(t), inHome(t)
	first, _ := ann(exitOK, "", "post", "--variant", "chess", "--move", "f3")
	second, _ := bob(exitOK, mailed(first, ""), "post", "-", "--move", "e5", "--message", "Bold!")
	third, told := ann(exitOK, mailed(second, first), "post", "-", "--move", "g4")
	wantAll(t, told, "Black played 1... e5.", `writes: "Bold!"`)
	list, _ := ann(exitOK, "", "post")
	id, _, _ := strings.Cut(list, "\t")
	if again, _ := ann(exitOK, "", "post", "--game", id); again != third || !strings.HasPrefix(list, id+"\twaiting\tchess\t") {
		t.Errorf("%s%s", list, again)
	}
	if letter, told := ann(exitBadInput, second, "post", "-", "--move", "d4"); letter != "" || !strings.Contains(told, "repeated") {
		t.Errorf("%s%s", letter, told)
	}
	last, _ := bob(exitOK, mailed(third, second), "post", "-", "--move", "Qh4")
	_, told = ann(exitOK, mailed(last, third), "post", "-")
	wantAll(t, told, "Black wins by checkmate.")
	replayed, _ := ann(exitOK, last, "replay", "-", "--pgn")
	wantAll(t, replayed, "1. f3 e5 2. g4 Qh4#", "0-1")
	_, told = ann(exitBadInput, "", "post", "--variant", "ghostrider", "--move", "e4")
	wantAll(t, told, "errant serve")
	ann(exitBadUsage, "", "post", "--resign")
}

func TestPlainModePlaysByPost(t *testing.T) {
	ann, bob := inHome(t), inHome(t)
	path := filepath.Join(t.TempDir(), "Letter.pgn")
	said, _ := ann(exitOK, "friend\nknightmate\nby post\nwhite\nAnn\nBob\nsay Good Luck\ne4\nsave "+path+"\nundo\nno\n", "--plain")
	wantAll(t, said, `White writes: "Good Luck"`, "Paste the reply", "Your letter has been sent")
	said, _ = bob(exitOK, "draw\ne5\n", "resume", path, "--plain")
	wantAll(t, said, "You are Black, by post", `writes: "Good Luck"`, "1. e4 e5\n{Black offers a draw.}")
	_, reply, _ := strings.Cut(said, "[Event")
	said, _ = ann(exitOK, "[Event"+reply+"end\nmenu\n", "resume", "--plain")
	wantAll(t, said, "offers a draw. Do you accept?", "Knightmate at move 2: your move")
	said, _ = ann(exitOK, "letter\n"+path+"\nd4\nKf6\nresign\nyes\n", "--plain")
	wantAll(t, said, "your own letter", "2. d4 Kf6\n", "Black wins by resignation")
	if left, _ := os.ReadDir(filepath.Join(os.Getenv("ERRANT_HOME"), "games")); len(left) > 0 {
		t.Errorf("it was also saved as an ordinary game: %v", left)
	}
}

// startKnightmate makes White's copy of a game that waits for Black after 1. e4 g6 2. d4, and returns White's letter.
func startKnightmate(white func(int, string, ...string) (string, string)) string {
	white(exitOK, "", "post", "--variant", "knightmate", "--move", "e4")
	letter, _ := white(exitOK, "g6", "post", "-", "--move", "d4")
	return letter
}

func TestPostPrintsWordsAndNamesTheFlagsThatSettleThem(t *testing.T) {
	ann := inHome(t)
	reply := mailed("I play Kg7, and offer a draw. I nearly played\r\nd5.", startKnightmate(ann))
	letter, told := ann(exitBadInput, reply, "post", "-", "--move", "a3")
	wantAll(t, told, "> I play Kg7, and offer a draw.", "> d5.", "--reply")
	if letter != "" {
		t.Error(letter)
	}
	_, told = ann(exitBadInput, reply, "post", "-", "--reply", "Kg7 draw")
	wantAll(t, told, "--letters", "coordinates", "g8g7")
	_, told = ann(exitOK, reply, "post", "-", "--reply", "Kg7 draw", "--letters", "inventor")
	wantAll(t, told, "Black played 2... Mg7.", "Black offers a draw.")
}

func TestPostListsADamagedFile(t *testing.T) {
	ann := inHome(t)
	startKnightmate(ann)
	if err := os.WriteFile(filepath.Join(os.Getenv("ERRANT_HOME"), "post", "broken.pgn"), []byte("[Event"), 0o600); err != nil {
		t.Fatal(err)
	}
	list, told := ann(exitOK, "", "post")
	wantAll(t, list, "waiting")
	wantAll(t, told, "broken.pgn")
}

func TestPlainModeAsksWhatAReplyMeans(t *testing.T) {
	for _, announce := range []string{"", "reply\n"} {
		ann := inHome(t)
		reply := mailed("I play Kg7, and offer a draw. I nearly played\nd5.", startKnightmate(ann))
		said, _ := ann(exitOK, announce+reply+"\nend\nKg7\ncommoner\nyes\n", "resume", "--plain")
		wantAll(t, said, "> I play Kg7, and offer a draw.", "What does Black's reply mean?", "the royal knight on e8 or the commoner on g8?",
			"commoner g8 to g7", "also offer a draw?", "Black offers a draw. Do you accept?")
		if strings.Contains(said, "d7 to d5") {
			t.Errorf("a move was taken from the words:\n%s", said)
		}
	}
}

func TestPlainModeTakesALetterOnOneLongLine(t *testing.T) {
	ann := inHome(t)
	startKnightmate(ann)
	said, _ := ann(exitOK, `[Event "?"] 1. e4 {`+strings.Repeat("long ", 1000)+"} g6 2. d4 d5 *\nend\n", "resume", "--plain")
	wantAll(t, said, "d7 to d5")
}
