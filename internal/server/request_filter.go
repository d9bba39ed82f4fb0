package server

import (
	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// The limits on one session's requests. OpenSSH has no reason to pass them.
const (
	maxEnvRequests = 64
	maxRequestSize = 2048
)

// A requestFilter wraps a session's channel, and gives the SSH library only the
// requests that a game needs. The library would grant agent forwarding and keep any
// number of environment variables. It also handles a change of window size with a
// data race, and blocks until someone takes the new size, so the filter does that itself.
type requestFilter struct {
	gossh.NewChannel
	resizes chan ssh.Window // holds only the newest size
	channel gossh.Channel   // set by Accept
}

func (f *requestFilter) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := f.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	f.channel = channel
	allowed := make(chan *gossh.Request)
	go f.filter(requests, allowed)
	return channel, allowed, nil
}

// filter sends the requests that the library may handle to allowed, and answers the rest.
func (f *requestFilter) filter(requests <-chan *gossh.Request, allowed chan<- *gossh.Request) {
	defer close(allowed)
	defer close(f.resizes)
	envRequests := 0
	for request := range requests {
		var forLibrary, granted bool
		switch request.Type {
		case "shell", "exec", "pty-req":
			forLibrary = true
		case "env":
			envRequests++
			forLibrary = envRequests <= maxEnvRequests
		case "window-change":
			granted = f.resize(request.Payload)
		}
		if forLibrary && len(request.Payload) <= maxRequestSize {
			allowed <- request
		} else {
			_ = request.Reply(granted, nil) // The client may be gone.
		}
	}
}

// resize replaces the size in f.resizes with that of a window-change request. It
// reports whether the request was well formed.
func (f *requestFilter) resize(payload []byte) bool {
	var size struct{ Columns, Rows, PixelsAcross, PixelsDown uint32 }
	if err := gossh.Unmarshal(payload, &size); err != nil {
		return false
	}
	select {
	case <-f.resizes:
	default:
	}
	f.resizes <- ssh.Window{Width: int(size.Columns), Height: int(size.Rows), WidthPixels: int(size.PixelsAcross), HeightPixels: int(size.PixelsDown)}
	return true
}
