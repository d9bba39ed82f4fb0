package saves

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"errant/rules"
)

func installed(t *testing.T, paths ...string) string {
	t.Helper()
	for _, path := range paths {
		if found, err := exec.LookPath(path); err == nil {
			return found
		}
	}
	t.Skipf("%s is not installed", paths[0])
	return ""
}

func startUntilCleanup(t *testing.T, command *exec.Cmd) {
	t.Helper()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = command.Process.Signal(os.Interrupt) // it may have ended
		_ = command.Wait()
	})
}

// virtualDisplay starts an X server with no screen, and returns its name.
func virtualDisplay(t *testing.T) string {
	server := exec.Command(installed(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp")
	out, err := server.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	startUntilCleanup(t, server)
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Skipf("Xvfb cannot run here: %v", err)
	}
	return ":" + strings.TrimSpace(number)
}

// The game has castling on both wings, and a promotion to a commoner. XBoard
// checks each move against its own rules, and logs how it understood it.
func TestXBoardLoadsOurKnightmateGame(t *testing.T) {
	program := installed(t, "xboard", "/usr/games/xboard")
	record := mustRead(t, contentOf(t, filepath.Join("..", "testdata", "v1", "knightmate.pgn")))
	game := fileWith(t, "game.pgn", plainPGN(record))
	log := filepath.Join(filepath.Dir(game), "log")

	xboard := exec.Command(program, "-ncp", "-loadGameFile", game, "-timeDelay", "0.01", "-animateMoving", "false", "-size", "tiny",
		"-testLegality", "true", "-saveSettingsOnExit", "false", "-popupExitMessage", "false", "-debug", "-nameOfDebugFile", log)
	xboard.Env = append(os.Environ(), "DISPLAY="+virtualDisplay(t), "HOME="+filepath.Dir(game))
	startUntilCleanup(t, xboard)

	var logged []byte
	for deadline := time.Now().Add(time.Minute); !strings.Contains(string(logged), "GameEnds(27") && time.Now().Before(deadline); {
		time.Sleep(50 * time.Millisecond)
		logged, _ = os.ReadFile(log) // it is not there at first
	}
	var got, want []string
	for _, match := range regexp.MustCompile(`Parsed \S+ into (\w+)`).FindAllSubmatch(logged, -1) {
		got = append(got, string(match[1]))
	}
	for i := range record.Game.Len() {
		move := record.Game.Entry(i).Action.Move
		want = append(want, move.From.String()+move.To.String())
		if move.Promotion == rules.Commoner {
			want[i] += "m"
		}
	}
	if !slices.Equal(got, want) {
		t.Errorf("XBoard read %v\nwant %v", got, want)
	}
}
