//go:build unix

package cli

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"errant/internal/testkit/ptytest"
	"errant/rules"
	"errant/saves"
)

func TestPlayNamesWhatIsWrong(t *testing.T) {
	t.Setenv("ERRANT_HOME", t.TempDir())
	for _, test := range []struct {
		args string
		code int
		want string
	}{
		{"play checkers", exitBadUsage, `"checkers"`},
		{"play knightmate --vs dog", exitBadUsage, "--vs"},
		{"play knightmate --side left", exitBadUsage, "--side"},
		{"play knightmate --level 9", exitBadUsage, "--level"},
		{"play knightmate --clock soon", exitBadUsage, "--clock"},
		{"play knightmate --seed -1", exitBadUsage, "--seed"},
		{"play knightmate --fen 8/8", exitBadInput, "--fen"},
		{"play knightmate --fen=", exitBadInput, "--fen"},
		{"play peaceful --fen k7/8/8/8/8/8/8/K6N", exitBadInput, "Black has no knight"},
		{"rules", exitBadUsage, "arg"},
		// With no terminal, no escape code may reach the output.
		{"play knightmate", exitBadInput, "--plain"},
		{"", exitBadInput, "--plain"},
	} {
		var stdout, stderr bytes.Buffer
		code := Run(t.Context(), strings.Fields(test.args), strings.NewReader(""), &stdout, &stderr)
		if code != test.code || !strings.Contains(stderr.String(), test.want) || stdout.Len() > 0 {
			t.Errorf("errant %s: exit %d, output %q, error %q", test.args, code, &stdout, &stderr)
		}
	}
}

// wantNoBoardLeft checks that the board was drawn only on the alternate screen,
// and wiped before that was left.
func wantNoBoardLeft(t *testing.T, output string) {
	t.Helper()
	const board = "♜"
	before, shown, _ := strings.Cut(output, ansi.SetModeAltScreenSaveCursor)
	shown, after, left := strings.Cut(shown, ansi.ResetModeAltScreenSaveCursor)
	if !left || !strings.Contains(shown, board) || strings.Contains(before+after, board) {
		t.Errorf("the board is not confined to the alternate screen: before %q, after %q", before, after)
	}
	if _, since, _ := strings.Cut(shown, board); strings.Contains(since, ansi.EraseEntireScreen) {
		t.Error("the screen was cleared, which can push the board into scrollback")
	}
	if !strings.Contains(shown[strings.LastIndex(shown, board)+1:], ansi.EraseScreenBelow) {
		t.Error("the last view is the board")
	}
}

func TestLeavingShowsNoBoardAndLosesNoMove(t *testing.T) {
	for name, leave := range map[string]func(*ptytest.Terminal){
		"quit":    func(term *ptytest.Terminal) { term.Line("quit") },
		"Ctrl+C":  func(term *ptytest.Terminal) { term.Send(ptytest.CtrlC) },
		"SIGTERM": func(term *ptytest.Terminal) { _ = term.Process.Signal(syscall.SIGTERM) },
		"SIGHUP":  func(term *ptytest.Terminal) { _ = term.Process.Signal(syscall.SIGHUP) },
		"SIGINT":  func(term *ptytest.Terminal) { _ = term.Process.Signal(syscall.SIGINT) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := ptytest.Start(t, ptytest.Options{}, "play", "ghostrider", "--vs", "human")
			liftCurtain(term, rules.White)
			term.Line("reveal g1")
			term.Wait("White reveals")
			leave(term)
			if code := term.Exit(); code != 0 || savedGame(t, term).Len() != 1 {
				t.Errorf("exit %d:\n%s", code, term.Screen())
			}
			wantNoBoardLeft(t, term.Output())
		})
	}
}

func TestSuspendingHidesTheBoardUntilTheCurtainIsLifted(t *testing.T) {
	t.Parallel()
	script := `set -m; "$0" play ghostrider --vs human; echo suspended; read reply; fg`
	term := ptytest.Start(t, ptytest.Options{Program: "/bin/sh"}, "-c", script, ptytest.Binary(t))
	liftCurtain(term, rules.White)
	term.Send("\x1a")
	term.Wait("suspended")
	wantNoBoardLeft(t, term.Output())
	suspended := len(term.Output())

	term.Line("")
	liftCurtain(term, rules.White)
	if !strings.Contains(term.Output()[suspended:], ansi.SetModeMouseButtonEvent) {
		t.Error("the mouse is dead after a suspend")
	}
	term.Line("quit")
	term.Exit()
}

func TestCtrlZDoesNothingWithNoShellToReturnTo(t *testing.T) {
	t.Parallel()
	term := ptytest.Start(t, ptytest.Options{}, "play", "knightmate", "--vs", "human")
	term.Wait("White to move")
	term.Line("\x1ae4")
	term.Wait("Black to move")
}

func TestABurstOfWheelEventsTypesNothing(t *testing.T) {
	t.Parallel()
	term := ptytest.Start(t, ptytest.Options{}, "play", "knightmate", "--vs", "human")
	term.Wait("White to move")
	term.Line(strings.Repeat("\x1b[<65;110;10M", 300) + "e4")
	term.Wait("1. e4", "Black to move")
}

func TestClosingTheTerminalKeepsTheTimeUsedAndLeavesNoLock(t *testing.T) {
	for _, mode := range []string{"--plain=false", "--plain"} {
		t.Run(mode, func(t *testing.T) {
			t.Parallel()
			term := ptytest.Start(t, ptytest.Options{}, "play", "knightmate", "--vs", "human", "--clock", "5", mode)
			term.Wait("White to move")
			term.Line("e4")
			term.Wait("Black to move")
			const thought = 300 * time.Millisecond
			time.Sleep(thought)
			term.HangUp()
			files, _ := filepath.Glob(filepath.Join(term.Home, "games", "*"))
			if len(files) != 1 {
				t.Fatalf("the folder of games holds %v", files)
			}
			record, err := saves.First(saves.ReadFile(files[0], saves.ReadOptions{}))
			if err != nil || record.Remaining[rules.Black] > 5*time.Minute-thought/2 {
				t.Errorf("saved %+v, %v", record, err)
			}
		})
	}
}

func TestCtrlZDoesNothingUnderAnInit(t *testing.T) {
	t.Parallel()
	tini, err := exec.LookPath("tini")
	if err != nil {
		t.Skip("tini is not installed")
	}
	term := ptytest.Start(t, ptytest.Options{Program: tini}, "-s", "--", ptytest.Binary(t), "play", "knightmate", "--vs", "human")
	term.Wait("White to move")
	term.Line("\x1ae4")
	term.Wait("Black to move")
	term.Line("quit")
	term.Exit()
}

func TestAltWithAKeyIsNotEsc(t *testing.T) {
	t.Parallel()
	term := ptytest.Start(t, ptytest.Options{}, "play", "knightmate", "--vs", "human")
	term.Wait("White to move")
	term.Line("e" + ptytest.Esc + "4")
	term.Wait("Black to move")
}
