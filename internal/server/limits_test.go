package server_test

import (
	"io"
	"log/slog"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"errant/internal/server"
	"errant/internal/testkit/ptytest"
	"errant/rules"
)

func TestCommands(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		for _, c := range []struct {
			command, want string
			status        int
		}{
			{"help", "join CODE", 0},
			{"ls /", `no command "ls"`, 1},
			{"scp -t .", `no command "scp"`, 1},
			{"\x1b[2Jx", `no command "[2jx"`, 1},
			{"", "connect with ssh -t", 1},
			{"pgn", "needs a code", 1},
			{"pgn ../host_key", "not a code", 1},
			{"pgn 0000-0000", "no game has that code", 1},
		} {
			output, status := h.run(alice, c.command)
			if status != c.status || !strings.Contains(output, c.want) {
				t.Errorf("%q gave status %d and %q", c.command, status, output)
			}
		}
	})
}

func TestNoForwardingOrFileTransfer(t *testing.T) {
	target, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer target.Close()
	conn, session := onLoopback(t, nil).session(alice)

	if _, err := conn.Dial("tcp", target.Addr().String()); err == nil {
		t.Error("a local forward was granted")
	}
	if _, err := conn.Listen("tcp", "127.0.0.1:0"); err == nil {
		t.Error("a remote forward was granted")
	}
	if session.RequestSubsystem("sftp") == nil {
		t.Error("SFTP was granted")
	}
	if granted, _ := session.SendRequest("auth-agent-req@openssh.com", true, nil); granted {
		t.Error("agent forwarding was granted")
	}
}

func TestAuthorizedKeys(t *testing.T) {
	path := filepath.Join(t.TempDir(), "friends")
	authorize := func(content string) { must(t, os.WriteFile(path, []byte(content), 0o600)) }
	line := func(p person) string { return string(ssh.MarshalAuthorizedKey(p.key(t).PublicKey())) }
	authorize("\ufeff# friends\r\n\r\n" + line(alice))
	h := onLoopback(t, func(c *server.Config) { c.AuthorizedKeys = path })

	for p, want := range map[person]bool{alice: true, bob: false, {name: "alice", keyless: true}: false} {
		if _, err := h.login(p); (err == nil) != want {
			t.Errorf("%+v: error = %v", p, err)
		}
	}
	authorize(line(bob))
	_, err := h.login(bob)
	must(t, err)

	for content, want := range map[string]string{
		line(alice) + "ssh-ed25519 AAAA": "line 2 is not a public key",
		`from="10.0.0.1" ` + line(alice): "line 1: options",
	} {
		authorize(content)
		config := configFor(t.TempDir())
		config.AuthorizedKeys = path
		if _, err := server.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want %q", err, want)
		}
	}
}

func TestHostKey(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir := t.TempDir()
		path := filepath.Join(dir, "host_key")
		var keys [2][]byte
		for i := range keys {
			_, stop := inMemory(t, dir, nil)
			if _, err := server.New(configFor(dir)); err == nil {
				t.Error("a second server opened the same folder")
			}
			stop()
			info, err := os.Stat(path)
			must(t, err)
			if info.Mode().Perm() != 0o600 {
				t.Errorf("mode = %v", info.Mode())
			}
			keys[i], _ = os.ReadFile(path)
			must(t, os.Chmod(path, 0o644))
		}
		if string(keys[0]) != string(keys[1]) {
			t.Error("the key changed on a restart")
		}

		must(t, os.WriteFile(path, []byte("damaged"), 0o600))
		_, err := server.New(configFor(dir))
		if kept, _ := os.ReadFile(path); err == nil || string(kept) != "damaged" {
			t.Errorf("a damaged key gave %v, and became %q", err, kept)
		}
	})
}

func TestNamesStayText(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		code := h.connect(person{name: "a\x1b]0;title\a\r\nb"}, "").create(rules.Knightmate, noClock)
		opponent := h.connect(bob, "join "+code)
		opponent.wait("a]0;title b")
		if strings.Contains(opponent.bytes(), "\x1b]0;title") {
			t.Error("an escape sequence reached the opponent")
		}
	})
}

func TestConnectionLimit(t *testing.T) {
	simulate(t, func(c *server.Config) { c.Limits.Connections = 1 }, func(_ *testing.T, h host) {
		first := h.connect(alice, "")
		first.wait("Create a game")
		second := h.connect(bob, "")
		second.wait("as many connections as it can take")
		first.drop()
		second.drop()
		synctest.Wait()
		h.connect(bob, "").wait("Create a game")
	})
}

func TestIdleLimit(t *testing.T) {
	simulate(t, func(c *server.Config) { c.Limits.Idle = 20 * time.Second }, func(t *testing.T, h host) {
		c := h.connect(alice, "")
		time.Sleep(15 * time.Second)
		c.send(ptytest.Down)
		pressed := time.Now()
		c.wait("no key was pressed")
		if idle := time.Since(pressed); idle < 20*time.Second {
			t.Errorf("closed after %v", idle)
		}
	})
}

