package club

import (
	"sync/atomic"
	"time"
)

// An uptimeClock tells how long the server has run in all, over all its starts.
// Deadlines are stored as readings of it, so that an outage costs nobody time.
type uptimeClock struct {
	// zero is when the server would have started had it never been down.
	zero time.Time
	// excluded is the time since then in which the server could not save, in nanoseconds.
	excluded atomic.Int64
}

func loadUptime(q *querier) (*uptimeClock, error) {
	uptime, err := queryValue[time.Duration](q, "SELECT uptime FROM server")
	return &uptimeClock{zero: time.Now().Add(-uptime)}, err
}

// at returns the clock's reading at a time.
func (u *uptimeClock) at(t time.Time) time.Duration {
	return t.Sub(u.zero) - time.Duration(u.excluded.Load())
}

// timeOf is the inverse of at.
func (u *uptimeClock) timeOf(uptime time.Duration) time.Time {
	return u.zero.Add(uptime + time.Duration(u.excluded.Load()))
}

// exclude takes some time off the clock, which puts every deadline off by as much.
func (u *uptimeClock) exclude(d time.Duration) { u.excluded.Add(int64(d)) }

// storeUptime makes sure that after a restart the clock reads at least uptime.
func storeUptime(tx *querier, uptime time.Duration) error {
	return tx.exec("UPDATE server SET uptime = ?1 WHERE uptime < ?1", uptime)
}

// saveUptime stores the clock's reading, if any deadline depends on it. It reports
// whether that went well.
func (c *Club) saveUptime() bool {
	needed, err := queryValue[bool](c.db.reader, "SELECT EXISTS (SELECT 1 FROM rooms WHERE deadline_uptime IS NOT NULL)")
	if err == nil && needed {
		err = c.db.write(func(tx *querier) error { return storeUptime(tx, c.uptime.at(time.Now())) })
	}
	if err != nil {
		c.log.Warn("uptime not saved", "error", err)
	}
	return err == nil
}
