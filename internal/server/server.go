// Package server hosts games over SSH. Each session is a guest of the club and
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
	"runtime"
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
	// Animated is the most sessions with which pieces still slide. Past it, the
	// processor is better spent on delivering moves.
	Animated int
	// Idle is how long a session may go without a key press.
	Idle time.Duration
	// Timeout is how long a client may take to log in, to answer a keep-alive
	// or to read what it is sent.
	Timeout time.Duration
	// NewsTimeout is how long the program may take over one piece of news.
	NewsTimeout time.Duration
	// Paste is the size of the largest paste, in bytes.
	Paste int
}

// DefaultLimits returns the limits that the manual states.
func DefaultLimits() Limits {
	return Limits{
		Limits:                club.DefaultLimits(),
		Connections:           3000,
		ConnectionsPerAddress: 32,
		Animated:              200 * runtime.GOMAXPROCS(0),
		Idle:                  time.Hour,
		Timeout:               30 * time.Second,
		NewsTimeout:           30 * time.Second,
		Paste:                 1024,
	}
}

// Config sets up a server.
type Config struct {
	// Dir holds the host key and the database.
	Dir string
	// AuthorizedKeys names a file of the only keys that may connect. Empty admits anyone.
	AuthorizedKeys string
	// Address is what invitations name. What it leaves out is taken from each connection.
	Address club.Address
	// Notify is the path of a program to run for each piece of news, if any.
	Notify string
	// OnSessionStart, if not nil, is told how many sessions there are as each one starts.
	OnSessionStart func(sessions int)
	Limits         Limits
	Log            *slog.Logger
}

// shutdownTime is how long sessions get to restore their terminals when the server stops.
const shutdownTime = 2 * time.Second

// Server is an SSH server for one club.
type Server struct {
	Config
	club     *club.Club
	ssh      *ssh.Server
	notifier *notifier // nil without Notify
	sockets  *counter
	sessions *counter
	// stopping ends when Serve begins to shut down.
	stopping context.Context
	external netip.Addr // see externalAddress
}

// New opens the server's folder, and makes a host key there if it has none.
// Serve must follow, since only that releases the folder.
func New(config Config) (*Server, error) {
	limits := config.Limits
	s := &Server{
		Config:   config,
		sessions: newCounter(limits.Connections, limits.ConnectionsPerAddress),
		// The spare sockets let a client that is over the limit log in and be told so.
		sockets: newCounter(2*limits.Connections, 2*limits.ConnectionsPerAddress),
	}
	loginPolicy, err := s.loginPolicy()
	if err != nil {
		return nil, err
	}
	var notify func(club.News)
	if config.Notify != "" {
		s.notifier = newNotifier(config.Notify, limits.NewsTimeout, config.Log)
		notify = s.notifier.enqueue
	}
	s.club, err = club.Open(config.Dir, limits.Limits, config.Log, notify)
	if err != nil {
		return nil, err
	}
	s.ssh, err = wish.NewServer(
		wish.WithVersion("errant"),
		s.loadHostKey(filepath.Join(config.Dir, "host_key")),
		loginPolicy,
		ssh.EmulatePty(), // no terminal device is opened on the host
	)
	if err != nil {
		s.club.Close()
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
	s.stopping = stopping
	s.external = externalAddress(listener.Addr(), own)
	unregister := context.AfterFunc(ctx, func() { _ = listener.Close() }) // which ends ssh.Serve
	defer unregister()
	if s.AuthorizedKeys == "" && isPublic(listener.Addr()) {
		s.Log.Warn("anyone who can reach this address may connect; --authorized-keys FILE admits only the keys in FILE")
	}
	s.Log.Info("listening", "address", listener.Addr().String(), "folder", s.Dir)
	if s.notifier != nil {
		stopNotifier := s.notifier.start()
		defer stopNotifier()
	}

	err := s.ssh.Serve(listener)
	if ctx.Err() != nil && errors.Is(err, net.ErrClosed) {
		err = nil
	}
	s.club.Close()
	stop()
	s.sessions.waitUntilEmpty(shutdownTime)
	_ = s.ssh.Close() // its listener is closed already
	s.Log.Info("stopped")
	return err
}
