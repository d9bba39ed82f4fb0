package server_test

import (
	"cmp"
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"io"
	"net"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"

	"errant/internal/testkit/ptytest"
	"errant/rules"
)

const waitLimit = time.Minute

// A person is who connects. Their key follows from their name, unless they have none.
type person struct {
	name    string
	keyless bool
	// keyName, if set, decides the key in place of the name.
	keyName string
	// certificate, if set, is shown in place of the bare key.
	certificate *ssh.Certificate
}

var (
	alice = person{name: "alice"}
	bob   = person{name: "bob"}
	carol = person{name: "carol"}
)

func (p person) key(t *testing.T) ssh.Signer {
	seed := sha256.Sum256([]byte(cmp.Or(p.keyName, p.name)))
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	must(t, err)
	if p.certificate != nil {
		signer, err = ssh.NewCertSigner(p.certificate, signer)
		must(t, err)
	}
	return signer
}

// A host is a running server, as a way to reach it.
type host struct {
	t    *testing.T
	dial func() net.Conn
	// answers is what each client's terminal says when it is questioned.
	answers string
}

func (h host) login(p person) (*ssh.Client, error) {
	auth := ssh.PublicKeys(p.key(h.t))
	if p.keyless {
		auth = ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) { return nil, nil })
	}
	config := &ssh.ClientConfig{User: p.name, Auth: []ssh.AuthMethod{auth}, HostKeyCallback: ssh.InsecureIgnoreHostKey()}
	conn, channels, requests, err := ssh.NewClientConn(h.dial(), "", config)
	if err != nil {
		return nil, err
	}
	h.t.Cleanup(func() { conn.Close() })
	return ssh.NewClient(conn, channels, requests), nil
}

func (h host) session(p person) (*ssh.Client, *ssh.Session) {
	h.t.Helper()
	conn, err := h.login(p)
	must(h.t, err)
	session, err := conn.NewSession()
	must(h.t, err)
	return conn, session
}

// run runs a command with no terminal, and returns its output and exit status.
func (h host) run(p person, command string) (string, int) {
	h.t.Helper()
	conn, session := h.session(p)
	defer conn.Close()
	output, err := session.CombinedOutput(command)
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return string(output), exit.ExitStatus()
	}
	must(h.t, err)
	return string(output), 0
}

// A client is an SSH session with a terminal of 80 by 24.
type client struct {
	t       *testing.T
	conn    *ssh.Client
	session *ssh.Session
	keys    io.Writer
	changed chan struct{}

	mu       sync.Mutex
	terminal *vt.Emulator
	received strings.Builder
}

func (h host) connect(p person, command string) *client {
	h.t.Helper()
	c := &client{t: h.t, changed: make(chan struct{}, 1), terminal: vt.NewEmulator(80, 24)}
	c.conn, c.session = h.session(p)
	c.session.Stdout, c.session.Stderr = c, c
	var err error
	c.keys, err = c.session.StdinPipe()
	must(h.t, err)
	ptytest.Answer(c.terminal, c.keys, h.answers)
	must(h.t, c.session.RequestPty("xterm-256color", 24, 80, nil))
	must(h.t, c.session.Start(command))
	return c
}

func (c *client) Write(data []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.received.Write(data)
	select {
	case c.changed <- struct{}{}:
	default:
	}
	return c.terminal.Write(data)
}

func (c *client) screen() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.terminal.String()
}

func (c *client) bytes() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.received.String()
}

func (c *client) send(keys string) {
	c.t.Helper()
	_, err := io.WriteString(c.keys, keys)
	must(c.t, err)
}

func (c *client) line(text string) { c.t.Helper(); c.send(text + ptytest.Enter) }

// drop cuts the connection without a goodbye.
func (c *client) drop() { c.conn.Close() }

func (c *client) until(what string, holds func(screen string) bool) string {
	c.t.Helper()
	for deadline := time.After(waitLimit); ; {
		if screen := c.screen(); holds(screen) {
			return screen
		}
		select {
		case <-c.changed:
		case <-deadline:
			c.t.Fatalf("gave up waiting for %q in:\n%s", what, c.screen())
		}
	}
}

func (c *client) wait(texts ...string) {
	c.t.Helper()
	for _, text := range texts {
		c.until(text, func(screen string) bool { return ptytest.Shows(screen, text) })
	}
}

// find waits for a pattern and returns its group.
func (c *client) find(pattern string) string {
	c.t.Helper()
	re := regexp.MustCompile(pattern)
	return re.FindStringSubmatch(c.until(pattern, re.MatchString))[1]
}

// choose takes an entry of the lobby's menu, counted from the first.
func (c *client) choose(entry int) {
	c.t.Helper()
	c.wait("Create a game")
	c.line("\x1b[H" + strings.Repeat(ptytest.Down, entry))
}

// Keys that fill in the rest of the form for a new game.
const (
	noClock     = ""
	bulletClock = ptytest.Up + ptytest.Up + ptytest.Right
	slowClock   = ptytest.Up + ptytest.Up + ptytest.Left + ptytest.Left
	listed      = ptytest.Up + ptytest.Up + ptytest.Up + ptytest.Up + ptytest.Right
)

// create makes a game as White, and returns its code.
func (c *client) create(variant rules.Variant, form string) string {
	c.t.Helper()
	c.choose(0)
	c.line(strings.Repeat(ptytest.Right, slices.Index(rules.Games(), variant)) + form)
	return c.find(`Game code +(\w{4}-\w{4})`)
}

// seat starts a game with Alice as White and Bob as Black.
func (h host) seat(variant rules.Variant, form string) (white, black *client, code string) {
	h.t.Helper()
	white = h.connect(alice, "")
	code = white.create(variant, form)
	black = h.connect(bob, "join "+code)
	black.wait("Waiting for White")
	white.wait("Your move")
	return white, black, code
}

// play has two clients make moves in turn, each once the last has reached them.
func play(mover, other *client, moves ...string) {
	mover.t.Helper()
	for _, move := range moves {
		mover.wait("Your move")
		mover.line(move)
		mover.until("the move to be taken", func(screen string) bool { return !strings.Contains(screen, "Your move") })
		mover, other = other, mover
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantIn(t *testing.T, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !ptytest.Shows(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}
