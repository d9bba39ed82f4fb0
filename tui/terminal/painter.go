package terminal

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// frameDelay is how long a frame waits to be replaced by a newer one, so that a
// burst of keys is drawn once.
const frameDelay = 8 * time.Millisecond

const (
	enterFullScreen = ansi.SetModeAltScreenSaveCursor + ansi.HideCursor + ansi.SetModeBracketedPaste +
		ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr + ansi.SetModeFocusEvent + saveTitle
	leaveFullScreen = restoreTitle + ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeBracketedPaste +
		ansi.ResetModeFocusEvent + ansi.ShowCursor + ansi.ResetModeAltScreenSaveCursor
)

// A painter writes frames and queries to the terminal from its own goroutine, so
// that neither encoding a picture nor a slow terminal delays a key. It sleeps
// until there is something to write.
//
// It ignores write errors: a lost terminal ends the program through its context
// or by a signal.
type painter struct {
	out     io.Writer
	pending *pendingQueries
	quit    func() // ends the program

	frames  chan Frame  // holds only the newest frame
	queries chan string // nil while the painter is stopped
	cancel  context.CancelFunc
	running sync.WaitGroup
	crash   error // a panic while painting; read it only after stop
}

func newPainter(out io.Writer, pending *pendingQueries, quit func()) *painter {
	return &painter{out: out, pending: pending, quit: quit, frames: make(chan Frame, 1)}
}

// start switches the terminal to full-screen mode and begins painting.
func (p *painter) start() {
	ctx, cancel := context.WithCancel(context.Background())
	queries := make(chan string, 1)
	p.cancel = cancel
	p.queries = queries
	p.running.Go(func() { p.run(ctx, queries) })
}

// stop ends painting and waits until the terminal is restored. It may be called twice.
func (p *painter) stop() {
	if p.queries == nil {
		return
	}
	p.cancel()
	p.running.Wait()
	p.queries = nil
}

// setFrame replaces any frame that has not been painted yet.
func (p *painter) setFrame(frame Frame) {
	select {
	case <-p.frames:
	default:
	}
	p.frames <- frame
}

// sendQuery queues a query. It returns false if one is queued already or the painter is stopped.
func (p *painter) sendQuery(query string) bool {
	select {
	case p.queries <- query:
		return true
	default:
		return false
	}
}

func (p *painter) run(ctx context.Context, queries <-chan string) {
	var screen Screen
	p.write(enterFullScreen)
	defer func() {
		if value := recover(); value != nil {
			p.crash = fmt.Errorf("internal error: %v\n\n%s", value, debug.Stack())
			go p.quit()
		}
		p.write(screen.Clear() + leaveFullScreen)
	}()

	var (
		frame        Frame
		prelude      string           // to be written just before the next frame
		paintTime    <-chan time.Time // nil while no frame is waiting
		timer        = time.NewTimer(frameDelay)
		isFirstFrame = true
	)
	for {
		select {
		case <-ctx.Done():
			return
		case query := <-queries:
			p.pending.add()
			p.write(query)
			if query == kittyQuery { // The terminal may have printed it.
				prelude = screen.Clear()
			}
		case frame = <-p.frames:
		case <-paintTime:
			paintTime = nil
			if isFirstFrame { // Show its text at once, since its pictures take time to draw.
				isFirstFrame = false
				textOnly := frame
				textOnly.Pictures.Tiles = nil
				p.paint(&screen, textOnly, prelude)
				prelude = ""
			}
			p.paint(&screen, frame, prelude)
			prelude = ""
			continue
		}
		if paintTime == nil {
			timer.Reset(frameDelay)
			paintTime = timer.C
		}
	}
}

// frameBuffers is shared, since few of a server's terminals are being written to at any moment.
var frameBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// paint writes the prelude and the changes that lead to a frame, as one update
// that the terminal shows all at once.
func (p *painter) paint(screen *Screen, frame Frame, prelude string) {
	out := frameBuffers.Get().(*bytes.Buffer)
	defer frameBuffers.Put(out)
	out.Reset()
	out.WriteString(ansi.SetModeSynchronizedOutput)
	out.WriteString(prelude)
	screen.writeUpdate(out, frame)
	if out.Len() == len(ansi.SetModeSynchronizedOutput) {
		return // Nothing has changed.
	}
	out.WriteString(ansi.ResetModeSynchronizedOutput)
	_, _ = out.WriteTo(p.out)
}

func (p *painter) write(s string) { _, _ = io.WriteString(p.out, s) }
