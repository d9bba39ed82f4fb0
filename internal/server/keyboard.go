package server

import (
	"bytes"
	"context"
	"io"

	"golang.org/x/time/rate"
)

const (
	// Each key costs a frame, so a flood of them is slowed to more than any hand can do.
	bytesPerSecond = 1024
	burstBytes     = 4096
	// Bubble Tea takes a full read of 256 bytes to mean that more is coming, and
	// then collects without limit.
	maxRead = 255

	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
)

// keyboard is a client's input, held to the limits.
type keyboard struct {
	ctx        context.Context
	client     io.Reader
	pasteLimit int
	pace       *rate.Limiter
	// pressed is told of all input, and refused of each paste that is left out.
	pressed, refused func()

	ready  []byte // passed, and not yet read
	unread []byte // received, and not yet looked at
	buffer [1024]byte
}

func newKeyboard(ctx context.Context, client io.Reader, pasteLimit int) *keyboard {
	return &keyboard{ctx: ctx, client: client, pasteLimit: pasteLimit, pace: rate.NewLimiter(bytesPerSecond, burstBytes)}
}

func (k *keyboard) Read(p []byte) (int, error) {
	for len(k.ready) == 0 {
		if err := k.advance(); err != nil {
			return 0, err
		}
	}
	n := copy(p[:min(len(p), maxRead)], k.ready)
	k.ready = k.ready[n:]
	return n, k.pace.WaitN(k.ctx, n)
}

// advance passes the input up to the next paste, or deals with that paste.
func (k *keyboard) advance() error {
	if len(k.unread) == 0 {
		return k.receive()
	}
	switch at := bytes.Index(k.unread, []byte(pasteStart)); {
	case at < 0:
		k.ready, k.unread = k.unread, nil
	case at > 0:
		k.ready, k.unread = k.unread[:at], k.unread[at:]
	default:
		return k.takePaste()
	}
	return nil
}

// takePaste passes a paste whole or not at all, and never holds much more than the limit.
func (k *keyboard) takePaste() error {
	dropped := 0
	for {
		if at := bytes.Index(k.unread, []byte(pasteEnd)); at >= 0 {
			paste := k.unread[:at+len(pasteEnd)]
			if k.unread = k.unread[len(paste):]; dropped+at-len(pasteStart) > k.pasteLimit {
				k.refused()
			} else {
				k.ready = paste
			}
			return nil
		}
		if spare := len(k.unread) - len(pasteEnd); spare > len(pasteStart)+k.pasteLimit {
			dropped, k.unread = dropped+spare, k.unread[spare:]
		}
		if err := k.receive(); err != nil {
			return err
		}
	}
}

func (k *keyboard) receive() error {
	n, err := k.client.Read(k.buffer[:])
	if n == 0 {
		return err
	}
	k.pressed()
	k.unread = append(k.unread, k.buffer[:n]...)
	return nil
}
