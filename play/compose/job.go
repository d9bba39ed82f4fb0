package compose

import (
	"context"

	"errant/rules"
)

// A Job is slow work, such as a search. It is how everything in play works in the
// background. The front end takes it with [Composer.TakeJob] and runs it on any
// goroutine, so that a panic in it is caught like any other. The front end then calls
// finish on the composer's own goroutine.
type Job func() (finish func() error)

// jobs is the composer's background work.
type jobs struct {
	queue []queuedJob
	// cancelMain cancels the job of [Composer.Start]. It is nil if there is none.
	cancelMain context.CancelFunc
	// judged is the action that started that job, if one did.
	judged rules.Action
}

type queuedJob struct {
	ctx context.Context
	run Job
}

// enqueue adds a job to the queue. If ctx is cancelled, the job is not started or, if
// it has been, its result is dropped.
func (j *jobs) enqueue(ctx context.Context, work Job) {
	run := func() func() error {
		finish := work()
		return func() error {
			if ctx.Err() != nil {
				return nil //nolint:nilerr // whoever cancelled the job does not want its result
			}
			return finish()
		}
	}
	j.queue = append(j.queue, queuedJob{ctx: ctx, run: run})
}

// TakeJob returns the next job that waits to be run, or nil.
func (c *Composer) TakeJob() Job {
	for len(c.jobs.queue) > 0 {
		next := c.jobs.queue[0]
		c.jobs.queue = c.jobs.queue[1:]
		if next.ctx.Err() == nil {
			return next.run
		}
	}
	return nil
}

// Start queues work that the player waits for, and cancels any earlier such work. The
// work must not touch the composer. The function that it returns may, and is not called
// if the work was stopped.
func (c *Composer) Start(ctx context.Context, work func(context.Context) (then func() error)) {
	c.Stop()
	ctx, c.jobs.cancelMain = context.WithCancel(ctx)
	c.jobs.enqueue(ctx, func() func() error {
		then := work(ctx)
		return func() error {
			c.Stop()
			return then()
		}
	})
}

// Working reports whether the work of [Composer.Start] has yet to finish.
func (c *Composer) Working() bool { return c.jobs.cancelMain != nil }

// BeingJudged returns the action that the player has made, while the work that it started
// has yet to bring the next view. It reports false at any other time.
func (c *Composer) BeingJudged() (rules.Action, bool) {
	return c.jobs.judged, c.jobs.judged != rules.Action{}
}

// Stop cancels the work of [Composer.Start], if there is any.
func (c *Composer) Stop() {
	c.jobs.judged = rules.Action{}
	if c.jobs.cancelMain != nil {
		c.jobs.cancelMain()
		c.jobs.cancelMain = nil
	}
}

// Stream queues work that runs beside any other, and has results as it goes, such as a
// live analysis. The work must not touch the composer. It passes report a function for
// each result, and those are called in order on the composer's goroutine, unless the
// work has been cancelled.
//
// The work waits in report for another job, so the front end must run jobs concurrently.
func (c *Composer) Stream(ctx context.Context, work func(ctx context.Context, report func(apply func()))) (cancel func()) {
	ctx, cancel = context.WithCancel(ctx)
	reports := make(chan func())
	report := func(apply func()) {
		select {
		case reports <- apply:
		case <-ctx.Done():
		}
	}
	c.jobs.enqueue(ctx, func() func() error {
		defer close(reports)
		work(ctx, report)
		return doNothing
	})
	c.jobs.receiveReport(ctx, reports, cancel)
	return cancel
}

// receiveReport queues a job that waits for one report, applies it, and queues the same
// job again. Once reports is closed, it calls done instead.
func (j *jobs) receiveReport(ctx context.Context, reports <-chan func(), done func()) {
	j.enqueue(ctx, func() func() error {
		select {
		case <-ctx.Done():
			return doNothing
		case apply, open := <-reports:
			if !open {
				return Just(done)
			}
			return Just(func() {
				apply()
				j.receiveReport(ctx, reports, done)
			})
		}
	})
}

func doNothing() error { return nil }
