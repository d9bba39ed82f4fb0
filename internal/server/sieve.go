package server

import (
	"github.com/charmbracelet/ssh"
	gossh "golang.org/x/crypto/ssh"
)

// What one session may ask, beyond which OpenSSH has no reason to go.
const (
	maxEnvRequests = 64
	maxRequestSize = 2048
)

// sieve passes on only the requests that a game needs. The library would grant
// agent forwarding and keep any number of environment variables; and it handles
// a change of window size with a data race, and blocks until someone takes it.
type sieve struct {
	gossh.NewChannel
	resizes chan ssh.Window // holds only the newest
	channel gossh.Channel   // once accepted
}

func (s *sieve) Accept() (gossh.Channel, <-chan *gossh.Request, error) {
	channel, requests, err := s.NewChannel.Accept()
	if err != nil {
		return nil, nil, err
	}
	s.channel = channel
	passed := make(chan *gossh.Request)
	go s.sift(requests, passed)
	return channel, passed, nil
}

func (s *sieve) sift(requests <-chan *gossh.Request, passed chan<- *gossh.Request) {
	defer close(passed)
	defer close(s.resizes)
	variables := 0
	for request := range requests {
		wanted, granted := false, false
		switch request.Type {
		case "shell", "exec", "pty-req":
			wanted = true
		case "env":
			variables++
			wanted = variables <= maxEnvRequests
		case "window-change":
			granted = s.resize(request.Payload)
		}
		if wanted && len(request.Payload) <= maxRequestSize {
			passed <- request
		} else {
			_ = request.Reply(granted, nil) // the client may be gone
		}
	}
}

func (s *sieve) resize(payload []byte) bool {
	var size struct{ Columns, Rows, PixelsAcross, PixelsDown uint32 }
	if gossh.Unmarshal(payload, &size) != nil {
		return false
	}
	select {
	case <-s.resizes:
	default:
	}
	s.resizes <- ssh.Window{Width: int(size.Columns), Height: int(size.Rows), WidthPixels: int(size.PixelsAcross), HeightPixels: int(size.PixelsDown)}
	return true
}
