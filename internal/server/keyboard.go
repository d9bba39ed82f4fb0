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

// A keyboard reads a client's input. It slows a flood of keys, and drops a paste that is too long.
type keyboard struct {
	ctx        context.Context
	client     io.Reader
	pasteLimit int
	limiter    *rate.Limiter
	// onInput is called for all input, and onLongPaste for each paste that is dropped.
	onInput, onLongPaste func()

	ready  []byte // checked, and not yet given to Read
	unread []byte // received, and not yet checked
	buffer [1024]byte
}

func newKeyboard(ctx context.Context, client io.Reader, pasteLimit int) *keyboard {
	return &keyboard{ctx: ctx, client: client, pasteLimit: pasteLimit, limiter: rate.NewLimiter(bytesPerSecond, burstBytes)}
}

func (k *keyboard) Read(p []byte) (int, error) {
	for len(k.ready) == 0 {
		if err := k.advance(); err != nil {
			return 0, err
		}
	}
	n := copy(p[:min(len(p), maxRead)], k.ready)
	k.ready = k.ready[n:]
	return n, k.limiter.WaitN(k.ctx, n)
}

// advance makes the input ready up to the next paste, or handles that paste.
func (k *keyboard) advance() error {
	if len(k.unread) == 0 {
		return k.receive()
	}
	end := bytes.Index(k.unread, []byte(pasteStart))
	if end == 0 {
		return k.takePaste()
	}
	if end < 0 {
		end = len(k.unread)
	}
	k.ready = k.unread[:end]
	k.unread = k.unread[end:]
	return nil
}

// takePaste makes a paste ready as a whole, or drops it. It never holds much more than the limit.
func (k *keyboard) takePaste() error {
	dropped := 0
	for {
		if at := bytes.Index(k.unread, []byte(pasteEnd)); at >= 0 {
			paste := k.unread[:at+len(pasteEnd)]
			k.unread = k.unread[len(paste):]
			length := dropped + at - len(pasteStart)
			if length > k.pasteLimit {
				k.onLongPaste()
			} else {
				k.ready = paste
			}
			return nil
		}
		// The last bytes stay, since they may be the start of pasteEnd.
		droppable := len(k.unread) - len(pasteEnd)
		if droppable > len(pasteStart)+k.pasteLimit {
			dropped += droppable
			k.unread = k.unread[droppable:]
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
	k.onInput()
	k.unread = append(k.unread, k.buffer[:n]...)
	return nil
}
