package server

import (
	"errors"
	"fmt"
	"io"

	"github.com/charmbracelet/ssh"

	"errant/play/club"
)

var (
	errCrowded     = errors.New("the server has as many connections as it can take; please try again later")
	errNeedsScreen = errors.New("this needs a terminal: connect with ssh -t")
	errInternal    = errors.New("something went wrong in the server; your game is saved, so please connect again")
)

// session is one client's command, from login to exit status.
type session struct {
	*Server
	client  ssh.Session
	resizes <-chan ssh.Window // closed when the client closes the session
	guest   *club.Guest
	out     io.Writer
	aside   io.Writer // for what a script should not take as the answer
	frames  io.Writer // is out, without the two copies that would mend line ends, which frames do not have
}

func (s *Server) serveSession(client ssh.Session, sifted *sieve) {
	sock := socketOf(client.Context())
	var complaints io.Writer = client.Stderr()
	if _, _, hasTerminal := client.Pty(); hasTerminal {
		complaints = client // a second stream could overtake the last frame, and be wiped by it
	}
	fail := func(err error) {
		sock.patiently(func() {
			fmt.Fprintln(complaints, "errant:", err)
			_ = client.Exit(1) // the client may be gone
		})
	}
	defer s.survivePanic(func() { fail(errInternal) })

	origin := originOf(client.RemoteAddr())
	if !s.sessions.admit(origin) {
		s.Log.Warn("connection refused", "from", origin)
		fail(errCrowded)
		return
	}
	defer s.sessions.release(origin)
	sock.login.Stop()

	var key []byte
	if client.PublicKey() != nil {
		key = client.PublicKey().Marshal()
	}
	guest := s.hall.Enter(client.User(), key, origin)
	defer guest.Leave()
	guest.Address = s.addressFor(client.LocalAddr())
	s.Log.Info("connected", "name", guest.Name(), "from", client.RemoteAddr().String())
	defer s.Log.Info("disconnected", "name", guest.Name(), "from", client.RemoteAddr().String())

	sess := &session{
		Server: s, client: client, resizes: sifted.resizes, guest: guest,
		out: patientWriter{client, sock}, aside: patientWriter{complaints, sock}, frames: patientWriter{sifted.channel, sock},
	}
	if err := sess.run(client.RawCommand()); err != nil {
		fail(err)
		return
	}
	sock.patiently(func() { _ = client.Exit(0) }) // before the server takes the session for gone
}

// farewell leaves on the client's own screen what it needs to come back.
func (s *session) farewell() {
	game, ok := s.guest.LastGame()
	if !ok {
		return
	}
	if game.Finished {
		fmt.Fprintln(s.out, "To fetch your game:", s.guest.Address.Fetch(game.Code))
		return
	}
	code, keyless := s.guest.RejoinCode()
	if !keyless {
		code = game.Code
	}
	fmt.Fprintln(s.out, "To return to your game:", s.guest.Address.Join(code))
}
