package server

import (
	"net"
	"net/netip"
	"sync"
	"time"

	"errant/play/club"
)

// A counter limits how many sockets or sessions clients hold open, in all and by origin.
type counter struct {
	limit, limitPerOrigin int

	mu       sync.Mutex
	total    int
	byOrigin map[club.Origin]int
	emptied  chan struct{} // closed when the total next reaches zero
}

func newCounter(limit, limitPerOrigin int) *counter {
	return &counter{limit: limit, limitPerOrigin: limitPerOrigin, byOrigin: map[club.Origin]int{}, emptied: make(chan struct{})}
}

// acquire counts one more, unless that would pass a limit.
func (c *counter) acquire(origin club.Origin) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	originFull := !origin.IsLoopback() && c.byOrigin[origin] >= c.limitPerOrigin
	if c.total >= c.limit || originFull {
		return false
	}
	c.total++
	c.byOrigin[origin]++
	return true
}

func (c *counter) release(origin club.Origin) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.total--
	c.byOrigin[origin]--
	if c.byOrigin[origin] == 0 {
		delete(c.byOrigin, origin)
	}
	if c.total == 0 {
		close(c.emptied)
		c.emptied = make(chan struct{})
	}
}

func (c *counter) count() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.total
}

func (c *counter) waitUntilEmpty(timeout time.Duration) {
	c.mu.Lock()
	total := c.total
	emptied := c.emptied
	c.mu.Unlock()
	if total == 0 {
		return
	}
	select {
	case <-emptied:
	case <-time.After(timeout):
	}
}

func originOf(addr net.Addr) club.Origin {
	endpoint, _ := netip.ParseAddrPort(addr.String()) // All that is not IP shares the zero origin.
	return club.OriginOf(endpoint.Addr())
}
