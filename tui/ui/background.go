package ui

import (
	"context"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// Background runs slow jobs off the event loop, one at a time. The zero value is
// ready to use. Embedding it makes a screen a [Closer].
type Background struct {
	queue *jobQueue // nil until a job is run, and after Cancel
}

// A jobQueue is the jobs that were started since the last Cancel.
type jobQueue struct {
	ctx     context.Context
	cancel  context.CancelFunc
	running sync.Mutex
}

// Run returns a command that runs the job and delivers its result to the screen.
// A job that is cancelled delivers nothing.
func (b *Background) Run(env *Env, job func(context.Context) tea.Msg) tea.Cmd {
	if b.queue == nil {
		b.queue = &jobQueue{}
		b.queue.ctx, b.queue.cancel = context.WithCancel(env.Context)
	}
	queue := b.queue
	return func() tea.Msg {
		queue.running.Lock()
		defer queue.running.Unlock()
		if queue.ctx.Err() != nil {
			return nil
		}
		result := job(queue.ctx)
		if queue.ctx.Err() != nil {
			return nil
		}
		return result
	}
}

// Cancel cancels the jobs so far without waiting for them. Later jobs run as usual.
func (b *Background) Cancel() {
	if b.queue != nil {
		b.queue.cancel()
		b.queue = nil
	}
}

// Close cancels the jobs and waits for the one that is running, so that no file
// is left half written when the program ends.
func (b *Background) Close() {
	queue := b.queue
	b.Cancel()
	if queue != nil {
		queue.running.Lock()
		defer queue.running.Unlock()
	}
}
