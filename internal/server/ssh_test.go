package server_test

import (
	"errors"
	"net"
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
