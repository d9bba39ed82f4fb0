// Package server hosts games over SSH. Each session is a guest of the hall and
// runs the ordinary screens over its own seat, so a client is sent nothing but
// frames drawn from its own view.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/netip"
	"path/filepath"
	"time"

	"github.com/charmbracelet/ssh"
	"github.com/charmbracelet/wish"

	"errant/play/club"
)

// Limits bounds what clients can ask of a server.
type Limits struct {
	club.Limits
	// Connections counts sessions. ConnectionsPerAddress does not apply to loopback.
	Connections, ConnectionsPerAddress int
	// Idle is how long a session may go without a key press.
	Idle time.Duration
	// Patience is how long a client may take to log in, to answer a keep-alive
	// or to read what it is sent.
	Patience time.Duration
	// Paste is the size of the largest paste, in bytes.
	Paste int
}

// DefaultLimits returns the limits that the manual states.
func DefaultLimits() Limits {
	return Limits{
		Limits:                club.DefaultLimits(),
		Connections:           1000,
		ConnectionsPerAddress: 32,
		Idle:                  time.Hour,
		Patience:              30 * time.Second,
		Paste:                 1024,
	}
}

// Config sets up a server.
type Config struct {
	// Dir holds the host key, the rooms and the games.
	Dir string
	// AuthorizedKeys names a file of the only keys that may connect. Empty admits anyone.
	AuthorizedKeys string
	// Address is what invitations name. What it leaves out is taken from each connection.
	Address club.Address
	Limits  Limits
	Log     *slog.Logger
	// OnSessions, if set, is told the number of sessions whenever that changes.
	OnSessions func(count int)
}

// farewellTime is how long sessions get to restore their terminals when the server stops.
const farewellTime = 2 * time.Second

// Server is an SSH server for one hall.
type Server struct {
	Config
	hall     *club.Hall
	ssh      *ssh.Server
	sockets  *census
	sessions *census
	// stopping ends when Serve begins to shut down.
	stopping context.Context
	outward  netip.Addr // see outwardAddress
}

// New opens the server's folder, and makes a host key there if it has none.
// Serve must follow, since only that releases the folder.
func New(config Config) (*Server, error) {
	limits := config.Limits
	s := &Server{
		Config:   config,
		sessions: newCensus(limits.Connections, limits.ConnectionsPerAddress),
		// The spare sockets let a client that is over the limit log in and be told so.
		sockets: newCensus(2*limits.Connections, 2*limits.ConnectionsPerAddress),
	}
	if config.OnSessions != nil {
		s.sessions.changed = config.OnSessions
	}
	admission, err := s.admission()
	if err != nil {
		return nil, err
	}
	if s.hall, err = club.Open(config.Dir, limits.Limits, config.Log); err != nil {
		return nil, err
	}
	s.ssh, err = wish.NewServer(
		wish.WithVersion("errant"),
		s.hostKey(filepath.Join(config.Dir, "host_key")),
		admission,
		ssh.EmulatePty(), // no terminal device is opened on the host
	)
	if err != nil {
		s.hall.Close()
		return nil, err
	}
	// Sessions alone: no forwarding of any kind, and no subsystem such as SFTP.
	s.ssh.ChannelHandlers = map[string]ssh.ChannelHandler{"session": s.openSession}
	s.ssh.RequestHandlers = map[string]ssh.RequestHandler{}
	s.ssh.SubsystemHandlers = map[string]ssh.SubsystemHandler{}
	s.ssh.ServerConfigCallback = withoutSHA1
	s.ssh.ConnCallback = s.openSocket
	return s, nil
}

// Serve accepts connections until ctx ends. It then saves every game with its
// clocks stopped, says goodbye to the clients and returns nil.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	stopping, stop := context.WithCancel(context.Background())
	defer stop()
	own, _ := net.InterfaceAddrs() // without them, the host is given loopback
	s.stopping, s.outward = stopping, outwardAddress(listener.Addr(), own)
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })() // which ends ssh.Serve
	s.Log.Info("listening", "address", listener.Addr().String(), "folder", s.Dir)

	err := s.ssh.Serve(listener)
	if ctx.Err() != nil && errors.Is(err, net.ErrClosed) {
		err = nil
	}
	s.hall.Close()
	stop()
	s.sessions.waitUntilEmpty(farewellTime)
	_ = s.ssh.Close() // its listener is closed already
	s.Log.Info("stopped")
	return err
}
