package ui

import (
	"context"
	"sync"

	tea "github.com/charmbracelet/bubbletea"
)

// Background runs a screen's slow work, one piece at a time. Embedded, it makes
// the screen a [Closer] that stops the work and waits for it, so that no file is
// left half written as the program ends.
type Background struct {
	working sync.Mutex
	ctx     context.Context
	cancel  context.CancelFunc
}

// Run returns the command that does some work.
func (b *Background) Run(env *Env, work func(context.Context) tea.Msg) tea.Cmd {
	if b.ctx == nil {
		b.ctx, b.cancel = context.WithCancel(env.Context)
	}
	return func() tea.Msg {
		b.working.Lock()
		defer b.working.Unlock()
		if b.ctx.Err() != nil {
			return nil
		}
		return work(b.ctx)
	}
}

// Close implements [Closer].
func (b *Background) Close() {
	if b.cancel != nil {
		b.cancel()
	}
	b.working.Lock()
	defer b.working.Unlock()
}
