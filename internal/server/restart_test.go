//go:build unix

package server_test

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	ossignal "os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"errant/internal/cli"
	"errant/internal/testkit/ptytest"
	"errant/rules"
)

const serveVariable = "ERRANT_TEST_SERVE"

// TestMain lets the test binary stand in for errant, so that a server that is
// to be killed runs under the race detector too.
func TestMain(m *testing.M) {
	if os.Getenv(serveVariable) != "" {
		os.Exit(cli.Run(context.Background(), append([]string{"serve"}, os.Args[1:]...), nil, os.Stdout, os.Stderr))
	}
	os.Exit(m.Run())
}

type process struct {
	host
	address string
	command *exec.Cmd
	log     chan string
	logPipe io.Closer
}

// serveCommand prepares "errant serve" with some arguments, through a launcher such as nohup if one is given.
func serveCommand(t *testing.T, home string, launcher []string, args ...string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	words := slices.Concat(launcher, []string{self}, args)
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Env = append(os.Environ(), serveVariable+"=1", "ERRANT_HOME="+home, "GORACE=halt_on_error=1 atexit_sleep_ms=0")
	return command
}

// startProcess runs a server, and returns once it listens.
func startProcess(t *testing.T, home string, launcher ...string) process {
	p := process{command: serveCommand(t, home, launcher, "--listen", "127.0.0.1:0"), log: make(chan string, 1)}
	stderr, err := p.command.StderrPipe()
	must(t, err)
	must(t, p.command.Start())
	for log := bufio.NewReader(stderr); ; {
		line, err := log.ReadString('\n')
		must(t, err)
		if _, rest, ok := strings.Cut(line, "msg=listening address="); ok {
			p.address = strings.Fields(rest)[0]
			p.host, p.logPipe = hostAt(t, p.address), stderr
			go func() {
				rest, _ := io.ReadAll(log)
				p.log <- string(rest)
			}()
			return p
		}
	}
}

// end sends a signal, and returns the exit code and the log.
func (p process) end(signal os.Signal) (int, string) {
	must(p.t, p.command.Process.Signal(signal))
	log := <-p.log
	_ = p.command.Wait() // the exit code says it all
	if strings.Contains(log, "level=ERROR") || strings.Contains(log, "DATA RACE") {
		p.t.Errorf("the server's log:\n%s", log)
	}
	return p.command.ProcessState.ExitCode(), log
}

// TestWholeGames plays each game to mate. Black, who has no key, drops and
// rejoins after the first move, and the server is killed before the last.
func TestWholeGames(t *testing.T) {
	for _, game := range []struct {
		variant     rules.Variant
		moves       []string
		prompt, end string
		pgn         string
	}{
		{rules.Peaceful, []string{"Nc3, f3", "Nc6, e5", "Nb1, g4"}, "Your move", "Nb8, Qh4", "Nb8,Qh4#"},
		{rules.Knightmate, []string{"Nf3", "e5", "Qe1"}, "Your move", "Qf6", "Qf6#"},
		// Here the kill comes while Qh4 is pending, and White is to block or allow it.
		{rules.Ghostrider, []string{"f3", "e5", "g4", "a6", "Gh3", "a5", "Gg5", "Qh4"}, "passes through", "allow", "Qh4#"},
	} {
		t.Run(game.variant.String(), func(t *testing.T) {
			t.Parallel()
			home, keyless := t.TempDir(), person{name: "bob", keyless: true}
			first := startProcess(t, home)
			white := first.connect(alice, "")
			code := white.create(game.variant, slowClock)
			black := first.connect(keyless, "join "+code)
			rejoin := black.find(`join (\w{4}-\w{4}-\w{4}-\w{4})`)
			black.send(ptytest.Enter)
			play(white, black, game.moves[0])

			black.drop()
			white.wait("away")
			stranger := first.connect(keyless, "join "+code)
			stranger.wait("Both seats are taken")
			stranger.send(ptytest.Enter)
			stranger.line(game.moves[1])
			stranger.wait("only watching")
			black = first.connect(keyless, "join "+rejoin)
			play(black, white, game.moves[1:]...)
			_, firstLog := first.end(syscall.SIGKILL)

			second := startProcess(t, home)
			if output, status := second.run(alice, "pgn "+code); status != 1 || strings.Contains(output, "[") {
				t.Errorf("an unfinished game gave status %d and %q", status, output)
			}
			players := []*client{second.connect(alice, "join "+code), second.connect(keyless, "join "+rejoin)}
			last := players[len(game.moves)%2]
			last.wait(game.prompt)
			last.line(game.end)
			for _, player := range players {
				player.wait("Black wins by checkmate")
			}
			for _, p := range []person{alice, keyless} {
				pgn, _ := second.run(p, "pgn "+code)
				wantIn(t, pgn, `[White "alice"]`, `[Black "bob"]`, "0-1", game.pgn)
			}

			status, secondLog := second.end(syscall.SIGTERM)
			if status != 0 {
				t.Errorf("exit code after SIGTERM = %d", status)
			}
			players[0].wait("the server is stopping")
			wantNoSecrets(t, firstLog+secondLog+admin(t, home, "export"), code, rejoin)
		})
	}
}

