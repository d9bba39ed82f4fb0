package compose

import "context"

// A Job is slow work, such as a search. A front end may run it on any goroutine,
// and then calls finish on its own.
type Job func() (finish func() error)

// Start leaves work for the front end to run, in place of any that is running.
// Only then may touch the composer, and it is not called if the work was stopped.
func (c *Composer) Start(ctx context.Context, work func(context.Context) (then func() error)) {
	c.Stop()
	ctx, c.stopJob = context.WithCancel(ctx)
	c.unstarted = func() func() error {
		then := work(ctx)
		return func() error {
			if ctx.Err() != nil {
				return nil //nolint:nilerr // whoever stopped the job wants nothing of it
			}
			c.Stop()
			return then()
		}
	}
}

// TakeJob hands over the work that waits to be run, or nil.
func (c *Composer) TakeJob() Job {
	job := c.unstarted
	c.unstarted = nil
	return job
}

// Working reports whether a job is yet to finish.
func (c *Composer) Working() bool { return c.stopJob != nil }

// Stop cancels the job, if there is one.
func (c *Composer) Stop() {
	if c.stopJob != nil {
		c.stopJob()
	}
	c.stopJob, c.unstarted = nil, nil
}
