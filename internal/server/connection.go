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

// A socket is a client's TCP connection, which is closed when the client stops answering.
type socket struct {
	net.Conn
	timeout time.Duration
	// unusedTimer closes a connection that has no session.
	unusedTimer    *time.Timer
	channels       chan struct{} // holds a token for each session
	startKeepAlive sync.Once
}

type socketKey struct{}

func socketOf(ctx ssh.Context) *socket { return ctx.Value(socketKey{}).(*socket) }

// openSocket is called for each new connection, and refuses it by returning nil.
func (s *Server) openSocket(ctx ssh.Context, conn net.Conn) net.Conn {
	origin := originOf(conn.RemoteAddr())
	if !s.sockets.acquire(origin) {
		return nil
	}
	sock := &socket{Conn: conn, timeout: s.Limits.Timeout, channels: make(chan struct{}, maxChannels)}
	// Logging in may wait for a person to check the host key and type a passphrase.
	loginTimeout := 4 * sock.timeout
	sock.unusedTimer = time.AfterFunc(loginTimeout, sock.disconnect)
	context.AfterFunc(ctx, func() {
		sock.unusedTimer.Stop()
		s.sockets.release(origin)
	})
	ctx.SetValue(socketKey{}, sock)
	return conn
}

func (sock *socket) disconnect() { _ = sock.Close() }

// withTimeout runs an exchange with the client, and disconnects a client that takes too long.
func (sock *socket) withTimeout(exchange func()) {
	timer := time.AfterFunc(sock.timeout, sock.disconnect)
	defer timer.Stop()
	exchange()
}

// keepAlive disconnects a client that has vanished without closing, as a sleeping laptop does.
// It waits by a timer, since each collection of garbage must scan every goroutine.
func (sock *socket) keepAlive(ctx context.Context, conn gossh.Conn) {
	time.AfterFunc(sock.timeout/2, func() {
		if ctx.Err() != nil {
			return
		}
		sock.withTimeout(func() { _, _, _ = conn.SendRequest("keepalive@openssh.com", true, nil) }) // Any answer will do.
		sock.keepAlive(ctx, conn)
	})
}

// sessionEnded has the connection closed, unless another session soon follows.
func (sock *socket) sessionEnded() {
	<-sock.channels
	if len(sock.channels) == 0 {
		sock.unusedTimer.Reset(sock.timeout)
	}
}

// openSession handles a client's request for a session channel, until the session ends.
func (s *Server) openSession(server *ssh.Server, conn *gossh.ServerConn, channel gossh.NewChannel, ctx ssh.Context) {
	sock := socketOf(ctx)
	defer s.recoverPanic(sock.disconnect)
	select {
	case sock.channels <- struct{}{}:
		defer sock.sessionEnded()
	default:
		_ = channel.Reject(gossh.ResourceShortage, "too many sessions on this connection") // The client may be gone.
		return
	}
	sock.startKeepAlive.Do(func() { sock.keepAlive(ctx, conn) })
	filter := &requestFilter{NewChannel: channel, resizes: make(chan ssh.Window, 1)}
	handlers := &ssh.Server{PtyHandler: server.PtyHandler, Handler: func(client ssh.Session) { s.serveSession(client, filter) }}
	ssh.DefaultSessionHandler(handlers, conn, filter, ctx)
}

// recoverPanic must be deferred. It confines a panic to one client: it logs the
// panic and calls onPanic.
func (s *Server) recoverPanic(onPanic func()) {
	if cause := recover(); cause != nil {
		s.Log.Error("panic in a session", "cause", cause, "stack", string(debug.Stack()))
		onPanic()
	}
}

// A timeoutWriter disconnects a client that stops reading.
type timeoutWriter struct {
	to   io.Writer
	sock *socket
}

func (w timeoutWriter) Write(p []byte) (n int, err error) {
	w.sock.withTimeout(func() { n, err = w.to.Write(p) })
	return n, err
}
