package ui

// A DrawCache stores part of a frame, so that later frames need not draw it again.
// The zero value is empty.
type DrawCache struct {
	canvas Canvas
	valid  bool
}

// Invalidate empties the cache. Call it whenever what it shows may have changed.
func (cache *DrawCache) Invalidate() { cache.valid = false }

// DrawCached copies the cached drawing onto the canvas. If the cache is empty or
// the window has been resized, it first calls draw to fill the cache.
func (c *Canvas) DrawCached(cache *DrawCache, draw func(*Canvas)) {
	cached := &cache.canvas
	if !cache.valid || cached.bounds != c.bounds {
		cached.reset(c.display)
		draw(cached)
		cache.valid = true
	}
	for y, row := range cached.rows {
		for _, s := range row {
			c.insert(y, s)
		}
	}
	c.clickZones = append(c.clickZones, cached.clickZones...)
	c.boards = append(c.boards, cached.boards...)
	if cached.missingTracker != nil {
		c.missingTracker = cached.missingTracker
	}
}
