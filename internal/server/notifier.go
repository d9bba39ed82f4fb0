package server

import (
	"bytes"
	"context"
	"encoding/json"
	"log/slog"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"errant/play/club"
)

// newsBacklog is how many pieces of news can wait for the program. More are dropped.
const newsBacklog = 10_000

// A notifier runs the host's program for each piece of news, one at a time and in order.
// The club only adds to a queue, so a slow or failing program holds up no game.
type notifier struct {
	program string
	timeout time.Duration
	log     *slog.Logger
	queue   chan club.News
	dropped atomic.Int64 // since that was last logged
}

func newNotifier(program string, timeout time.Duration, log *slog.Logger) *notifier {
	return &notifier{program: program, timeout: timeout, log: log, queue: make(chan club.News, newsBacklog)}
}

// enqueue never blocks.
func (n *notifier) enqueue(news club.News) {
	select {
	case n.queue <- news:
	default:
		n.dropped.Add(1)
	}
}

// start begins to deliver the news. Stop delivers what is waiting, for up to shutdownTime.
func (n *notifier) start() (stop func()) {
	ctx, abandon := context.WithCancel(context.Background())
	stopping := make(chan struct{})
	var delivering sync.WaitGroup
	delivering.Go(func() { n.deliverAll(ctx, stopping) })
	return func() {
		defer abandon()
		close(stopping)
		limit := time.AfterFunc(shutdownTime, abandon)
		defer limit.Stop()
		delivering.Wait()
		n.dropped.Add(int64(len(n.queue)))
		n.logDropped()
	}
}

func (n *notifier) deliverAll(ctx context.Context, stopping <-chan struct{}) {
	for ctx.Err() == nil {
		select {
		case news := <-n.queue:
			if err := n.deliver(ctx, news); err != nil {
				n.log.Warn("news not delivered", "kind", news.Kind, "error", err)
			}
			n.logDropped()
		case <-stopping:
			if len(n.queue) == 0 {
				return
			}
		}
	}
}

// deliver runs the program, and discards its output.
func (n *notifier) deliver(ctx context.Context, news club.News) error {
	object, err := json.Marshal(news)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, n.timeout)
	defer cancel()
	command := exec.CommandContext(ctx, n.program)
	command.Stdin = bytes.NewReader(append(object, '\n'))
	killWithChildren(command)
	return command.Run()
}

func (n *notifier) logDropped() {
	if count := n.dropped.Swap(0); count > 0 {
		n.log.Warn("news dropped, because the program is too slow", "count", count)
	}
}
