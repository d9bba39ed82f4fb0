package study

import "context"

// background is a study's slow work. The front end runs it, so that a panic in
// it is caught like any other, and applies what it reports.
type background struct {
	ctx     context.Context
	cancel  context.CancelFunc
	waiting []func()
	reports chan func()
}

func (b *background) open(ctx context.Context) {
	b.ctx, b.cancel = context.WithCancel(ctx)
	b.reports = make(chan func())
}

// spawn leaves work to be run. It may touch the study only in the functions that
// it reports, which are dropped once it has been cancelled.
func (b *background) spawn(work func(ctx context.Context, report func(apply func()))) (cancel func()) {
	ctx, cancel := context.WithCancel(b.ctx)
	report := func(apply func()) {
		unlessCancelled := func() {
			if ctx.Err() == nil {
				apply()
			}
		}
		select {
		case b.reports <- unlessCancelled:
		case <-ctx.Done():
		}
	}
	b.waiting = append(b.waiting, func() { work(ctx, report) })
	return cancel
}

// Work hands over the work that waits to be run, each piece on a goroutine of its own.
func (b *background) Work() (work []func()) {
	work, b.waiting = b.waiting, nil
	return work
}

// Await waits, on any goroutine, for the work to report. The result is to be
// called on the study's own, and is nil once the study is closed.
func (b *background) Await() (apply func()) {
	select {
	case apply = <-b.reports:
	case <-b.ctx.Done():
	}
	return apply
}
