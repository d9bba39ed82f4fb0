package server_test

import (
	"crypto/rand"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"

	"errant/internal/server"
	"errant/play/club"
	"errant/rules"
)

// A client with nothing in common is told all that the server offers.
func TestNoSHA1IsOffered(t *testing.T) {
	simulate(t, nil, func(t *testing.T, h host) {
		for _, config := range []ssh.Config{
			{KeyExchanges: ssh.InsecureAlgorithms().KeyExchanges},
			{Ciphers: []string{ssh.CipherAES128CTR}, MACs: []string{ssh.HMACSHA1, ssh.InsecureHMACSHA196}},
		} {
			_, _, _, err := ssh.NewClientConn(h.dial(), "", &ssh.ClientConfig{Config: config, HostKeyCallback: ssh.InsecureIgnoreHostKey()})
			refusal, ok := errors.AsType[*ssh.AlgorithmNegotiationError](err)
			if !ok || slices.ContainsFunc(refusal.RequestedAlgorithms, func(name string) bool { return strings.Contains(name, "sha1") }) {
				t.Errorf("%+v gave %v", config, err)
			}
		}
	})
}

func TestInvitationCanBePasted(t *testing.T) {
	h := onLoopback(t, nil)
	creator := h.connect(alice, "")
	creator.create(rules.Knightmate, noClock)
	words := strings.Fields(creator.find(`(ssh -t -p \d+ 127\.0\.0\.1 join \w{4}-\w{4})`))
	hostAt(t, net.JoinHostPort(words[4], words[3])).connect(bob, strings.Join(words[5:], " ")).wait("Waiting for White")
}

func TestCommandsWithALongHostStayOnOneLine(t *testing.T) {
	address := club.Address{Host: "errant-for-friends.example.org", Port: 23234}
	simulate(t, func(c *server.Config) { c.Address = address }, func(t *testing.T, h host) {
		const rejoin = `(ssh -t -p 23234 errant-for-friends.example.org join \w{4}-\w{4}-\w{4}-\w{4})`
		creator := h.connect(person{name: "alice", keyless: true}, "")
		code := creator.create(rules.Knightmate, noClock)
		creator.find(rejoin)
		creator.find(`(ssh -t -p 23234 errant-for-friends.example.org join ` + code + `)`)
		h.connect(person{name: "bob", keyless: true}, "join "+code).find(rejoin)
		if help, _ := h.run(carol, "help"); !strings.Contains(help, "ssh -p 23234 errant-for-friends.example.org pgn CODE") {
			t.Error(help)
		}
	})
}

// withCertificate returns the person with a new certificate for their key.
func (p person) withCertificate(t *testing.T) person {
	certificate := &ssh.Certificate{Key: p.key(t).PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{p.name}, ValidBefore: ssh.CertTimeInfinity}
	must(t, certificate.SignCert(rand.Reader, person{name: "authority"}.key(t)))
	p.certificate = certificate
	return p
}

func TestARenewedCertificateKeepsItsGames(t *testing.T) {
	first := alice.withCertificate(t)
	path := filepath.Join(t.TempDir(), "friends")
	must(t, os.WriteFile(path, ssh.MarshalAuthorizedKey(first.certificate), 0o600))
	simulate(t, func(c *server.Config) { c.AuthorizedKeys = path }, func(t *testing.T, h host) {
		code := strings.TrimSpace(h.do(first, "new knightmate"))
		wantIn(t, h.do(alice.withCertificate(t), "games"), code)
		wantIn(t, h.do(alice, "games"), code)
		if _, err := h.login(bob.withCertificate(t)); err == nil {
			t.Error("another key was admitted for its certificate from the same authority")
		}
	})
}

// A renamedListener is in memory, but claims to listen on some address.
type renamedListener struct {
	*pipeListener
	address string
}

func (l renamedListener) Addr() net.Addr {
	return net.TCPAddrFromAddrPort(netip.MustParseAddrPort(l.address))
}

func TestAPublicServerWithoutAuthorizedKeysSaysSo(t *testing.T) {
	keys := filepath.Join(t.TempDir(), "friends")
	must(t, os.WriteFile(keys, nil, 0o600))
	for _, c := range []struct {
		address, keys string
		warns         bool
	}{
		{address: "[::]:23234", warns: true},
		{address: "192.0.2.7:23234", warns: true},
		{address: "[::]:23234", keys: keys},
		{address: "127.0.0.1:23234"},
	} {
		var log strings.Builder
		stop := serve(t, renamedListener{pipeListener: newPipeListener(), address: c.address}, t.TempDir(), func(config *server.Config) {
			config.AuthorizedKeys = c.keys
			config.Log = slog.New(slog.NewTextHandler(&log, nil))
		})
		stop()
		if strings.Contains(log.String(), "anyone who can reach") != c.warns {
			t.Errorf("%+v logged:\n%s", c, &log)
		}
	}
}
