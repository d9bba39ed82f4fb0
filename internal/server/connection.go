package server

import (
	"context"
	"io"
	"net"
	"runtime/debug"
	"sync"
	"time"

	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// maxChannels is how many sessions may share one connection.
const maxChannels = 8

// socket is a client's TCP connection, which is cut when the client stops answering.
type socket struct {
	net.Conn
	patience  time.Duration
	login     *time.Timer
	channels  chan struct{}
	keepAlive sync.Once
}

type socketKey struct{}

func socketOf(ctx ssh.Context) *socket { return ctx.Value(socketKey{}).(*socket) }

func (s *Server) openSocket(ctx ssh.Context, conn net.Conn) net.Conn {
	origin := originOf(conn.RemoteAddr())
	if !s.sockets.admit(origin) {
		return nil
	}
	context.AfterFunc(ctx, func() { s.sockets.release(origin) })
	sock := &socket{Conn: conn, patience: s.Limits.Patience, channels: make(chan struct{}, maxChannels)}
	// Logging in may wait for a person to check the host key and type a passphrase.
	sock.login = time.AfterFunc(4*sock.patience, sock.cut)
	context.AfterFunc(ctx, func() { sock.login.Stop() })
	ctx.SetValue(socketKey{}, sock)
	return conn
}

func (sock *socket) cut() { _ = sock.Close() }

// patiently runs an exchange with the client, and cuts one who takes too long.
func (sock *socket) patiently(exchange func()) {
	defer time.AfterFunc(sock.patience, sock.cut).Stop()
	exchange()
}

// watch notices a client that has vanished without closing, as a sleeping laptop does.
func (sock *socket) watch(ctx context.Context, conn gossh.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(sock.patience / 2):
			sock.patiently(func() { _, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil) }) // any answer will do
		}
	}
}

// sessionEnded lets the connection go unless another session soon follows.
func (sock *socket) sessionEnded() {
	if <-sock.channels; len(sock.channels) == 0 {
		sock.login.Reset(sock.patience)
	}
}

func (s *Server) openSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	sock := socketOf(ctx)
	defer s.survivePanic(sock.cut)
	select {
	case sock.channels <- struct{}{}:
		defer sock.sessionEnded()
	default:
		_ = channel.Reject(gossh.ResourceShortage, "too many sessions on this connection") // the client may be gone
		return
	}
	sock.keepAlive.Do(func() { go sock.watch(ctx, conn) })
	sifted := &sieve{NewChannel: channel, resizes: make(chan ssh.Window, 1)}
	handlers := &ssh.Server{PtyHandler: server.PtyHandler, Handler: func(client ssh.Session) { s.serveSession(client, sifted) }}
	ssh.DefaultSessionHandler(handlers, conn, sifted, ctx)
}

// survivePanic, deferred, confines a panic to one client.
func (s *Server) survivePanic(then func()) {
	if cause := recover(); cause != nil {
		s.Log.Error("panic in a session", "cause", cause, "stack", string(debug.Stack()))
		then()
	}
}

// patientWriter cuts a client that stops reading.
type patientWriter struct {
	to   io.Writer
	sock *socket
}

func (w patientWriter) Write(p []byte) (n int, err error) {
	w.sock.patiently(func() { n, err = w.to.Write(p) })
	return n, err
}