func TestSignalsRestoreEveryTerminal(t *testing.T) {
	for name, signal := range map[string]syscall.Signal{"SIGTERM": syscall.SIGTERM, "SIGHUP": syscall.SIGHUP} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if ossignal.Ignored(signal) {
				t.Skip("the server would inherit that this signal is ignored")
			}
			home := t.TempDir()
			p := startProcess(t, home)
			white, black, code := p.seat(rules.Knightmate, slowClock)
			play(white, black, "e4")
			watcher, idler := p.connect(carol, "watch "+code), p.connect(person{name: "dave"}, "")
			watcher.wait("alice")
			idler.wait("Create a game")

			must(t, p.logPipe.Close()) // as when the terminal of "errant serve 2>&1 | tee" closes
			if status, _ := p.end(signal); status != 0 {
				t.Errorf("exit code = %d", status)
			}
			for _, c := range []*client{white, black, watcher, idler} {
				c.wait("the server is stopping")
				for _, mode := range []string{"1049", "1006", "2004"} { // the alternate screen, the mouse, pastes
					if sent := c.bytes(); strings.LastIndex(sent, "?"+mode+"l") <= strings.LastIndex(sent, "?"+mode+"h") {
						t.Errorf("mode %s is left on", mode)
					}
				}
			}
			if locks, _ := filepath.Glob(filepath.Join(home, "server", "*lock*")); len(locks) > 0 {
				t.Errorf("%v is left behind", locks)
			}
		})
	}
}

func TestServerUnderNohupOutlivesAHangUp(t *testing.T) {
	p := startProcess(t, t.TempDir(), "nohup")
	must(t, p.command.Process.Signal(syscall.SIGHUP))
	p.seat(rules.Knightmate, noClock)
	if status, _ := p.end(syscall.SIGTERM); status != 0 {
		t.Errorf("exit code = %d", status)
	}
}

// admin runs one of the host's commands, which must succeed, and returns its output.
func admin(t *testing.T, home string, args ...string) string {
	t.Helper()
	output, err := serveCommand(t, home, nil, args...).CombinedOutput()
	if err != nil {
		t.Fatalf("serve %v: %v\n%s", args, err, output)
	}
	return string(output)
}

// wantNoSecrets looks for the codes, and for any trace of a key, in logs and exported games.
func wantNoSecrets(t *testing.T, text string, codes ...string) {
	t.Helper()
	wantIn(t, text, `[White "alice"]`)
	for _, secret := range append(codes, "key:", "code:", "AAAAC3") {
		if strings.Contains(strings.ReplaceAll(text, "-", ""), strings.ReplaceAll(secret, "-", "")) {
			t.Errorf("%s appears in:\n%s", secret, text)
		}
	}
}
