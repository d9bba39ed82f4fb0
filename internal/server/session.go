package server

import (
	"errors"
	"fmt"
	"io"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"

	"errant/play/club"
)

var (
	errTooManyConnections = errors.New("the server has as many connections as it can take; please try again later")
	errNeedsTerminal      = errors.New("this needs a terminal: connect with ssh -t")
	errInternal           = errors.New("something went wrong in the server; your game is saved, so please connect again")
)

// A clientSession is one SSH session, from login to exit status: a command, or the screens.
type clientSession struct {
	*Server
	client  ssh.Session
	resizes <-chan ssh.Window // closed when the client closes the session
	guest   *club.Guest

	stdout io.Writer
	stderr io.Writer // for what a script should not take as the answer
	// rawOutput is stdout without the library's conversion of line ends, which copies
	// the data twice. The screens' frames do not need it.
	rawOutput io.Writer
}

func (s *Server) serveSession(client ssh.Session, filter *requestFilter) {
	sock := socketOf(client.Context())
	var stderr io.Writer = client.Stderr()
	if _, _, hasTerminal := client.Pty(); hasTerminal {
		stderr = client // A second stream could overtake the last frame, and be wiped by it.
	}
	fail := func(err error) {
		sock.withTimeout(func() {
			fmt.Fprintln(stderr, "errant:", err)
			_ = client.Exit(1) // The client may be gone.
		})
	}
	defer s.recoverPanic(func() { fail(errInternal) })

	origin := originOf(client.RemoteAddr())
	if !s.sessions.acquire(origin) {
		s.Log.Warn("connection refused", "from", origin)
		fail(errTooManyConnections)
		return
	}
	defer s.sessions.release(origin)
	sock.unusedTimer.Stop()
	if s.OnSessionStart != nil {
		s.OnSessionStart(s.sessions.count())
	}

	guest, err := s.enterClub(client, origin)
	if err != nil {
		fail(err)
		return
	}
	defer guest.Leave()
	s.Log.Info("connected", "name", guest.Name(), "from", client.RemoteAddr().String())
	defer s.Log.Info("disconnected", "name", guest.Name(), "from", client.RemoteAddr().String())

	session := &clientSession{
		Server:    s,
		client:    client,
		resizes:   filter.resizes,
		guest:     guest,
		stdout:    timeoutWriter{to: client, sock: sock},
		stderr:    timeoutWriter{to: stderr, sock: sock},
		rawOutput: timeoutWriter{to: filter.channel, sock: sock},
	}
	if err := session.run(client.RawCommand()); err != nil {
		fail(err)
		return
	}
	// A server that is stopping waits only until the session is released, so exit before that.
	sock.withTimeout(func() { _ = client.Exit(0) })
}

// enterClub makes a client a guest, who is known by their key if they have proved one.
func (s *Server) enterClub(client ssh.Session, origin club.Origin) (*club.Guest, error) {
	var key []byte
	if client.PublicKey() != nil {
		key = bareKey(client.PublicKey()).Marshal()
	}
	guest, err := s.club.Enter(client.User(), key, origin)
	if err != nil {
		return nil, err
	}
	guest.Address = s.addressFor(client.LocalAddr())
	guest.Authorized = s.AuthorizedKeys != ""
	if certificate, ok := client.PublicKey().(*gossh.Certificate); ok {
		return guest, guest.AdoptCertificate(certificate.Marshal())
	}
	return guest, nil
}

// printWayBack leaves on the client's own screen the command that returns to its
// last game, or fetches it.
func (s *clientSession) printWayBack() {
	game, ok := s.guest.LastGame()
	if !ok || game.Aborted {
		return
	}
	if game.Finished {
		fmt.Fprintln(s.stdout, "To fetch your game:", s.guest.Address.Fetch(game.Code))
		return
	}
	code, keyless := s.guest.RejoinCode()
	if !keyless {
		code = game.Code
	}
	fmt.Fprintln(s.stdout, "To return to your game:", s.guest.Address.Join(code))
}