func TestPasteLimit(t *testing.T) {
	simulate(t, nil, func(_ *testing.T, h host) {
		white, black, _ := h.seat(rules.Knightmate, noClock)
		white.send("\x1b[200~" + strings.Repeat("resign\ryes\r", 20_000) + "\x1b[201~")
		white.wait("That paste was left out")
		white.send(ptytest.Enter)
		white.line("\x1b[200~e4\x1b[201~")
		black.wait("pawn e2 to e4")
	})
}

func TestHugeWindow(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		c := h.connect(alice, "")
		c.wait("Create a game")
		must(t, c.session.WindowChange(1<<30, 1<<30))
		time.Sleep(time.Second)
		must(t, c.session.WindowChange(24, 80))
		c.choose(joinByCode)
		c.wait("your rejoin code")
	})
}

func TestClientThatNeverLogsIn(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		start := time.Now()
		_, _ = io.Copy(io.Discard, h.dial())
		if held := time.Since(start); held != 2*time.Minute {
			t.Errorf("the connection was held for %v", held)
		}
	})
}

// tripwire is a log that panics when Carol creates a game, deep inside her screen and the club.
type tripwire struct{}

func (tripwire) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "by=carol") {
		panic("tripped")
	}
	return len(line), nil
}

func TestPanicEndsOneSessionOnly(t *testing.T) {
	simulate(t, func(c *server.Config) { c.Log = slog.New(slog.NewTextHandler(tripwire{}, nil)) }, func(t *testing.T, h host) {
		white, black, _ := h.seat(rules.Knightmate, noClock)
		unlucky := h.connect(carol, "")
		unlucky.choose(0)
		unlucky.send(ptytest.Enter)
		unlucky.wait("something went wrong")
		if strings.Contains(unlucky.bytes(), "tripped") {
			t.Error("the panic was shown to the client")
		}
		play(white, black, "e4", "e5")
		h.connect(person{name: "dave"}, "").create(rules.Peaceful, noClock)
	})
}

// The fake clock fails a test that leaves a goroutine behind.
func TestResizingOutsideTheScreensLeaksNothing(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		_, session := h.session(alice)
		must(t, session.RequestPty("xterm", 24, 80, nil))
		for range 3 {
			must(t, session.WindowChange(25, 80))
		}
		help, err := session.Output("help")
		must(t, err)
		wantIn(t, string(help), "the lobby")
	})
}

// mute is a connection that can go silent, as a laptop does when it sleeps.
type mute struct {
	net.Conn
	silent atomic.Bool
}

func (m *mute) Write(p []byte) (int, error) {
	if m.silent.Load() {
		return len(p), nil
	}
	return m.Conn.Write(p)
}

func TestClientThatVanishes(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		white := h.connect(alice, "")
		conn := &mute{Conn: h.dial()}
		host{t: t, dial: func() net.Conn { return conn }}.connect(bob, "join "+white.create(rules.Knightmate, noClock))
		white.wait("Your move")
		conn.silent.Store(true)
		white.wait("away")
	})
}

// clogged is a connection whose reader can be held up.
type clogged struct {
	net.Conn
	hold sync.Mutex
}

func (c *clogged) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p)
	c.hold.Lock()
	defer c.hold.Unlock()
	return n, err
}

func TestClientThatStopsReadingHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	h, _ := inMemory(t, t.TempDir(), func(c *server.Config) { c.Limits.Timeout = time.Hour })
	white, black, code := h.seat(rules.Knightmate, noClock)
	conn := &clogged{Conn: h.dial()} // pipes buffer nothing, so the server is stuck within three frames
	spectator := host{t: t, dial: func() net.Conn { return conn }}.connect(carol, "watch "+code)
	spectator.wait("watching")

	conn.hold.Lock()
	release := sync.OnceFunc(conn.hold.Unlock)
	defer release()
	play(white, black, "a3", "a6", "b3", "b6", "c3", "c6", "d3", "d6")
	h.connect(person{name: "dave"}, "").create(rules.Peaceful, noClock)
	release()
	spectator.wait("pawn d7 to d6")
}

func TestClientThatStopsReadingIsCut(t *testing.T) {
	t.Parallel()
	// This client answers keep-alives, but lets its SSH window fill up.
	h := onLoopback(t, func(c *server.Config) { c.Limits.Timeout = 3 * time.Second })
	_, _, code := h.seat(rules.Knightmate, noClock)
	conn, session := h.session(carol)
	_, err := session.StdoutPipe()
	must(t, err)
	must(t, session.RequestPty("xterm-direct", 150, 400, nil))
	must(t, session.Start("watch "+code))
	cut := make(chan struct{})
	go func() {
		_ = conn.Wait() // any end will do
		close(cut)
	}()
	for deadline := time.After(waitLimit); ; {
		select {
		case <-cut:
			return
		case <-deadline:
			t.Fatal("the client was never cut off")
		case <-time.After(30 * time.Millisecond):
			_ = session.WindowChange(150, 400) // each brings a whole frame, until the cut
		}
	}
}
