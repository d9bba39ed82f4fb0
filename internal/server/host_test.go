package server_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"errant/internal/server"
)

// simulate runs a test on a fake clock, against a server reached through memory.
// Time passes only when all is at rest, so the frames sent are always the same.
func simulate(t *testing.T, adjust func(*server.Config), test func(*testing.T, host)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		h, _ := inMemory(t, t.TempDir(), adjust)
		test(t, h)
	})
}

func inMemory(t *testing.T, dir string, adjust func(*server.Config)) (h host, stop func()) {
	listener := newPipeListener()
	return host{t: t, dial: listener.dial}, serve(t, listener, dir, adjust)
}

// onLoopback runs a server in this process, in real time.
func onLoopback(t *testing.T, adjust func(*server.Config)) host {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	serve(t, listener, t.TempDir(), adjust)
	return hostAt(t, listener.Addr().String())
}

func hostAt(t *testing.T, address string) host {
	return host{t: t, dial: func() net.Conn {
		conn, err := net.Dial("tcp", address)
		must(t, err)
		return conn
	}}
}

func configFor(dir string) server.Config {
	return server.Config{Dir: dir, Limits: server.DefaultLimits(), Log: slog.New(slog.DiscardHandler)}
}

func serve(t *testing.T, listener net.Listener, dir string, adjust func(*server.Config)) (stop func()) {
	config := configFor(dir)
	if adjust != nil {
		adjust(&config)
	}
	s, err := server.New(config)
	must(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan error)
	go func() { stopped <- s.Serve(ctx, listener) }()
	stop = sync.OnceFunc(func() {
		cancel()
		must(t, <-stopped)
		if _, fake := listener.(*pipeListener); fake {
			time.Sleep(2 * time.Second) // for the screens' last ticks
		}
	})
	t.Cleanup(stop)
	return stop
}

type pipeListener struct {
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func newPipeListener() *pipeListener {
	return &pipeListener{conns: make(chan net.Conn), closed: make(chan struct{})}
}

// dial joins two pipes, since both ends of SSH write before they read.
func (l *pipeListener) dial() net.Conn {
	clientEnd, a := net.Pipe()
	serverEnd, b := net.Pipe()
	relay := func(to, from net.Conn) {
		_, _ = io.Copy(to, from)
		to.Close()
		from.Close()
	}
	go relay(a, b)
	go relay(b, a)
	l.conns <- serverEnd
	return clientEnd
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *pipeListener) Addr() net.Addr { return &net.UnixAddr{Name: "memory"} }
