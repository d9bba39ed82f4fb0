package server

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"errant/play/club"
)

// census counts what clients hold open, in all and by origin.
type census struct {
	limit, limitPerOrigin int
	changed               func(total int)

	mu       sync.Mutex
	total    int
	byOrigin map[club.Origin]int
	emptied  chan struct{}
}

func newCensus(limit, limitPerOrigin int) *census {
	return &census{limit: limit, limitPerOrigin: limitPerOrigin, changed: func(int) {}, byOrigin: map[club.Origin]int{}, emptied: make(chan struct{})}
}

// admit counts one more, unless that would pass a limit.
func (c *census) admit(origin club.Origin) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.total >= c.limit || !origin.IsLoopback() && c.byOrigin[origin] >= c.limitPerOrigin {
		return false
	}
	c.total++
	c.byOrigin[origin]++
	c.changed(c.total)
	return true
}

func (c *census) release(origin club.Origin) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.byOrigin[origin]--; c.byOrigin[origin] == 0 {
		delete(c.byOrigin, origin)
	}
	if c.total--; c.total == 0 {
		close(c.emptied)
		c.emptied = make(chan struct{})
	}
	c.changed(c.total)
}

func (c *census) waitUntilEmpty(atMost time.Duration) {
	c.mu.Lock()
	total, emptied := c.total, c.emptied
	c.mu.Unlock()
	if total > 0 {
		select {
		case <-emptied:
		case <-time.After(atMost):
		}
	}
}

func originOf(addr net.Addr) club.Origin {
	endpoint, _ := netip.ParseAddrPort(addr.String()) // all that is not IP shares the zero origin
	return club.OriginOf(endpoint.Addr())
}
