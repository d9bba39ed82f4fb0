package ui

import (
	"context"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// Background runs a screen's slow or blocking jobs off the event loop. Jobs may run
// at the same time. The zero value is ready to use.
// Embedding it makes a screen a [Closer].
type Background struct {
	group *jobGroup // nil until a job is run, and after Cancel
	// Each job holds running for reading, so that Close can wait for them all,
	// including those that were cancelled earlier.
	running *sync.RWMutex
}

// A jobGroup is the jobs that were started since the last Cancel.
type jobGroup struct {
	ctx    context.Context
	cancel context.CancelFunc
}

// Run returns a command that runs the job and delivers its result to the screen.
// A job that is cancelled delivers nothing.
func (b *Background) Run(env *Env, job func(context.Context) tea.Msg) tea.Cmd {
	if b.group == nil {
		b.group = &jobGroup{}
		b.group.ctx, b.group.cancel = context.WithCancel(env.Context)
	}
	if b.running == nil {
		b.running = &sync.RWMutex{}
	}
	group, running := b.group, b.running
	return func() tea.Msg {
		running.RLock()
		defer running.RUnlock()
		if group.ctx.Err() != nil {
			return nil
		}
		result := job(group.ctx)
		if group.ctx.Err() != nil {
			return nil
		}
		return result
	}
}

// Cancel cancels the jobs that have been started, without waiting for them. Later jobs run as usual.
func (b *Background) Cancel() {
	if b.group != nil {
		b.group.cancel()
		b.group = nil
	}
}

// Close cancels the jobs and waits for those that are running, so that no file
// is left half written when the program ends.
func (b *Background) Close() {
	b.Cancel()
	if b.running != nil {
		b.running.Lock()
		defer b.running.Unlock()
	}
}
